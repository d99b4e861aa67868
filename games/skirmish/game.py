"""Joins Skirmish's rules and its part for each app into one package."""

from games.package import GamePackage
from games.skirmish.battles.part import SkirmishBattles
from games.skirmish.characters.part import SkirmishCharacters
from games.skirmish.compendium.part import SkirmishCompendium
from games.skirmish.quests.part import SkirmishQuests
from rules.skirmish.game import Skirmish

GAME = GamePackage(Skirmish(), SkirmishCharacters(), SkirmishCompendium(), SkirmishBattles(), SkirmishQuests())
