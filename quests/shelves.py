"""What this app's pickers choose from."""

from compendium.pickers import PICKABLE
from quests.models import Quest

PICKABLE["outcomes"] = lambda game, user: Quest.objects.chronicled()
