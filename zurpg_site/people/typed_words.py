"""This module finds the moves in which one person typed words of their own."""

from collections.abc import Iterator, Sequence

from django.db.models import Q, QuerySet

from accounts.models import User
from characters.per_game import GAME_CHARACTERS, TypedWords
from combat.models import Step


def steps_typed_by(user: User) -> Iterator[tuple[Sequence[TypedWords], QuerySet[Step]]]:
    """Gives, for each game whose moves take words, those fields and the user's steps that have one."""
    for game, part in GAME_CHARACTERS.items():
        has_words = Q()
        for typed in part.typed_in_battles:
            has_words |= Q(commands__contains=f'"{typed.in_command}"')
        if has_words:
            yield part.typed_in_battles, Step.objects.filter(has_words, battle__game=game, line__author=user)
