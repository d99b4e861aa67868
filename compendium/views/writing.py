"""On these pages a DM writes, changes, publishes and retires entries."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import asked_game, dm_of, posted, whole_number
from accounts.submissions import attempt
from compendium import authoring
from compendium.editor.form import Editor
from compendium.models import Entry
from compendium.per_game import GAME_COMPENDIUMS, Shape
from compendium.pickers import Shelf
from compendium.views.editing import editor_for, wants_saving
from compendium.views.entries import known_entry
from rules.looks import Look
from rules.refusal import Refusal
from ui.look_form import LookForm


def render_authoring(
    request: HttpRequest, editor: Editor[Any], action: str, look_form: LookForm, **more: Any
) -> HttpResponse:
    content, look = editor.content or editor.sketch, look_form.as_chosen
    preview = Entry(**Entry.columns_for(content), figure=look.figure, picture=look.picture) if content else None
    context = {
        "editor": editor,
        "entry": preview,
        "action": action,
        "tried": wants_saving(request),
        "look_form": look_form,
        **more,
    }
    return render(request, "compendium/authoring.html", context)


def _shelves_for(shape: Shape, dm: User, game: str) -> dict[str, Shelf]:
    return {name: Shelf(name, dm, game) for name in shape.borrows}


def write_entry(request: HttpRequest, shape: str) -> HttpResponse:
    dm, game = dm_of(request), asked_game(request)
    if not (wanted := GAME_COMPENDIUMS[game].shapes.get(shape)):
        raise Http404
    start, look = wanted.start, Look()
    if "like" in request.GET:
        like = known_entry(request, whole_number(request.GET["like"]))
        if isinstance(like.content, wanted.type):
            start, look = like.data, Look(like.look.figure, picture=like.picture)
    if wanted.page:
        return wanted.page(request, start, None)
    editor = editor_for(request, wanted.type, start, shelves=_shelves_for(wanted, dm, game))
    form = LookForm(posted(request), request.FILES, wanted.drawings, look)
    if wants_saving(request) and editor.content and form.is_valid():
        with attempt(request) as done:
            entry = authoring.write(dm, editor.content, form.pick)
            return done(entry, f"{entry} is saved. Only you see it until you publish it.", made=entry)
    return render_authoring(request, editor, request.get_full_path(), form, title=f"A new {shape}")


def edit_entry(request: HttpRequest, entry_id: int) -> HttpResponse:
    dm, entry = dm_of(request), known_entry(request, entry_id)
    if not (entry.shape and authoring.may_edit(dm, entry)):
        raise PermissionDenied("Only its author can change this entry. You can make a copy of it.")
    shape = entry.part.shapes[entry.shape]
    if shape.page:
        return shape.page(request, entry.data, entry)
    editor = editor_for(request, shape.type, entry.data, shelves=_shelves_for(shape, dm, entry.game))
    look = Look(entry.figure, picture=entry.picture)
    form = LookForm(posted(request), request.FILES, shape.drawings, look, entry.version)
    if wants_saving(request) and editor.content and form.is_valid():
        with attempt(request, form) as done:
            authoring.revise(entry, form.cleaned_data["version"], editor.content, form.pick)
            return done(entry, "Saved.")
    # After a refusal the author sees what is saved, beside what would replace it.
    saved = entry if form.non_field_errors() else None
    return render_authoring(request, editor, request.path, form, title=f"Change {entry}", saved=saved)


@require_POST
def set_standing(request: HttpRequest, entry_id: int) -> HttpResponse:
    dm, entry, change = dm_of(request), known_entry(request, entry_id), request.POST.get("change")
    if not authoring.may_retire(dm, entry):
        raise PermissionDenied("Only its author can do that.")
    with attempt(request) as done:
        if change == "publish" and entry.retired:
            raise Refusal(f"{entry} is retired. Bring it back first.")
        authoring.set_standing(entry, published=entry.published or change == "publish", retired=change == "retire")
        return done(
            entry,
            f"{entry} is retired. Whoever has it keeps it." if change == "retire" else f"{entry} is in use.",
        )
    return redirect(entry)
