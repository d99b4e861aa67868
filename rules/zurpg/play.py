from dataclasses import dataclass, field

from rules.dice import Dice
from rules.zurpg.events import Event
from rules.zurpg.state import Battle


@dataclass(slots=True)
class Play:
    """One command being played out: the battle that it changes, its dice, and what has happened so far."""

    battle: Battle
    dice: Dice
    events: list[Event] = field(default_factory=list)
