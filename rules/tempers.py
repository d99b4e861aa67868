"""Names the tempers by which every game's autopilot plays an enemy."""

from typing import Literal

Temper = Literal["", "brute", "coward", "healer", "guardian"]  # with none, it plays to win

MEANINGS: dict[Temper, str] = {
    "brute": "hits as hard as it can, whatever the risk",
    "coward": "picks on the weak, and runs when badly hurt",
    "healer": "tends its allies before it fights",
    "guardian": "puts itself between its allies and harm",
}
