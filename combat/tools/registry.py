from combat.tools import skirmish, zurpg
from combat.tools.base import End, HandOver, Latecomer, Place, Side, StandingAnswers, Tool

_SHARED: list[type[Tool]] = [Place, Side, HandOver, Latecomer, StandingAnswers, End]
_OWN = {"zurpg": zurpg.TOOLS, "skirmish": skirmish.TOOLS}


def tools_of(game: str) -> dict[str, type[Tool]]:
    return {tool.name: tool for tool in _OWN[game] + _SHARED}
