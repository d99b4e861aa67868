"""This module registers what this app's pickers choose from."""

from characters.models import Character
from compendium.per_game import Pickable
from compendium.pickers import PICKABLE
from quests.models import Quest

PICKABLE["outcomes"] = Pickable(lambda game, user: Quest.objects.chronicled())
PICKABLE["characters"] = Pickable(
    lambda game, user: Character.objects.filter(retired=False).select_related("owner"),
    label=lambda character: f"{character} ({character.owner})",
)
