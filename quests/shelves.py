"""This module registers what this app's pickers choose from."""

from adventures.models import Adventure
from characters.models import Character
from compendium.per_game import Pickable
from compendium.pickers import PICKABLE
from quests.models import Quest

PICKABLE["outcomes"] = Pickable(lambda game, user: Quest.objects.chronicled())
PICKABLE["adventures"] = Pickable(
    lambda game, user: (
        Adventure.objects.readable_by(user)
        .in_the_library()
        .filter(game=game)
        .only("title", "folded_name")
        .order_by("-changed_at")
    )
)
PICKABLE["characters"] = Pickable(
    lambda game, user: Character.objects.filter(retired=False).select_related("owner"),
    label=lambda character: f"{character} ({character.owner})",
)
