from games.skirmish.quests import tools as skirmish
from games.zurpg.quests import tools as zurpg
from quests.camp.tools.base import Find, Move, Recruit, Respawn, Split, Tool
from rules.skirmish import SKIRMISH
from rules.zurpg import ZURPG

_SHARED: list[type[Tool]] = [Move, Find, Split, Recruit, Respawn]
_OWN: dict[str, list[type[Tool]]] = {
    ZURPG: [zurpg.Ask, zurpg.Befall, zurpg.Theft, zurpg.GiveBack],
    SKIRMISH: [skirmish.Befall],
}
TOOLS = {game: {tool.name: tool for tool in own + _SHARED} for game, own in _OWN.items()}
