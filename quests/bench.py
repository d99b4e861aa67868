"""This module hands a quest's party to the test bench."""

from msgspec import structs

from adventures.bench.parties import SUPPLIERS
from adventures.models import Adventure
from combat.entrants import heroes_as_entrants, recruits_as_entrants
from quests.models import Quest
from rules.game import Entrant
from rules.games import GAMES


def party_of(adventure: Adventure) -> list[Entrant]:
    if not (quest := Quest.objects.filter(adventure=adventure).first()) or not (heroes := quest.party()):
        return []
    party = heroes_as_entrants(heroes) + recruits_as_entrants(list(quest.table.recruits.all()))
    return [structs.replace(each, condition=GAMES[quest.game].camp.restored(each.condition)) for each in party]


SUPPLIERS.append(party_of)
