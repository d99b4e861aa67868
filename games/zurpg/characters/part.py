"""What ZURPG supplies for sheets, the builder and the approval desk."""

from collections.abc import Iterable

from characters.models import Character, Currency, Possession
from characters.per_game import GameCharacters
from games.zurpg.characters import sheets
from rules.zurpg.sheets.sheet import Sheet


class ZurpgCharacters(GameCharacters):
    currencies = (
        Currency.RUPEES,
        Currency.HEART_CONTAINERS,
        Currency.STAT_POINTS,
        Currency.REROLL_POINTS,
        Currency.SIGNATURE_SKILLS,
        Currency.EXPERIENCE,
    )

    def sheet(self, character: Character, possessions: Iterable[Possession]) -> Sheet:
        return sheets.sheet_with(character, possessions)

    def calling(self, character: Character) -> str:
        return str(character.race or "No race yet")

    def points_left(self, character: Character) -> int:
        return sheets.budget_of(character).left

    def pin_condition(self, character: Character) -> None:
        """A change of gear or points moves the maximum, and never heals (B3)."""
        character.condition = sheets.sheet_of(character).condition(character.condition)
        character.save(update_fields=["condition"])
