"""This module lists a proposal's versions in order, and what one changes from another."""

from typing import Any

from characters.models import Proposal, Status, Version
from rules.games import game_of


def history_of(proposal: Proposal) -> list[Version]:
    """Returns the proposal's versions, oldest first."""
    if not proposal.pk:
        return []
    return list(
        proposal.versions.select_related("author", "decided_by").prefetch_related("comments__author").reverse()
    )


def comparison(version: Version, versions: list[Version]) -> dict[str, Any]:
    """Compares a version with the one that it would replace in play, or else with the last that has rules."""
    earlier = [each for each in versions if each.number < version.number and not each.wish]
    approved = [each for each in earlier if each.status == Status.APPROVED]
    if version.wish or not earlier:
        return {}
    previous = (approved or earlier)[-1]
    is_replaced = any(each.status == Status.APPROVED and each.number >= version.number for each in versions)
    is_in_play = bool(approved) and not is_replaced
    before = version.proposal.part.as_it_stands(previous) if is_in_play else previous.content
    changes = game_of(before).content.changes_between(before, version.content)
    return {"previous": previous, "is_in_play": is_in_play, "changes": changes}
