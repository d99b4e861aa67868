from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.requests import asked_game, posted, posted_number, user_of
from accounts.submissions import attempt
from characters.forms import BuilderForm
from characters.models import Character
from characters.views.access import own_character
from compendium.models import Entry
from games.skirmish.characters import building as skirmish_building
from games.skirmish.characters import pages as skirmish_pages
from games.zurpg.characters import building
from rules.skirmish import SKIRMISH
from rules.skirmish.content.entries import Hero as SkirmishHero
from rules.words import listed
from rules.zurpg.content.entries import Hero

# In the session: the title, game and link of a quest that the user looked at without a hero to bring.
JOB = "job"


def list_characters(request: HttpRequest) -> HttpResponse:
    characters = Character.objects.filter(owner=user_of(request)).with_sheets().order_by("retired", "id")
    heroes = {"heroes": Entry.objects.heroes(), "skirmishers": Entry.objects.heroes(SKIRMISH)}
    return render(request, "characters/list.html", {"characters": characters, **heroes})


def _builder(request: HttpRequest, form: BuilderForm) -> HttpResponse:
    template = "preview.html" if "HX-Request" in request.headers else "builder.html"
    context = {"form": form, **form.preview(), "heroes": Entry.objects.heroes()}
    return render(request, f"characters/{template}", context)


def create_character(request: HttpRequest) -> HttpResponse:
    if asked_game(request) == SKIRMISH:
        return skirmish_pages.build(request, None)
    form = BuilderForm(posted(request), user_of(request))
    if form.is_valid() and "preview" not in request.POST:
        with attempt(request, form) as done:
            character = building.create(user_of(request), form.planned)
            shop = reverse("shop", args=[character.pk])
            return done(shop, f"{character} is made. Now for some gear.", made=character)
    return _builder(request, form)


def edit_character(request: HttpRequest, character_id: int) -> HttpResponse:
    character = own_character(request, character_id)
    if character.is_skirmish:
        return skirmish_pages.build(request, character)
    form = BuilderForm(posted(request), character.owner, character)
    if form.is_valid() and "preview" not in request.POST:
        with attempt(request, form) as done:
            unequipped = building.rebuild(character, form.cleaned_data["version"], form.planned)
            for sentence in unequipped:
                messages.warning(request, sentence)
            return done(character, "Saved.")
    return _builder(request, form)


@require_POST
def adopt_hero(request: HttpRequest) -> HttpResponse:
    heroes = Entry.objects.heroes() | Entry.objects.heroes(SKIRMISH)
    hero = get_object_or_404(heroes, pk=posted_number(request, "hero"))
    with attempt(request) as done:
        if isinstance(hero.content, SkirmishHero):
            character = skirmish_building.adopt(user_of(request), hero.content)
            retired = skirmish_building.retired_from(hero.content)
        else:
            character = building.adopt(user_of(request), hero.read(Hero))
            retired = building.retired_from(hero.read(Hero))
        if retired:
            without = f"{character} comes without {listed(map(str, retired))}, which a DM has retired."
            messages.warning(request, without)
            return done(character, f"{character} is yours. Rename or rebuild as you like.")
        job = request.session.get(JOB, {})
        to = job["link"] if job.get("game") == character.game else character
        return done(to, f"{character} is yours, geared up and ready. Rename or rebuild as you like.")
    return redirect("characters")


@require_POST
def retire(request: HttpRequest, character_id: int) -> HttpResponse:
    character, retired = own_character(request, character_id), "retire" in request.POST
    with attempt(request) as done:
        building.set_retired(character, posted_number(request, "version"), retired)
        return done(character, f"{character} is {'retired' if retired else 'back'}.")
    return redirect(character)
