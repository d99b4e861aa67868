"""This module plays what heroes use between battles, and what the DM does to them (X6, X7).

Like the rest of this package, it runs inside a step (`quests.exploring.steps`), under the quest's lock.
"""

from collections.abc import Callable

import msgspec

from quests.camp.company import Company, audience_of, scene_of
from quests.models import Quest
from rules.camp import Outcome, Using
from rules.passages import Passage
from rules.refusal import Refusal
from tables import log
from tables.models import Seat

MAX_COMMAND = 2000  # characters


def company_of(quest: Quest, seat: Seat, traveller: str, *, to_change: bool = False) -> Company | None:
    """Returns the company that this hero or recruit is in, if it is this seat's to play."""
    for room in quest.rooms.filter(members__isnull=False).distinct():
        company = Company(room, to_change=to_change)
        if leader := company.leaders.get(traveller):
            return company if seat.is_dm or leader.owner_id == seat.user_id else None
    return None


def use(quest: Quest, seat: Seat, command: str) -> None:
    try:
        using = msgspec.json.decode(command[:MAX_COMMAND], type=Using)
    except (msgspec.DecodeError, UnicodeError):
        raise Refusal("That is not something to use.") from None
    if not (company := company_of(quest, seat, using.by, to_change=True)):
        raise Refusal("That is not yours to play.")
    outcome = company.rules.use(company.travellers, using, company.dice)
    if (player := company.leaders[using.by].owner) != seat.user:
        aside = [Passage(f"The DM plays for {player}.", "quiet")]
        log.tell(quest.table, aside, aside, audience=audience_of(company.room))
    company.record(outcome, seat.user)


def apply_dm_effect(quest: Quest, seat: Seat, what: Callable[[Company], Outcome]) -> None:
    company = Company(scene_of(quest), to_change=True)
    company.record(what(company), seat.user)
