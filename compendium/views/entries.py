from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.models import User
from accounts.requests import asked_game, dm_of, posted, searched_words, whole_number
from accounts.submissions import attempt
from compendium import authoring
from compendium.editor.form import Editor
from compendium.models import Entry
from compendium.pickers import Shelf
from compendium.views.editing import editor_for, wants_saving
from games.skirmish.characters.pages import draw_map
from rules.refusal import Refusal
from rules.skirmish import SKIRMISH
from rules.skirmish.content import entries as skirmish
from rules.skirmish.game import OPEN_GROUND
from rules.zurpg import ZURPG
from rules.zurpg.content import entries
from rules.zurpg.language.terms import AFFINITIES, KINDS
from rules.zurpg.projection.dm_notes import for_players
from ui import pictures
from ui.versions import VersionForm

SHELVES = {kind: f"{kind.title()}s" for kind in ("race", "hero", *KINDS, "enemy")}
SHELVES |= {"hero": "Heroes", "enemy": "Enemies", "armor": "Armor", "gloves": "Gloves", "misc": "Charms"}
SKIRMISH_SHELVES = {"hero": "Heroes", "trait": "Traits", "item": "Items", "enemy": "Enemies", "map": "Maps"}
_TRAIT = {
    "inflicts": {"name": "Winded", "turns": 2, "move": -2},
    "boost": {"gives": {"name": "Bold", "turns": 2, "dealt": 50}},
    "drawback": {"name": "Slow", "move": -1},
}
# By game and shape: the type that the editor follows, and what a new one starts as.
_STARTS: dict[tuple[str, str], tuple[type[Any], dict[str, Any]]] = {
    (ZURPG, "entry"): (
        entries.Entry,
        {"name": "", "kind": "weapon", "hands": 1, "price": 150, "actions": [{"name": "Slash", "attack": {}}]},
    ),
    (ZURPG, "enemy"): (
        entries.Enemy,
        {"name": "", "stats": {"power": 15, "courage": 15, "wisdom": 10, "hearts": 15}, "rupees": 50},
    ),
    (ZURPG, "race"): (entries.Race, {"name": ""}),
    (SKIRMISH, "trait"): (skirmish.Trait, {"name": "", "form": "blunt", **_TRAIT}),
    (SKIRMISH, "item"): (skirmish.Item, {"name": "", "sp": 10}),
    (SKIRMISH, "enemy"): (
        skirmish.Enemy,
        {"name": "", "traits": [{"trait": {"name": "Claws"}}], "weaknesses": ["fire"]},
    ),
    (SKIRMISH, "map"): (skirmish.Map, {"name": OPEN_GROUND.name, "rows": OPEN_GROUND.rows}),
}


@login_not_required
def show_compendium(request: HttpRequest) -> HttpResponse:
    kind, affinity, show = (request.GET.get(name, "") for name in ("kind", "affinity", "show"))
    words = searched_words(request)
    game = asked_game(request)
    shelves = SKIRMISH_SHELVES if game == SKIRMISH else SHELVES
    known = Entry.objects.known_to(request.user).filter(game=game, retired=show == "retired")
    known = known.filter(author=request.user.pk or 0) if show == "mine" else known
    found = known.filter(kind=kind) if kind in shelves else known
    if affinity in AFFINITIES:
        found = found.filter(affinities__contains=affinity)
    found = found.searched(words, list(shelves))
    context = {
        "page": Paginator(found, 48).get_page(request.GET.get("page")),
        "shelves": shelves,
        "game": game,
        "affinities": AFFINITIES if game == ZURPG else (),
        "chosen": {"kind": kind, "affinity": affinity, "show": show, "q": words},
    }
    return render(request, "compendium/list.html", context)


def _known(request: HttpRequest, entry_id: int) -> Entry:
    return get_object_or_404(Entry.objects.known_to(request.user).select_related("author"), pk=entry_id)


@login_not_required
def show_entry(request: HttpRequest, entry_id: int) -> HttpResponse:
    entry, user = _known(request, entry_id), request.user
    if isinstance(entry.content, entries.Enemy) and not (isinstance(user, User) and user.is_dm):
        entry.content = for_players(entry.content)
    context: dict[str, Any] = {"entry": entry}
    if isinstance(user, User):
        context |= {"may_edit": authoring.may_edit(user, entry), "may_retire": authoring.may_retire(user, entry)}
    if isinstance(hero := entry.content, entries.Hero):
        known = {
            each.key: each
            for each in Entry.objects.filter(game=ZURPG, key__in=[hero.race, *hero.passives, *hero.gear])
        }
        context["kit"] = [known[key] for key in dict.fromkeys([hero.race, *hero.passives, *hero.gear])]
    return render(request, "compendium/entry.html", context)


@login_not_required
def show_picture(request: HttpRequest, entry_id: int) -> HttpResponse:
    return pictures.response(_known(request, entry_id).data.get("picture", ""))


def render_authoring(request: HttpRequest, editor: Editor[Any], action: str, **more: Any) -> HttpResponse:
    content = editor.content or editor.sketch
    preview = Entry(**Entry.columns_for(content)) if content else None
    context = {"editor": editor, "entry": preview, "action": action, "tried": wants_saving(request), **more}
    return render(request, "compendium/authoring.html", context)


def _shelves_for(kind: type[Any], dm: User) -> dict[str, Shelf]:
    if kind is skirmish.Enemy:
        return {name: Shelf(name, dm, SKIRMISH) for name in ("traits", "items")}
    return {}


def write_entry(request: HttpRequest, shape: str) -> HttpResponse:
    dm = dm_of(request)
    if (asked_game(request), shape) not in _STARTS:
        raise Http404
    kind, start = _STARTS[asked_game(request), shape]
    if "like" in request.GET and isinstance(
        (like := _known(request, whole_number(request.GET["like"]))).content, kind
    ):
        start = like.data
    if kind is skirmish.Map:
        return draw_map(
            request, skirmish.Map(start["name"], tuple(start["rows"]), picture=start.get("picture", ""))
        )
    editor = editor_for(request, kind, start, shelves=_shelves_for(kind, dm))
    if wants_saving(request) and editor.content:
        with attempt(request) as done:
            entry = authoring.write(dm, editor.content)
            return done(entry, f"{entry} is saved. Only you see it until you publish it.", made=entry)
    return render_authoring(request, editor, request.get_full_path(), title=f"A new {shape}")


def edit_entry(request: HttpRequest, entry_id: int) -> HttpResponse:
    dm, entry = dm_of(request), _known(request, entry_id)
    if not authoring.may_edit(dm, entry):
        raise PermissionDenied("Only its author can change this entry. You can make a copy of it.")
    if isinstance(entry.content, skirmish.Map):
        return draw_map(request, entry.content, entry)
    editor = editor_for(request, type(entry.content), entry.data, shelves=_shelves_for(type(entry.content), dm))
    form = VersionForm(posted(request), initial={"version": entry.version})
    if wants_saving(request) and form.is_valid() and editor.content:
        with attempt(request, form) as done:
            authoring.revise(entry, form.cleaned_data["version"], editor.content)
            return done(entry, "Saved.")
    # After a refusal the author sees what is saved, beside what would replace it.
    saved = entry if form.non_field_errors() else None
    return render_authoring(request, editor, request.path, title=f"Change {entry}", form=form, saved=saved)


@require_POST
def set_standing(request: HttpRequest, entry_id: int) -> HttpResponse:
    dm, entry, change = dm_of(request), _known(request, entry_id), request.POST.get("change")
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
