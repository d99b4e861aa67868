"""What Skirmish supplies for sheets, the builder and the approval desk."""

from collections.abc import Iterable
from copy import copy

from characters.models import Character, Currency, Possession, Proposal
from characters.per_game import GameApprovals, GameCharacters
from games.skirmish.characters import approving, readiness, sheets
from rules.skirmish.sheets.sheet import Sheet


class SkirmishApprovals(GameApprovals):
    def waiting_possession(self, character: Character, proposal: Proposal) -> Possession | None:
        return approving.asked_by(character, proposal)


class SkirmishCharacters(GameCharacters):
    currencies = (Currency.ADVANCEMENT_POINTS,)
    approvals = SkirmishApprovals()

    def sheet(self, character: Character, possessions: Iterable[Possession]) -> Sheet:
        return sheets.sheet_with(character, possessions)

    def trial_sheet(self, character: Character, possessions: Iterable[Possession]) -> Sheet:
        """Traits that wait for a DM count: a new character has no other attacks."""
        copies = [copy(each) for each in possessions]
        for each in copies:
            if each.entry.kind == "trait":
                each.pending = False
        return sheets.sheet_with(character, copies)

    def points_left(self, character: Character) -> int:
        return sheets.budget_of(character).left

    def why_not_set_out(self, character: Character) -> str | None:
        if any(weakness.pending for weakness in character.held("weakness")):
            return f"{character} cannot set out until a DM has answered at the approval desk."
        return readiness.overspent(character)

    def warning(self, character: Character) -> str | None:
        return readiness.unarmed(character)
