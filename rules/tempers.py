"""Names the tempers by which every game's autopilot plays an enemy."""

from typing import Literal

Temper = Literal["", "brute", "coward", "healer", "guardian"]  # with none, it plays to win
