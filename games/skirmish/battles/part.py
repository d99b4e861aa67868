"""Supplies what battles, practice and the test bench need from Skirmish."""

from django import forms
from django.db.models import QuerySet

from accounts.models import User
from combat.per_game import GameBattles
from compendium.models import Entry
from compendium.pickers import PickOne, Shelf
from games.skirmish.battles.openings import SkirmishStartForm
from games.skirmish.battles.tools import TOOLS
from rules.skirmish.game import Skirmish


class SkirmishBattles(GameBattles):
    start_form = SkirmishStartForm
    tools = TOOLS
    stage_has_controls = True
    best_rival = "the best other Trait"

    def practice_fields(self, user: User) -> dict[str, forms.Field]:
        maps = Shelf("published-maps", user, Skirmish.key)
        return {"map": PickOne(maps, required=False, empty_label="Open ground")}

    def rivals(self, kind: str, asked_as: str) -> QuerySet[Entry]:
        return Entry.objects.offered(Skirmish.key).filter(kind=kind)
