"""Supplies what sheets, the builder and the approval desk need from Skirmish."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from django.http import HttpRequest, HttpResponse

from accounts.models import User
from characters.approvals.history import history_of
from characters.approvals.workshop import workshop_page
from characters.models import Character, Currency, Possession, Proposal, ProposalKind, Status, Version
from characters.per_game import GameApprovals, GameCharacters, TypedWords
from compendium.models import Entry
from games.skirmish.characters import approving, building, pages, readiness, sheets
from games.skirmish.compendium.writing import amended
from rules.skirmish.content.entries import Hero, Trait, Weakness
from rules.skirmish.sheets.sheet import Sheet
from rules.sums import Budget


class SkirmishApprovals(GameApprovals):
    """Handles Skirmish's requests at the approval desk.

    Each Trait and Weakness that is chosen is a request, whose slot is its possession's id (S4, S6).
    """

    names = ("Traits", "Weaknesses")
    secret_kinds = (ProposalKind.WEAKNESS,)
    approves_from_the_list = True

    def approve(self, character: Character, version: Version) -> list[str]:
        return approving.grant(character, version)

    def workshop(self, request: HttpRequest, proposal: Proposal) -> HttpResponse:
        return workshop_page(request, proposal, history_of(proposal))

    def waiting_possession(self, character: Character, proposal: Proposal) -> Possession | None:
        return approving.asked_by(character, proposal)

    def as_it_stands(self, version: Version) -> Any:
        """Returns what was asked for as it now reads, since an approved Trait follows the compendium's edits."""
        proposal = version.proposal
        if version.status == Status.APPROVED and (held := approving.asked_by(proposal.character, proposal)):
            return sheets.asked_for(held)
        return version.content

    def decline(self, character: Character, version: Version) -> list[str]:
        return approving.drop(character, version)

    def can_be_amended(self, character: Character, proposal: Proposal) -> bool:
        return approving.asked_by(character, proposal) is not None

    def editor_options(self, proposal: Proposal) -> dict[str, Any]:
        return {"hidden": ("key", "trait")}

    def checked_offer(
        self, dm: User, character: Character, answering: Version, thing: Trait | Weakness
    ) -> Trait | Weakness:
        thing = amended(thing, dm, answering.content)
        approving.refuse_if_it_cannot_replace(character, answering.proposal, thing)
        return thing

    def accept_offer(self, character: Character, version: Version) -> list[str]:
        return approving.install(character, version)

    def turn_down_offer(self, character: Character, version: Version) -> list[str]:
        return approving.ask_again(character, version.proposal)


class SkirmishCharacters(GameCharacters):
    currencies = (Currency.ADVANCEMENT_POINTS,)
    tagline = "The second game, played on a grid"
    builder = staticmethod(pages.build)
    approvals = SkirmishApprovals()
    typed_in_battles = (TypedWords("flavor", "text"), TypedWords("trigger", "words", is_carried_on=True))

    def sheet(self, character: Character, possessions: Iterable[Possession]) -> Sheet:
        return sheets.sheet_with(character, possessions)

    def trial_sheet(self, character: Character, possessions: Iterable[Possession]) -> Sheet:
        """Returns the sheet for a trial. Traits that wait for a DM count: a new character has no other attacks."""
        copies = [copy(each) for each in possessions]
        for each in copies:
            if each.entry.kind == "trait":
                each.pending = False
        return sheets.sheet_with(character, copies)

    def budget(self, character: Character) -> Budget:
        return sheets.budget_of(character)

    def why_not_set_out(self, character: Character) -> str | None:
        if any(weakness.pending for weakness in character.held("weakness")):
            return f"{character} cannot set out until a DM has answered at the approval desk."
        return readiness.overspent(character)

    def warning(self, character: Character) -> str | None:
        return readiness.unarmed(character)

    def is_learnt(self, entry: Entry) -> bool:
        return entry.kind != "item"

    def is_of_the_build(self, possession: Possession) -> bool:
        return possession.entry.kind in ("trait", "weakness")

    def adopt(self, owner: User, hero: Entry) -> Character:
        return building.adopt(owner, hero.read(Hero))

    def retired_from(self, hero: Entry) -> list[Entry]:
        return building.retired_from(hero.read(Hero))

    def sheet_context(self, character: Character, reader: User) -> dict[str, object]:
        return pages.sheet_context(character, reader)
