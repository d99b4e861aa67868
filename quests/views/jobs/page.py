"""These views show a standing job's own page, and that of one party's run of it."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts.models import User
from adventures.models import Adventure
from quests.jobs import publishing
from quests.models import Job, Quest
from quests.views.jobs import notices
from quests.views.jobs.setting_out import heroes_context, start_context
from tables.models import hears


def _hides_its_story(job: Job) -> bool:
    return job.is_barred or not Job.objects.in_good_standing().contains(job)


@never_cache  # so that Back, from the table, offers to pick the run up
@login_not_required
def show_job(request: HttpRequest, job_id: int) -> HttpResponse:
    user = request.user
    job = get_object_or_404(notices.with_clears(Job.objects.select_related("author", "poster"), user), pk=job_id)
    if job.day and job.day >= timezone.now().date():
        return redirect("today")
    may_manage = isinstance(user, User) and publishing.may_withdraw(user, job)
    context = {
        "notice": notices.notices_of([job])[0],
        "rooms": Adventure.objects.values_list("cover", flat=True).get(pk=job.adventure_id)["rooms"],
        "may_manage": may_manage,
        "shows_story": may_manage or not _hides_its_story(job),
        **start_context(request, job),
    }
    return render(request, "quests/jobs/job.html", context)


@never_cache
@login_not_required
def next_job(request: HttpRequest) -> HttpResponse:
    """Leads to the first job that the reader has not cleared, or else to the board."""
    jobs = Job.objects.on_the_board().exclude(clears__player=request.user.pk or 0)
    return redirect(jobs.first() or "board")


def _why_not_join(quest: Quest, reader: object) -> str | None:
    if isinstance(reader, User) and quest.departed.contains(reader):
        return "You have left this party, and cannot rejoin it."
    if isinstance(reader, User) and quest.run.dms.contains(reader):
        return "You have been this party's DM, so you cannot bring a hero."
    return None if quest.is_recruiting else "This party is full."


def run_page(request: HttpRequest, quest: Quest, *, is_invited: bool) -> HttpResponse:
    """Draws the page of a quest that is a run, for someone who may see it."""
    heroes, job = quest.party(), quest.run.job
    seat = quest.table.seats.filter(user=request.user.pk or 0).first()
    if not (seat or is_invited) and _hides_its_story(job):
        return redirect(job)
    why_not_join = _why_not_join(quest, request.user)
    if not (why_not_join or quest.is_listed or is_invited):
        why_not_join = "This party takes only those whom it invites."
    context: dict[str, object] = {
        "quest": quest,
        "job": job,
        "poster": quest.run.poster,
        "party": heroes,
        "looks": [hero.look for hero in heroes],
        "companions": quest.table.recruits.filter(is_companion=True),
        "seat": seat,
        "own": next((hero for hero in heroes if hero.owner == request.user), None),
        "is_invited": is_invited,
        "why_not_join": why_not_join,
        "transcript": quest.sessions.played().first() if seat else None,
        "replays": [each for each in quest.table.battles.finished() if hears(seat, each.audience)] if seat else (),
    }
    if not (seat or why_not_join or quest.has_ended):
        context |= heroes_context(request, job, quest)
    return render(request, "quests/jobs/run.html", context)
