"""These views show the compendium's list, and each entry's page."""

from itertools import groupby
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from accounts.models import User
from accounts.requests import asked_game, searched_words
from compendium import authoring
from compendium.models import Entry
from compendium.per_game import GAME_COMPENDIUMS
from rules.games import GAMES, default_game
from rules.tempers import MEANINGS, Temper
from ui import pictures
from ui.game_templates import template_for

PAGE = 48
FOUND_A_PAGE = 24  # the best matches come first


def _address(name: str, game: str, *args: str) -> str:
    return reverse(name, args=args, query={} if game == default_game() else {"game": game})


@login_not_required
def show_compendium(request: HttpRequest) -> HttpResponse:
    kind, affinity, show = (request.GET.get(name, "") for name in ("kind", "affinity", "show"))
    words = searched_words(request)
    game = asked_game(request)
    part = GAME_COMPENDIUMS[game]
    known = Entry.objects.known_to(request.user).filter(game=game, retired=show == "retired")
    known = known.filter(author=request.user.pk or 0) if show == "mine" else known
    found = known.filter(kind=kind) if kind in part.kinds else known
    if affinity in part.affinities:
        found = found.filter(affinities__contains=affinity)
    found = found.searched(words, list(part.kinds))
    page = Paginator(found, FOUND_A_PAGE if words else PAGE).get_page(request.GET.get("page"))
    # A search lists the best matches first, whatever their kinds.
    chapters = groupby(page, lambda entry: "" if words else part.kinds.get(entry.kind, ""))
    context = {
        "page": page,
        "chapters": [(title, list(entries)) for title, entries in chapters],
        "shelves": [(key, name, part.covers.get(key, key)) for key, name in part.kinds.items()],
        "games": [(key, each.name, _address("compendium", key)) for key, each in GAMES.items()],
        "shapes": [(shape.name, _address("write_entry", game, key)) for key, shape in part.shapes.items()],
        "game": game,
        "affinities": part.affinities,
        "chosen": {"kind": kind, "affinity": affinity, "show": show, "q": words},
    }
    return render(request, template_for(game, "compendium/list.html"), context)


def known_entry(request: HttpRequest, entry_id: int) -> Entry:
    return get_object_or_404(Entry.objects.known_to(request.user).select_related("author"), pk=entry_id)


@login_not_required
def show_entry(request: HttpRequest, entry_id: int) -> HttpResponse:
    entry, user = known_entry(request, entry_id), request.user
    if not (isinstance(user, User) and user.is_dm):
        entry.content = GAMES[entry.game].content.for_players(entry.content)
    context: dict[str, Any] = {"entry": entry}
    temper: Temper = getattr(entry.content, "temper", "")
    if temper and isinstance(user, User) and user.is_dm:
        context["temper"] = f"a {temper}: it {MEANINGS[temper]}"
    if isinstance(user, User):
        context |= {"may_edit": authoring.may_edit(user, entry), "may_retire": authoring.may_retire(user, entry)}
    return render(request, template_for(entry.game, "compendium/entry.html"), context)


@login_not_required
def show_picture(request: HttpRequest, entry_id: int) -> HttpResponse:
    return pictures.response(known_entry(request, entry_id).data.get("picture", ""))
