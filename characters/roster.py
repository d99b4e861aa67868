"""This module creates, adopts and retires an account's characters, and checks their number and names."""

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.models import User
from accounts.reserved_names import refuse_reserved
from characters.locks import change
from characters.models import Character
from characters.per_game import GAME_CHARACTERS
from compendium.models import Entry
from rules.refusal import Refusal, refuse_if

MAX_CHARACTERS = 200


def why_not_another(owner: User) -> str | None:
    is_full = owner.characters.count() >= MAX_CHARACTERS
    return f"An account holds at most {MAX_CHARACTERS} characters." if is_full else None


def why_not_named(owner: User, name: str, saved: Character | None) -> str | None:
    if owner.characters.filter(name=name).exclude(pk=saved.pk if saved else 0).exists():
        return f"You already have a character called {name}."
    if saved is None or saved.name != name:
        try:
            refuse_reserved(name)
        except ValidationError as error:
            return error.messages[0]
    return None


def _refuse_unless_it_can_be_added(owner: User, name: str) -> None:
    refuse_if(why_not_another(User.objects.locked(owner)) or why_not_named(owner, name, None))


@transaction.atomic
def create(owner: User, game: str, name: str, description: str) -> Character:
    """Makes a character of a game that has no builder of its own."""
    _refuse_unless_it_can_be_added(owner, name)
    return owner.characters.create(game=game, name=name, description=description, build_data={})


@transaction.atomic
def describe(character: Character, version: int, name: str, description: str) -> None:
    character = change(character, version)
    refuse_if(why_not_named(character.owner, name, character))
    character.name, character.description = name, description
    character.save()


@transaction.atomic
def adopt(owner: User, hero: Entry) -> Character:
    _refuse_unless_it_can_be_added(owner, hero.name)
    return GAME_CHARACTERS[hero.game].adopt(owner, hero)


@transaction.atomic
def set_retired(character: Character, version: int, retired: bool) -> None:
    character = change(character, version)
    if character.on_quest:
        raise Refusal(f"{character} is on {character.quest_title}, and can retire when it ends.")
    character.retired = retired
    character.save(update_fields=["retired"])
