"""This module writes down each hero's victory as a quest's battle is closed."""

from typing import Any

import msgspec
from django.dispatch import receiver

from combat.closing import closed
from combat.models import Battle
from quests.models import Quest, Victory
from rules.game import PARTY, Viewer
from rules.looks import Look
from rules.record import Record
from rules.words import unnumbered

PICTURED = 4  # foes


class Foe(Record):
    name: str
    look: Look


@receiver(closed)
def _record(battle: Battle, is_won: bool, **_: Any) -> None:
    """Ruling: a hero who fell has won with the rest, and one who fled has not. Nor is a boss beaten that fled."""
    if not (is_won and (quest := Quest.objects.filter(table=battle.table_id).only("pk").first())):
        return
    view = battle.rules.view(battle.loaded, Viewer())
    fighters = [each for _, on_a_side in view.sides for each in on_a_side]
    winners = {each.id for each in fighters if each.side == PARTY and each.present}
    others = [each for each in fighters if each.side != PARTY]
    foes = [Foe(unnumbered(each.name), each.look) for each in others if each.present]
    foes.sort(key=lambda each: (not each.look.is_boss, each.name))
    bosses = list(dict.fromkeys(each for each in foes if each.look.is_boss))
    Victory.objects.bulk_create(
        Victory(
            character=hero,
            battle=battle,
            quest=quest,
            rounds=max(1, view.round),
            foes=msgspec.to_builtins(foes[:PICTURED]),
            bosses=msgspec.to_builtins(bosses),
            over_a_boss=bool(bosses),
            was_veiled=any(each.veiled for each in others),
        )
        for fighter, hero in battle.heroes.items()
        if fighter in winners
    )
