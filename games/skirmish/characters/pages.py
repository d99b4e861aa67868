"""Prepares a Skirmish sheet's page and the builder's. The shared views have checked who is asking."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec import structs

from accounts.models import User
from accounts.requests import posted, searched_words, user_of
from accounts.submissions import attempt
from characters.models import Character, Possession
from compendium.models import Entry
from games.skirmish.characters import building
from games.skirmish.characters.forms import BuilderForm
from games.skirmish.characters.readiness import overspent, unarmed
from games.skirmish.characters.sheets import known_of, sheet_of
from rules.skirmish import SKIRMISH
from rules.skirmish.camp import AT_REST


def sheet_context(character: Character, reader: User) -> dict[str, object]:
    knows = character.shows_secrets_to(reader)
    requests = {each.slot: each for each in character.proposals.all()} if reader == character.owner else {}
    stacks: dict[tuple[int, bool], list[Possession]] = {}
    for each in character.held("item"):
        stacks.setdefault((each.entry_id, each.issued), []).append(each)
    sheet = sheet_of(character)
    under = tuple(sheet.drawbacks)
    warnings = [overspent(character) if knows else None, unarmed(character) if character.held("trait") else None]
    return {
        "sheet": sheet,
        "warnings": [each for each in warnings if each],
        "knows_secrets": knows,
        "at_rest": not character.on_quest or character.condition.get(AT_REST),
        "traits": [
            (each, structs.replace(known_of(each), under=under), requests.get(each.pk))
            for each in character.held("trait")
        ],
        "weaknesses": [
            (each, requests.get(each.pk)) for each in character.held("weakness") if knows or each.revealed
        ],
        "bag": [(stack[-1], len(stack)) for stack in stacks.values()],
    }


def build(request: HttpRequest, saved: Character | None) -> HttpResponse:
    if "traits" in request.GET:
        form = BuilderForm(None, user_of(request), saved, searched_words(request))
        return render(request, "skirmish/characters/found.html", {"form": form})
    form = BuilderForm(posted(request), user_of(request), saved)
    if form.is_valid() and "preview" not in request.POST:
        with attempt(request, form) as done:
            if saved is None:
                saved = building.create(user_of(request), form.planned)
            else:
                building.rebuild(saved, form.cleaned_data["version"], form.planned)
            waits = saved.possessions.filter(pending=True).exists()
            return done(saved, "Saved. New Traits and Weaknesses now wait for a DM." if waits else "Saved.")
    template = "preview" if "HX-Request" in request.headers else "builder"
    context = {"form": form, **form.preview(), "heroes": Entry.objects.heroes(SKIRMISH)}
    context["overspent"] = saved and overspent(saved)
    return render(request, f"skirmish/characters/{template}.html", context)
