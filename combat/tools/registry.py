from combat.tools.base import End, HandOver, Latecomer, Place, Side, StandingAnswers, Tool
from games.skirmish.battles import tools as skirmish
from games.zurpg.battles import tools as zurpg

_SHARED: list[type[Tool]] = [Place, Side, HandOver, Latecomer, StandingAnswers, End]
_OWN = {"zurpg": zurpg.TOOLS, "skirmish": skirmish.TOOLS}


def tools_of(game: str) -> dict[str, type[Tool]]:
    return {tool.name: tool for tool in _OWN[game] + _SHARED}
