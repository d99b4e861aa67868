"""This module decides when a sheet may change, and marks it as on a quest or in a battle."""

from collections.abc import Callable, Iterable

from django.db import transaction
from django.dispatch import Signal

from characters.models import Character, Possession
from rules.game import Json
from rules.refusal import Refusal, refuse_if
from ui.versions import use_up_version

sheets_changed = Signal()  # with `ids`, of characters on quests, whose tables show them


def announce(characters: Iterable[Character]) -> None:
    """Tells the characters' tables that their sheets have changed.

    It waits for the commit, because a table is locked before its characters, and never after.
    """
    if ids := [each.pk for each in characters if each.on_quest]:
        transaction.on_commit(lambda: sheets_changed.send(Character, ids=ids), robust=True)


def hold(ids: Iterable[int]) -> None:
    """Locks several characters at once and in one order.

    Whoever changes several calls it first, or two could deadlock.
    """
    list(Character.objects.filter(pk__in=list(ids)).select_for_update().values_list("pk"))


def locked(ids: Iterable[int]) -> list[Character]:
    """Returns fresh copies of the characters, which nobody else can change until the transaction ends."""
    return list(Character.objects.filter(pk__in=list(ids)).select_for_update(of=["self"]).with_sheets())


def locked_one(id: int) -> Character:
    for character in locked([id]):
        return character
    raise Refusal("That character has just been deleted.")


def change(character: Character, version: int) -> Character:
    """Uses up the version that the sender saw, and returns a fresh copy to change. It needs a transaction."""
    use_up_version(character, version, f"{character}'s sheet")
    character = locked_one(character.pk)
    if character.in_battle:
        closed = "it is over" if character.on_a_job else "the DM has closed it"
        raise Refusal(f"{character} is in a battle. This can be done once {closed}.")
    pin_condition(character)
    return character


def pin_condition(character: Character) -> None:
    """Saves a questing character's condition, so that a change to its sheet moves a maximum and never heals (B3).

    Call it before the sheet changes.
    """
    announce([character])
    if character.on_quest:
        character.part.pin_condition(character)


def begin_quest(characters: Iterable[Character], title: str, quest_id: int) -> None:
    for character in locked(c.pk for c in characters):
        if character.retired:
            raise Refusal(f"{character} has retired. Take them out of the party first.")
        if character.quest_id not in (None, quest_id):  # one quest at a time (C14)
            raise Refusal(f"{character} is still on another quest, {character.quest_title}.")
        if not character.on_quest:
            refuse_if(character.part.why_not_set_out(character))
        Character.objects.filter(pk=character.pk).update(quest_title=title, quest=quest_id, has_quested=True)


def end_quest(characters: Iterable[Character], quest_id: int) -> None:
    hold(ids := [c.pk for c in characters])
    on_it = Character.objects.filter(pk__in=ids, quest=quest_id)
    Possession.objects.filter(character__in=on_it, issued=True).delete()
    on_it.update(quest_title="", quest=None, condition={})


def change_conditions(characters: Iterable[Character], how: Callable[[Json], Json]) -> None:
    held = Character.objects.filter(pk__in=[c.pk for c in characters]).select_for_update()
    for id, condition in list(held.values_list("pk", "condition")):
        if (changed := how(condition)) != condition:
            Character.objects.filter(pk=id).update(condition=changed)


def enter_battle(ids: Iterable[int]) -> list[Character]:
    characters = locked(ids)
    for character in characters:
        if character.in_battle:
            raise Refusal(f"{character} is already in a battle.")
    Character.objects.filter(pk__in=[c.pk for c in characters]).update(in_battle=True)
    return characters


def leave_battle(ids: Iterable[int]) -> None:
    Character.objects.filter(pk__in=list(ids)).update(in_battle=False)
