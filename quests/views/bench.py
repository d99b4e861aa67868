"""Tries a prepared encounter on the test bench."""

from random import Random
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from msgspec import structs

from combat.bench.runs import Run, chances, lengths
from combat.bench.worker import Arm
from combat.entrants import heroes_as_entrants, recruits_as_entrants
from compendium.models import Entry
from quests.models import Kind, Quest
from quests.views.access import own_quest
from rules.game import FOES, PARTY, Entrant, Opening
from rules.games import GAMES
from rules.simulation import Matchup

BATTLES = 400


def _parties(quest: Quest) -> list[list[Entrant]]:
    """Returns the parties to try: those who have signed up, rested, or until someone has, ready-made heroes."""
    if heroes := quest.party():
        party = heroes_as_entrants(heroes) + recruits_as_entrants(list(quest.table.recruits.all()))
        return [[structs.replace(each, condition={}) for each in party]]
    ready_made: list[Any] = [entry.content for entry in Entry.objects.heroes(quest.game)]
    sheets, chance = list(map(GAMES[quest.game].content.hero_sheet, ready_made)), Random(0)
    drawn = (chance.sample(sheets, min(quest.party_size, len(sheets))) for _ in range(20))
    return [[Entrant(f"c{n}", PARTY, sheet) for n, sheet in enumerate(party)] for party in drawn]


@require_POST
def try_encounter(request: HttpRequest, quest_id: int, prepared_id: int) -> HttpResponse:
    quest = own_quest(request, quest_id)
    encounter = get_object_or_404(quest.prepared, pk=prepared_id, kind=Kind.ENCOUNTER)
    entries, run = encounter.entries(), Run.resumed(request.POST.get("run", ""))
    foes = [Entrant("", FOES, entry.sheet) for entry in entries if entry.kind == "enemy"]
    map = next((entry.content for entry in entries if entry.kind == "map"), None)
    opening = Opening(map=map, surprise=encounter.terms.get("surprise", ""))
    arm = Arm(
        "encounter", [Matchup(GAMES[quest.game], party + foes, opening) for party in _parties(quest)], BATTLES
    )
    run.advance([arm])
    tally = run.tally(arm)
    results = {"tally": tally, "chances": chances(tally), "lengths": lengths(tally)}
    context = {**run.progress([arm]), "quest": quest, **results}
    return render(request, "combat/bench/encounter.html", context)
