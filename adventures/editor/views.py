"""These views serve the editor's page, take its edits, and give the checker's verdict."""

from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie

from accounts.requests import user_of
from adventures.editor import saving, showing
from adventures.editor.work import Spot, Work
from adventures.models import Adventure
from adventures.views.access import own_adventure
from rules.adventures.authoring.locks import Wording
from rules.adventures.checking import checker
from rules.refusal import Refusal
from rules.words import listed

PARTS = ("titling", "undo", "board", "pane")  # each is a template, and the id of what it fills
MOST_POINTERS = 4


def _work(request: HttpRequest, adventure_id: int) -> Work:
    return Work(own_adventure(request, adventure_id), user_of(request), Spot.read(request.GET))


@never_cache
@ensure_csrf_cookie
def edit_adventure(request: HttpRequest, adventure_id: int) -> HttpResponse:
    work = _work(request, adventure_id)
    shown = showing.context(work) | {"focus": "patterns" if request.GET.get("add") == "thing" else ""}
    return render(request, "adventures/editor/page.html", shown)


def _parts(request: HttpRequest, work: Work, status: int = 200, **more: object) -> HttpResponse:
    shown = showing.context(work)
    # A big map is most of an answer, and most edits leave it as the page has it.
    names = [name for name in PARTS if name != "board" or request.headers.get("X-Board") != shown["board"]]
    parts = {name: render_to_string(f"adventures/editor/{name}.html", shown, request) for name in names}
    said = {"spot": str(work.spot), "version": work.adventure.version, "news": work.news, "focus": work.focus}
    return JsonResponse({"parts": parts, "board": shown["board"], **said, **more}, status=status)


@never_cache
def change_adventure(request: HttpRequest, adventure_id: int) -> HttpResponse:
    """Answers the page's script with the page's parts, after making the edit if this is a POST."""
    work = _work(request, adventure_id)
    if request.method != "POST":
        return _parts(request, work)
    try:
        work = saving.save(request, work)
    except saving.Busy as busy:
        return JsonResponse({"busy": busy.reason}, status=409)
    except Refusal as refusal:
        now = refusal.now if isinstance(refusal, saving.Conflict) else None
        return _parts(request, _work(request, adventure_id), 409, refusal=refusal.reason, now=now)
    return _parts(request, work)


def _verdict(adventure: Adventure) -> dict[str, Any]:
    content = adventure.content
    verdict = checker.check(content)
    said, rooms = checker.in_words(content, verdict), [*verdict.rooms, *(verdict.unreachable or ())]
    mood = "good" if verdict.can_get_stuck is False and verdict.unreachable == [] else "bad"
    if verdict.can_get_stuck is None:
        mood = "next"
    if not any(thing.ends for _, thing in content.things()):
        said[0], mood = "When you are ready, add an Ending to the last room, or give the boss one.", "next"
    doors = [content.doors[place] for place in verdict.doors]
    if (verdict.unreachable or verdict.finishable is False) and (
        missing := (wording := Wording(content)).missing()
    ):
        said.insert(
            0 if mood == "next" else 1, f"Nothing gives {listed(map(wording.token, missing[:3]), 'or')} yet."
        )
        doors = [*doors, *(door for door in content.doors if missing[0] in (*door.needs, *door.spends))]
    pointers = {key: content.rooms[key].name for key in rooms}
    shown = {"said": said, "mood": mood, "rooms": list(pointers.items())[:MOST_POINTERS], "doors": doors[-1:]}
    return {
        "html": render_to_string("adventures/editor/verdict.html", shown),
        "rooms": rooms,
        "doors": [door.id for door in doors],
        "version": adventure.version,
    }


@never_cache
def judge_adventure(request: HttpRequest, adventure_id: int) -> HttpResponse:
    """Gives the checker's verdict. It may take a second, so no edit waits for it."""
    adventure = own_adventure(request, adventure_id)
    key = f"verdict:{adventure.pk}:{adventure.version}:{adventure.changed_at.timestamp()}"
    return JsonResponse(cache.get_or_set(key, lambda: _verdict(adventure)))
