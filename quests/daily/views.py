"""These views show today's dungeon, and take the owner's switch for it."""

from datetime import timedelta

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.requests import owner_of
from accounts.submissions import attempt
from quests.daily import days, digging
from quests.daily.standings import standings
from quests.models import Job
from quests.views.jobs.setting_out import start_context


@never_cache
@login_not_required
def show_today(request: HttpRequest) -> HttpResponse:
    """A GET makes nothing. While there is no dungeon, the page posts itself back to ask for it."""
    if request.method == "POST":
        digging.dig()
    day, reader = days.today(), request.user.pk
    yesterday = day - timedelta(days=1)
    made = {job.day: job for job in Job.objects.filter(day__in=[day, yesterday])}
    job, is_on = made.get(day), days.is_on()
    context = {
        "is_on": is_on,
        "is_made": job is not None,
        "job": job or (days.notice_for(day) if is_on else None),
        "ends_at": days.end_of(day),
        "rooms": days.ROOMS,
        "todays": standings(day, reader),
        "yesterdays_job": made.get(yesterday),
        "yesterdays": standings(yesterday, reader),
        **(start_context(request, job) if job else {}),
    }
    return render(request, "quests/daily/today.html", context)


@require_POST
def switch_today(request: HttpRequest) -> HttpResponse:
    owner_of(request)
    with attempt(request) as done:
        days.turn(on=(on := request.POST.get("turn") == "on"))
        off = "Today's dungeon is off. Parties that are under way play on."
        return done("people", "Today's dungeon is on." if on else off)
    return redirect("people")
