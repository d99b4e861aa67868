"""These models hold battles and their steps, the creatures that outlast one, and practices."""

from combat.models.battles import HERO, TURN_TIME, Battle, Combatant, Step, new_replay_token
from combat.models.followers import Recruit, Thief
from combat.models.practices import Practice, Sparrer

__all__ = [
    "HERO",
    "TURN_TIME",
    "Battle",
    "Combatant",
    "Practice",
    "Recruit",
    "Sparrer",
    "Step",
    "Thief",
    "new_replay_token",
]
