"""These views plan, open and close sessions, and show them afterwards."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.requests import posted, posted_number, searched_words, user_of, whole_number
from accounts.submissions import attempt
from quests import recaps, sessions
from quests.forms.sessions import RecapForm, SessionForm
from quests.models import Answer, Quest, Session
from quests.times import local
from quests.views.access import any_quest, as_dm, own_quest, seated
from quests.views.quest import quest_page
from tables import transcripts
from tables.responses import answer
from tables.updates import line_as_html
from ui.versions import version_of


@require_POST
def schedule_session(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, form = own_quest(request, quest_id), SessionForm(request.POST)
    if form.is_valid():
        with attempt(request, form) as done:
            values = form.cleaned_data
            sessions.schedule(quest, values["starts_at"], user_of(request).zone, values["weeks"] or 1)
            return done(quest, "It is planned. Each player sees it in their own time.")
    return quest_page(request, quest, session_form=form)


@require_POST
def cancel_session(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = own_quest(request, quest_id)
    with attempt(request) as done:
        sessions.cancel(quest, posted_number(request, "session"))
        return done(quest, "The session is cancelled.")
    return redirect(quest)


@require_POST
def reply(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = any_quest(request, quest_id)
    member = get_object_or_404(quest.members, player=user_of(request))
    back = f"{quest.get_absolute_url()}#sessions"
    if (said := request.POST.get("answer", "")) in Answer.values:
        with attempt(request) as done:
            sessions.reply(quest, posted_number(request, "session"), member.player, Answer(said))
            return done(back)
    return redirect(back)


@require_POST
def open_session(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    return answer(request, seat, lambda: sessions.open_next(quest), back=quest.get_absolute_url())


@require_POST
def close_session(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, seat = as_dm(request, quest_id)
    if quest.job_id:
        raise PermissionDenied("A standing job has no sessions. Step out instead.")
    return answer(request, seat, lambda: sessions.close(quest))


def _played(quest: Quest, number: int) -> Session:
    return get_object_or_404(quest.sessions, number=number)


@never_cache
def show_transcript(request: HttpRequest, quest_id: int, number: int) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    session, words = _played(quest, number), searched_words(request)
    lines: Any = transcripts.Transcript(seat, *session.stretch)
    if words:
        found, later = lines.search(words, after=whole_number(request.GET.get("after", "")))
        shown = {"lines": list(map(line_as_html, found)), "later": later}
    else:
        page = Paginator(lines, transcripts.PAGE).get_page(request.GET.get("page"))
        shown = {"lines": list(map(line_as_html, page.object_list)), "page": page}
    context = {
        "quest": quest,
        "seat": seat,
        "session": session,
        "played": quest.sessions.played(),
        "words": words,
        "noun": "transcript" if quest.job_id else "session",
        **shown,
    }
    return render(request, "quests/transcript.html", context)


@never_cache
def download_transcript(request: HttpRequest, quest_id: int, number: int) -> HttpResponse:
    quest, seat = seated(request, quest_id)
    session = _played(quest, number)
    part = "Transcript" if quest.job_id else session
    title = f"{quest}: {part}, {local(session.opened_at or session.starts_at, seat.user)}"
    text = transcripts.as_text(title, transcripts.Transcript(seat, *session.stretch))
    name = slugify(f"{quest} {part}", allow_unicode=True) + ".txt"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, "text/plain; charset=utf-8", headers=headers)


def edit_recap(request: HttpRequest, quest_id: int, number: int) -> HttpResponse:
    session = get_object_or_404(own_quest(request, quest_id).sessions.exclude(closed_at=None), number=number)
    form = RecapForm(posted(request), initial={"recap": session.recap, "version": version_of(session.recap)})
    if form.is_valid():
        with attempt(request, form) as done:
            recaps.rewrite(session, **form.cleaned_data)
            return done(session, "The recap is saved, and the players can read it.")
    context = {"form": form, "title": f"The recap of {str(session).lower()}", "back": session.get_absolute_url()}
    return render(request, "quests/form.html", context)
