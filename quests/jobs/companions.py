"""This module fills a run's empty seats with ready-made heroes (V19)."""

import msgspec

from combat import control
from combat.models import Recruit
from compendium.models import Entry
from quests.models import Quest
from rules.games import GAMES
from rules.refusal import Refusal
from rules.words import folded, listed
from tables import log
from tables.models import Seat


def _at_hand(quest: Quest) -> list[Entry]:
    """Returns the ready-made heroes who could join, in the order in which their game lists them."""
    heroes = quest.members.values_list("character__name", flat=True)
    taken = set(map(folded, [*heroes, *quest.table.recruits.values_list("name", flat=True)]))
    offered = {each.key: each for each in Entry.objects.heroes(quest.game).exclude(key="")}
    wanted = [offered[key] for key in GAMES[quest.game].content.built_in() if key in offered]
    return [each for each in wanted if each.folded_name not in taken]


def fill_seats(quest: Quest) -> None:
    """Has companions join until the party is full, or step aside for players. It needs the quest's lock."""
    companions, members = list(quest.table.recruits.filter(is_companion=True)), list(quest.members.all())
    wanted = max(0, quest.party_size - len(members)) if quest.run.has_companions and members else 0
    names = {folded(member.character.name) for member in members}
    companions.sort(key=lambda each: folded(each.name) in names)  # a hero's namesake is the first to go
    for companion in companions[wanted:]:
        companion.delete()
        log.note(quest.table, f"{companion} steps aside.")
    joining = _at_hand(quest)[: max(0, wanted - len(companions))] if wanted else []
    for entry in joining:
        quest.table.recruits.create(
            leader=members[0].character,
            name=entry.name,
            sheet=msgspec.to_builtins(GAMES[quest.game].content.hero_sheet(entry.content)),
            is_companion=True,
            on_autopilot=True,
        )
    if joining:
        verb = "come along as companions" if joining[1:] else "comes along as a companion"
        log.note(quest.table, f"{listed(each.name for each in joining)} {verb}.")


def set_player(quest: Quest, seat: Seat, recruit_id: int, *, by_hand: bool) -> None:
    """Has the seat's player take a companion over from the autopilot, or give it back."""
    companion = quest.table.recruits.filter(pk=recruit_id, is_companion=True).first()
    if not (companion and seat.character_id):
        raise Refusal("That companion is no longer with your party.")
    if not companion.on_autopilot and companion.leader_id != seat.character_id:
        raise Refusal(f"{companion.leader.owner} is playing {companion}.")
    Recruit.objects.filter(pk=companion.pk).update(leader=seat.character_id, on_autopilot=not by_hand)
    if battle := quest.table.battles.open().filter(combatants__fighter=companion.fighter).first():
        if not battle.combatants.filter(character=seat.character_id).exists():
            raise Refusal(f"{companion} is in a battle that you are not in.")
        battle.combatants.filter(fighter=companion.fighter).update(player=seat.user)
        control.set_autopilot(seat, battle.pk, companion.fighter, on=not by_hand)
    else:
        log.note(quest.table, f"The autopilot {'no longer plays' if by_hand else 'now plays'} {companion}.")
