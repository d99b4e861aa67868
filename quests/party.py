"""Who is on a quest (C14), and what the party does together."""

from collections.abc import Sequence

from django.db import transaction

from accounts.models import notify
from characters import locks
from characters.ledger import why_not_judge
from characters.models import Character, Entry
from combat import battles, control
from combat.entrants import Setting
from quests.locking import locked_quest, refuse_in_battle
from quests.models import Encounter, Quest, Status
from rules.refusal import Refusal
from tables import log
from tables.models import Seat


@transaction.atomic
def join(quest: Quest, character: Character) -> None:
    quest, player = locked_quest(quest), character.owner
    if member := quest.members.filter(player=player).first():
        if member.character == character:
            return  # the same form, sent twice
        raise Refusal(f"You are bringing {member.character}, and a player brings one character.")
    if character.retired:
        raise Refusal(f"{character} is retired.")
    if character.game != quest.game:
        raise Refusal(f"{character} belongs to another game.")
    if player == quest.dm and why_not_judge(player, character):
        raise Refusal("You run this quest, and nobody rewards their own character.")
    if quest.departed.contains(player):
        raise Refusal("You have been in this party before, so the DM must let you back in.")
    if quest.members.count() >= quest.party_size:
        raise Refusal("The party is full.")
    if quest.status == Status.RUNNING:
        locks.begin_quest([character], quest.title, quest.get_absolute_url())
    quest.members.create(player=player, character=character)
    quest.table.seats.update_or_create(user=player, defaults={"character": character})
    log.note(quest.table, f"{character}, played by {player}, joins the party.")
    if quest.dm and quest.dm != player:
        notify([quest.dm], f"{player} joined {quest} with {character}.", quest.get_absolute_url())


@transaction.atomic
def leave(quest: Quest, character: Character, *, by_dm: bool) -> None:
    quest = locked_quest(quest)
    if quest.table.battles.open().filter(combatants__character=character).exists():
        raise Refusal(f"{character} is in a battle, and can leave once the DM has closed it.")
    if not quest.members.filter(character=character).delete()[0]:
        return
    locks.end_quest([character], quest.get_absolute_url())
    if by_dm or quest.status == Status.RUNNING:
        quest.departed.add(character.owner)
    control.release(quest.table, character.owner)
    seat = quest.table.seats.filter(user=character.owner)
    seat.filter(is_dm=False).delete()
    seat.update(character=None)
    log.note(quest.table, f"{character} leaves the party.")
    if quest.dm and quest.dm != character.owner:
        told, text = (character.owner, "was taken out of") if by_dm else (quest.dm, "has left")
        notify([told], f"{character} {text} {quest}.", quest.get_absolute_url())


@transaction.atomic
def rest(quest: Quest) -> None:
    """T8."""
    quest = locked_quest(quest)
    refuse_in_battle(quest)
    if not quest.table.in_play:
        raise Refusal("Open a session first.")
    locks.rest(quest.party())
    log.note(quest.table, "The party rests. Hearts and Magic are restored.")


@transaction.atomic
def fight(quest: Quest, seat: Seat, title: str, foes: Sequence[Entry], setting: Setting) -> None:
    quest = locked_quest(quest)
    party = list(quest.members.values_list("character", flat=True))
    battles.start(seat, game=quest.game, title=title, party=party, foes=foes, setting=setting)


@transaction.atomic
def fight_prepared(encounter: Encounter, seat: Seat, setting: Setting) -> None:
    fight(encounter.quest, seat, encounter.title, encounter.foes(), setting)
    Encounter.objects.filter(pk=encounter.pk).update(fought=True)
