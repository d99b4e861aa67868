"""A game may replace a shared template: for the game KEY, `KEY/combat/turn.html` stands in for `combat/turn.html`.

The game's own usually extends the shared one, and fills in its blocks.
"""

from typing import Protocol

from django import template

from rules.games import game_choices

register = template.Library()


class OfAGame(Protocol):
    @property
    def game(self) -> str: ...


def template_for(game: str, name: str) -> str:
    """Returns the name of the game's own template if it has one, or else of the shared one."""
    # Django's loader remembers what it did not find too, so this reads no folder twice.
    return str(template.Engine.get_default().select_template([f"{game}/{name}", name]).name)


@register.filter
def game_template(of: OfAGame, name: str) -> str:
    return template_for(of.game, name)


@register.filter
def other_games(key: str) -> list[tuple[str, str]]:
    """Returns the key and name of every installed game but this one."""
    return [(other, name) for other, name in game_choices() if other != key]
