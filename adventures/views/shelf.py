"""These views serve the library's lists: the shelf of adventures, and a DM's people."""

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.core.paginator import Paginator
from django.db.models import Case, Q, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from accounts.models import User
from accounts.requests import asked_game, dm_of, posted, searched_words
from accounts.submissions import attempt
from adventures import covers, library
from adventures.models import Adventure, Standing
from rules.adventures.looks import person_look
from rules.games import GAMES, game_choices
from rules.words import folded
from storage.search import mentioning
from ui.fields import NameField

PAGE = 24
SHELVES = {"": "All", "mine": "Mine", "shared": "Shared by DMs", "published": "Published"}


class NewAdventureForm(forms.Form):
    title = NameField(max_length=library.LONGEST_TITLE, widget=forms.TextInput({"autofocus": True}))
    game = forms.ChoiceField(choices=game_choices)


def _on_shelf(name: str, user: User | None) -> Q:
    match name:
        case "mine" if user:
            return Q(owner=user)
        case "shared":
            return Q(standing=Standing.SHARED)
        case "published":
            return Q(standing=Standing.PUBLISHED)
    return Q()


@never_cache
@login_not_required
def show_library(request: HttpRequest) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    words, game = searched_words(request), request.GET.get("game", "")
    show = asked if (asked := request.GET.get("show", "")) in SHELVES else ""
    found = Adventure.objects.shown_to(user).in_the_library().filter(_on_shelf(show, user))
    found = found.filter(mentioning(words, "folded_text"), Q(game=game) if game in GAMES else Q())
    if user:
        found = found.order_by(Case(When(owner=user, then=0), default=1), "-changed_at", "-id")
    else:
        found = found.order_by("-changed_at", "-id")
    page = Paginator(found.values_list("pk", flat=True), PAGE).get_page(request.GET.get("page"))
    ids = list(page)
    rows = Adventure.objects.select_related("owner").defer("data", "people", "folded_text").in_bulk(ids)
    readable = Adventure.objects.readable_by(user) if user else Adventure.objects.none()
    context = {
        "page": page,
        "books": covers.books(
            [rows[id] for id in ids if id in rows], set(readable.filter(pk__in=ids).values_list("pk", flat=True))
        ),
        "shelves": SHELVES,
        "show": show,
        "games": game_choices(),
        "words": words,
        "is_narrowed": bool(words or game in GAMES),
    }
    return render(request, "adventures/shelf/library.html", context)


def start_adventure(request: HttpRequest) -> HttpResponse:
    dm, form = dm_of(request), NewAdventureForm(posted(request), initial={"game": asked_game(request)})
    if form.is_valid():
        with attempt(request, form) as done:
            adventure = library.start(dm, **form.cleaned_data)
            return done(reverse("edit_adventure", args=[adventure.pk]), made=adventure)
    return render(request, "adventures/shelf/new.html", {"form": form})


@never_cache
def show_people(request: HttpRequest) -> HttpResponse:
    words = searched_words(request)
    people = [
        (each, person_look(each.person))
        for each in library.people_of(dm_of(request))
        if all(word in folded(f"{each.person.name} {each.person.notes}") for word in folded(words).split())
    ]
    page = Paginator(people, PAGE).get_page(request.GET.get("page"))
    return render(request, "adventures/shelf/people.html", {"page": page, "words": words})
