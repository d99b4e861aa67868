from combat.tools import zurpg
from combat.tools.base import HandOver, Latecomer, StandingAnswers, Tool

_SHARED: list[type[Tool]] = [HandOver, Latecomer, StandingAnswers]
_OWN = {"zurpg": zurpg.TOOLS}


def tools_of(game: str) -> dict[str, type[Tool]]:
    return {tool.name: tool for tool in _OWN[game] + _SHARED}
