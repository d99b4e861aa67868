"""On these pages a DM prepares a quest."""

from collections.abc import Iterator

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.requests import posted, posted_number, user_of
from accounts.submissions import attempt
from quests import preparation
from quests.models import Kind, Prepared, Quest
from quests.per_game import GAME_QUESTS
from quests.views.access import own_quest
from ui import pictures


def _kinds(quest: Quest) -> dict[str, object]:
    forms = GAME_QUESTS[quest.game].preparation_forms
    return {kind: name for kind, name in Kind.choices if kind in forms}


def _list_at(quest: Quest, prepared_id: int = 0) -> str:
    return reverse("preparation", args=[quest.pk]) + (f"#step-{prepared_id}" if prepared_id else "")


def _with_sceneries(quest: Quest) -> Iterator[tuple[Prepared, str]]:
    """Yields each step with the scenery that it would have, if the steps were used in their order."""
    room = quest.scenery
    for step in quest.prepared.prefetch_related("parts__entry"):
        if step.kind == Kind.PLACE:
            room = step.scenery or quest.scenery
        yield step, step.scenery or room


@never_cache
def show_preparation(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest = own_quest(request, quest_id)
    context = {
        "quest": quest,
        "steps": list(_with_sceneries(quest)),
        "kinds": _kinds(quest).items(),
    }
    return render(request, "quests/preparation.html", context)


def _edit(request: HttpRequest, prepared: Prepared) -> HttpResponse:
    form_class = GAME_QUESTS[prepared.quest.game].preparation_forms[prepared.kind]
    form = form_class(posted(request), request.FILES or None, prepared, user_of(request))
    if form.is_valid():
        values = form.cleaned_data
        made = "" if prepared.pk else values["title"]
        with attempt(request, form) as done:
            saved = preparation.save(
                prepared, values["version"], form.columns(), form.parts(), values.get("picture")
            )
            if saved.kind == Kind.ENCOUNTER:  # whose page has the test bench
                return done(saved, f"{values['title']} is saved.", made=made)
            return done(_list_at(prepared.quest, saved.pk), made=made)
    if request.FILES and "picture" in form.fields and "picture" not in form.errors:
        form.fields["picture"].help_text = "Choose the picture again: a browser does not keep it."
    return render(request, "quests/prepared.html", {"form": form, "prepared": prepared, "quest": prepared.quest})


def add_prepared(request: HttpRequest, quest_id: int, kind: str) -> HttpResponse:
    quest = own_quest(request, quest_id)
    if kind not in _kinds(quest):
        raise Http404
    return _edit(request, Prepared(quest=quest, kind=kind))


def _own(request: HttpRequest, quest_id: int, prepared_id: int) -> Prepared:
    return get_object_or_404(own_quest(request, quest_id).prepared, pk=prepared_id)


@never_cache
def edit_prepared(request: HttpRequest, quest_id: int, prepared_id: int) -> HttpResponse:
    return _edit(request, _own(request, quest_id, prepared_id))


@require_POST
def delete_prepared(request: HttpRequest, quest_id: int, prepared_id: int) -> HttpResponse:
    prepared = _own(request, quest_id, prepared_id)
    with attempt(request) as done:
        preparation.delete(prepared)
        return done(_list_at(prepared.quest), f"{prepared} is deleted.")
    return redirect(_list_at(prepared.quest))


@require_POST
def shift_prepared(request: HttpRequest, quest_id: int) -> HttpResponse:
    quest, way = own_quest(request, quest_id), "up" if "up" in request.POST else "down"
    with attempt(request) as done:
        preparation.shift(quest, prepared_id := posted_number(request, way), -1 if way == "up" else 1)
        return done(_list_at(quest, prepared_id))
    return redirect(_list_at(quest))


def show_picture(request: HttpRequest, quest_id: int, prepared_id: int) -> HttpResponse:
    return pictures.response(_own(request, quest_id, prepared_id).picture)
