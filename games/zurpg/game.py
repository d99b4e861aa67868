"""Joins ZURPG's rules and its part for each app into one package."""

from games.package import GamePackage
from games.zurpg.battles.part import ZurpgBattles
from games.zurpg.characters.part import ZurpgCharacters
from games.zurpg.compendium.part import ZurpgCompendium
from games.zurpg.quests.part import ZurpgQuests
from rules.zurpg.game import Zurpg

GAME = GamePackage(Zurpg(), ZurpgCharacters(), ZurpgCompendium(), ZurpgBattles(), ZurpgQuests())
