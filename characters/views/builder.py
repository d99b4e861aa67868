"""These pages list one's characters, and make, rebuild, adopt and retire one."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.requests import asked_game, posted, posted_number, user_of
from accounts.submissions import attempt
from characters import roster
from characters.forms import PlainBuilderForm
from characters.models import Character
from characters.per_game import GAME_CHARACTERS
from characters.views.access import own_character
from compendium.models import Entry
from rules.games import GAMES, default_game
from rules.words import listed
from ui.game_templates import template_for

# In the session: the title, game and link of a quest or job that the user looked at without a hero to bring.
JOB = "job"


def list_characters(request: HttpRequest) -> HttpResponse:
    characters = Character.objects.filter(owner=user_of(request)).with_sheets().order_by("retired", "id")
    games = [
        {
            "key": key,
            "name": GAMES[key].name,
            "part": part,
            "heroes": Entry.objects.heroes(key),
            "ready_made": template_for(key, "characters/ready_made.html"),
        }
        for key, part in GAME_CHARACTERS.items()
    ]
    context = {"characters": characters, "games": games, "default_game": default_game()}
    return render(request, "characters/list.html", context)


def _plain_builder(request: HttpRequest, game: str, saved: Character | None) -> HttpResponse:
    initial = {"name": saved.name, "description": saved.description, "version": saved.version} if saved else {}
    form = PlainBuilderForm(posted(request), initial=initial)
    if form.is_valid():
        name, description = form.cleaned_data["name"], form.cleaned_data["description"]
        with attempt(request, form) as done:
            if saved is None:
                character = roster.create(user_of(request), game, name, description)
                return done(character, f"{character} is made.", made=character)
            roster.describe(saved, form.cleaned_data["version"], name, description)
            return done(saved, "Saved.")
    return render(request, "characters/builder.html", {"form": form, "saved": saved})


def _build(request: HttpRequest, game: str, saved: Character | None) -> HttpResponse:
    if builder := GAME_CHARACTERS[game].builder:
        return builder(request, saved)
    return _plain_builder(request, game, saved)


def create_character(request: HttpRequest) -> HttpResponse:
    return _build(request, asked_game(request), None)


def edit_character(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id)
    return _build(request, character.game, character)


def adopt(request: HttpRequest, hero: Entry) -> Character:
    """Makes a ready-made hero the user's own, and warns of whatever they come without."""
    character = roster.adopt(user_of(request), hero)
    if retired := character.part.retired_from(hero):
        messages.warning(
            request, f"{character} comes without {listed(map(str, retired))}, which a DM has retired."
        )
    return character


@require_POST
def adopt_hero(request: HttpRequest) -> HttpResponse:
    heroes = Entry.objects.filter(game__in=GAME_CHARACTERS, kind="hero", published=True, retired=False)
    hero = get_object_or_404(heroes, pk=posted_number(request, "hero"))
    with attempt(request) as done:
        character = adopt(request, hero)
        if character.part.retired_from(hero):
            return done(character, f"{character} is yours. Rename or rebuild as you like.")
        job = request.session.get(JOB, {})
        to = job["link"] if job.get("game") == character.game else character
        return done(to, f"{character} is yours, geared up and ready. Rename or rebuild as you like.")
    return redirect("characters")


@require_POST
def retire(request: HttpRequest, character_id: int) -> HttpResponse:
    character, retired = own_character(request, character_id), "retire" in request.POST
    with attempt(request) as done:
        roster.set_retired(character, posted_number(request, "version"), retired)
        return done(character, f"{character} is {'retired' if retired else 'back'}.")
    return redirect(character)
