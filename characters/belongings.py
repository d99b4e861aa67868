"""This module adds things to a sheet and removes them, in any game: received, granted, dropped or taken back."""

from collections.abc import Mapping, Sequence

from django.db import transaction

from accounts.models import User
from characters import judging, ledger
from characters.locks import change, locked, locked_one, pin_condition
from characters.models import Character, Possession
from compendium.models import Entry
from rules.refusal import Refusal, refuse_if
from storage.inserting import insert_all

MAX_POSSESSIONS = 500


def why_not_to_hand(possession: Possession) -> str | None:
    thief = possession.stolen_by
    return f"{thief} stole {possession}. Defeat the thief to get it back." if thief else None


def refuse_if_full(character: Character, held: int, more: int) -> None:
    if more and held + more > MAX_POSSESSIONS:
        room = f"has room for {MAX_POSSESSIONS - held} more" if held < MAX_POSSESSIONS else "is full"
        raise Refusal(f"A sheet holds at most {MAX_POSSESSIONS} things, and {character}'s {room}.")


def add_all(character: Character, things: Sequence[Possession]) -> None:
    """Saves new things all at once."""
    refuse_if_full(character, Possession.objects.filter(character=character).count(), len(things))
    for thing in things:
        thing.character = character
    insert_all(things)


def owned(character: Character, possession_id: int) -> Possession:
    """Returns the character's possession with this id, and refuses if it is gone or stolen."""
    for possession in character.possessions.all():
        if possession.pk == possession_id:
            refuse_if(why_not_to_hand(possession))
            return possession
    raise Refusal(f"{character} no longer has that.")


def why_not_drop(possession: Possession) -> str | None:
    if possession.issued and (hero := possession.character).on_a_job:
        fate = f"{hero}'s own once it is cleared" if hero.keeps_finds else "left behind when it ends"
        return f"{possession} was found on this job, and is {fate}."
    if possession.issued:
        return f"{possession} is only lent, and goes back when the quest ends."
    if possession.character.part.is_of_the_build(possession):
        return f"{possession} is part of the build, so it changes only with a rebuild."
    return possession.character.part.why_not_drop(possession)


@transaction.atomic
def drop(character: Character, possession_id: int, *, version: int) -> Entry:
    character = change(character, version)
    possession = owned(character, possession_id)
    refuse_if(why_not_drop(possession))
    possession.delete()
    ledger.note(character, f"Dropped {possession}", by=character.owner, secret=possession.secret)
    return possession.entry


def _bag(
    character: Character,
    things: Sequence[tuple[Entry, str]],
    *,
    by: User | None,
    issued: bool = False,
    secret: bool = False,
) -> None:
    add_all(character, [Possession(entry=entry, issued=issued, secret=secret) for entry, _ in things])
    ledger.note(character, *(why for _, why in things), by=by, secret=secret)


def receive_all(
    character: Character,
    things: Sequence[tuple[Entry, str]],
    *,
    by: User | None,
    issued: bool = False,
    secret: bool = False,
) -> None:
    """Puts things in a character's bag, each with its reason as a line in the ledger. It needs a transaction."""
    character = locked_one(character.pk)
    pin_condition(character)
    _bag(character, things, by=by, issued=issued, secret=secret)


def share_out(shares: Mapping[Character, Sequence[tuple[Entry, str]]], *, by: User) -> None:
    """Does as `receive_all` for several at one table, which the caller redraws once for them all."""
    for character in locked(each.pk for each in shares):
        if character.on_quest:
            character.part.pin_condition(character)
        _bag(character, shares[character], by=by)


def receive(
    character: Character, entry: Entry, *, by: User | None, why: str, issued: bool = False, secret: bool = False
) -> None:
    receive_all(character, [(entry, why)], by=by, issued=issued, secret=secret)


@transaction.atomic
def grant(dm: User, character: Character, *, version: int, entry: Entry) -> str:
    character = change(character, version)
    if character.part.is_learnt(entry) and character.possessions.filter(entry=entry).exists():
        raise Refusal(f"{character} already knows {entry}.")
    receive(character, entry, by=dm, why=judging.for_the_record(dm, character, f"Got {entry}"))
    return judging.tell_owner(character, f"{dm} gave {character} {entry}.")


@transaction.atomic
def take_back(dm: User, character: Character, *, version: int, thing: Possession) -> str:
    why = judging.for_the_record(dm, character, f"{thing} was taken back")
    character = change(character, version)
    if character.part.is_of_the_build(thing) or not character.possessions.filter(pk=thing.pk).delete()[0]:
        raise Refusal(f"{character} has no {thing} that can be taken back.")
    ledger.note(character, why, by=dm, secret=thing.secret)
    return judging.tell_owner(character, f"{dm} took {thing} back from {character}.")
