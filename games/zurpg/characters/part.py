"""Supplies what sheets, the builder and the approval desk need from ZURPG."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse

from accounts.models import User
from characters.models import Character, Currency, Possession, Proposal, ProposalKind, Version
from characters.per_game import GameApprovals, GameCharacters
from compendium.models import Entry
from games.zurpg.characters import building, designs, sheet_page, sheet_views, sheets, shop
from games.zurpg.characters.builder import build
from games.zurpg.characters.workshop import show_workshop
from games.zurpg.imports import exporting
from rules.game import Json
from rules.sums import Budget
from rules.zurpg.content import entries
from rules.zurpg.language.terms import ITEM_KINDS
from rules.zurpg.sheets.sheet import Sheet


class ZurpgApprovals(GameApprovals):
    """Handles the personal item and the Signature Skills that a player designs or wishes for (C11)."""

    names = ("personal items", "Signature Skills")
    numbered_kinds = (ProposalKind.SIGNATURE,)

    def approve(self, character: Character, version: Version) -> list[str]:
        return designs.put_in_play(character, version)

    def workshop(self, request: HttpRequest, proposal: Proposal) -> HttpResponse:
        return show_workshop(request, proposal)

    def slots(self, character: Character) -> list[Proposal]:
        return designs.slots_of(character)

    def fits(self, proposal: Proposal, thing: entries.Entry) -> bool:
        return (
            thing.kind in designs.KINDS_OF[ProposalKind(proposal.kind)]
            and thing.price is None
            and not thing.points
        )

    def editor_options(self, proposal: Proposal) -> dict[str, Any]:
        return {"hidden": ("price", "points"), "kinds": designs.KINDS_OF[ProposalKind(proposal.kind)]}

    def checked_offer(
        self, dm: User, character: Character, answering: Version, thing: entries.Entry
    ) -> entries.Entry:
        designs.refuse_if_it_does_nothing(thing)
        return thing


class ZurpgCharacters(GameCharacters):
    currencies = (
        Currency.RUPEES,
        Currency.HEART_CONTAINERS,
        Currency.STAT_POINTS,
        Currency.REROLL_POINTS,
        Currency.SIGNATURE_SKILLS,
        Currency.EXPERIENCE,
    )
    has_races = True
    more_ways_to_make = {"import_character": "Import from the forum"}
    builder = staticmethod(build)
    approvals = ZurpgApprovals()

    def sheet(self, character: Character, possessions: Iterable[Possession]) -> Sheet:
        return sheets.sheet_with(character, possessions)

    def calling(self, character: Character) -> str:
        return str(character.race or "No race yet")

    def budget(self, character: Character) -> Budget:
        return sheets.budget_of(character)

    def pin_condition(self, character: Character) -> None:
        """Saves the current Hearts and Magic, so that new gear or points move the maximum and never heal (B3)."""
        character.condition = sheets.sheet_of(character).condition(character.condition)
        character.save(update_fields=["condition"])

    def why_not_take_back(self, character: Character, currency: Currency) -> str | None:
        if reason := super().why_not_take_back(character, currency):
            return reason
        if (
            currency == Currency.SIGNATURE_SKILLS
            and len(designs.signatures_in_use(character)) > character.signature_skills + 1
        ):
            return (
                f"{character} has already learnt or asked for that Signature Skill. "
                "Take the skill back first, or answer the request."
            )
        return None

    def is_learnt(self, entry: Entry) -> bool:
        return entry.kind not in ITEM_KINDS

    def is_of_the_build(self, possession: Possession) -> bool:
        return bool(possession.entry.points)

    def why_not_drop(self, possession: Possession) -> str | None:
        return None if shop.sell_value_of(possession) is None else f"{possession} has a price, so sell it instead."

    def change_gear(self, request: HttpRequest, character: Character) -> HttpResponse:
        return sheet_views.change_gear(request, character)

    def adopt(self, owner: User, hero: Entry) -> Character:
        return building.adopt(owner, hero.read(entries.Hero))

    def retired_from(self, hero: Entry) -> list[Entry]:
        return building.retired_from(hero.read(entries.Hero))

    def sheet_context(self, character: Character, reader: User) -> dict[str, object]:
        return sheet_page.sheet_context(character)

    def imported_ledger(self, character: Character) -> Sequence[object]:
        return exporting.imported_ledger(character)

    def for_its_player(self, character: Character, row: Json) -> Json:
        return exporting.account_row(character, row)

    def as_file(self, character: Character, portrait: bytes) -> str:
        return exporting.as_json(character, portrait=portrait)
