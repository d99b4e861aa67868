"""These views let a DM publish an adventure as a standing job, look after it, and see how parties have fared."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.requests import dm_of, posted, posted_number, user_of
from accounts.submissions import attempt
from adventures.views.access import own_adventure
from quests.forms.jobs import JobForm
from quests.jobs import faring, publishing
from quests.models import Job
from quests.views.jobs.setting_out import why_closed
from rules.refusal import Refusal, refuse_if
from ui.versions import refuse_if_stale


def _managed(request: HttpRequest, job_id: int) -> Job:
    job = get_object_or_404(Job, pk=job_id)
    if not publishing.may_withdraw(user_of(request), job):
        raise PermissionDenied("This is for the DM who published the job, and the site's owner.")
    return job


def _own(request: HttpRequest, job_id: int) -> Job:
    job = get_object_or_404(Job, pk=job_id)
    if not publishing.may_edit(user_of(request), job):
        raise PermissionDenied("Only the DM who published this job can change it.")
    return job


def publish_job(request: HttpRequest, adventure_id: int) -> HttpResponse:
    source, dm = own_adventure(request, adventure_id), dm_of(request)
    published = Job.objects.filter(source=source)
    if request.method != "POST" and (job := published.first()):
        return redirect("manage_job", job.pk)
    form, why_not = JobForm(posted(request), source), publishing.why_not_publish(dm, source)
    if form.is_valid() and not why_not:
        with attempt(request, form) as done:
            if published.exists():
                raise Refusal("This adventure is a job already. Change its notice from the job's own page.")
            job = publishing.put_up_checked(dm, source, **form.notice)
            return done(job, "It is on the board. Anyone can start it now.", made=job)
    return render(request, "quests/jobs/posting.html", {"form": form, "source": source, "why_not": why_not})


def edit_job(request: HttpRequest, job_id: int) -> HttpResponse:
    job = _own(request, job_id)
    form = JobForm(posted(request), job)
    if form.is_valid():
        with attempt(request, form) as done:
            publishing.revise(job, form.cleaned_data["version"], **form.notice)
            return done(job, "The notice is changed.")
    return render(request, "quests/jobs/posting.html", {"form": form, "job": job})


@never_cache
def manage_job(request: HttpRequest, job_id: int) -> HttpResponse:
    job, user = _managed(request, job_id), user_of(request)
    is_author, may_edit = job.author == user, publishing.may_edit(user, job)
    is_outdated = may_edit and publishing.is_outdated(job)
    stays_off = job.is_erased or (job.is_barred and not user.is_owner)
    has_lost_its_poster = bool(job.poster and job.poster.ended)
    # Each of the two undoes only their own withdrawal.
    is_off_for_them = (is_author and job.is_withdrawn) or (user.is_owner and job.is_barred)
    context: dict[str, object] = {
        "job": job,
        "why_closed": why_closed(job),
        "may_edit": may_edit,
        "is_outdated": is_outdated,
        "why_not_renew": publishing.why_not_publish(user, job.source) if is_outdated and job.source else None,
        "may_withdraw": not (is_off_for_them or stays_off or has_lost_its_poster),
        "may_put_back": user.is_dm and not stays_off and (is_off_for_them or has_lost_its_poster),
    }
    if is_author or job.author is None:
        is_playing = job.quests.unfinished().filter(members__player=user).exists()
        context |= {"fared": faring.how_parties_fared(job), "names_rooms": is_author or not is_playing}
    return render(request, "quests/jobs/manage.html", context)


@require_POST
def renew_job(request: HttpRequest, job_id: int) -> HttpResponse:
    job, dm = _own(request, job_id), user_of(request)
    if not (job.source and publishing.is_outdated(job)):
        messages.info(request, "There is no newer version to publish.")
        return redirect("manage_job", job.pk)
    why_not = publishing.why_not_publish(dm, job.source)
    with attempt(request) as done:
        refuse_if_stale("The adventure", seen=posted_number(request, "version"), now=job.source.version)
        refuse_if(why_not)
        publishing.put_up_checked(dm, job.source)
        return done(job, "New parties get the new version. Those under way keep the one that they have.")
    return redirect("manage_job", job.pk)


@require_POST
def withdraw_job(request: HttpRequest, job_id: int) -> HttpResponse:
    job, is_withdrawn = _managed(request, job_id), "back" not in request.POST
    with attempt(request) as done:
        publishing.set_withdrawn(job, user_of(request), is_withdrawn)
        if is_withdrawn:
            return done(job, "It is off the board. Parties that are under way play on, and are paid.")
        is_open = Job.objects.open().contains(job)
        return done(job, "It is back on the board." if is_open else "You no longer keep it off the board.")
    return redirect("manage_job", job.pk)
