"""These views show a standing job, and start a run of it."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import posted_number, user_of
from accounts.submissions import attempt
from quests.jobs import starting
from quests.models import Job


@login_not_required
def show_job(request: HttpRequest, job_id: int) -> HttpResponse:
    job, user = get_object_or_404(Job, pk=job_id), request.user
    heroes = user.characters.filter(game=job.game, retired=False) if isinstance(user, User) else ()
    return render(request, "quests/jobs/job.html", {"job": job, "heroes": heroes})


@require_POST
def start_job(request: HttpRequest, job_id: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=job_id)
    hero = get_object_or_404(user_of(request).characters, pk=posted_number(request, "character"))
    with attempt(request) as done:
        quest = starting.start(
            job, hero, with_companions="companions" in request.POST, with_seats_open="seats" in request.POST
        )
        return done(quest.table)
    return redirect(job)
