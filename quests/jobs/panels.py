"""These panels hold what a job's run adds to a quest's table, and this module works them out for each seat."""

from functools import cached_property
from typing import ClassVar

from msgspec import Struct, convert

from quests.camp.panels import OfferedCheck
from quests.camp.projection import CampProjection
from quests.exploring.deeds import Deed
from quests.models import Clear, Quest, Status
from rules.looks import Look
from rules.words import counted
from tables.models import Seat
from ui.panels import Panel


class Pointing(Struct, frozen=True):
    member: int
    hero: str
    look: Look
    label: str


class Lead(Panel, frozen=True):
    """Shows what waits on someone else in the party, and the endings, above a player's own buttons."""

    template: ClassVar[str] = "quests/run/lead.html"

    quest_id: int
    leader: str  # their hero; blank for the leader's own seat
    pointings: list[Pointing]
    checks: list[OfferedCheck]  # that others must roll before anyone goes on
    endings: list[str]

    def as_text(self) -> str:
        rows = [f"{each.hero} {each.label}" for each in self.pointings]
        return "\n".join([*rows, *(f"Waiting for {each.hero} to roll." for each in self.checks)])


class RunHeading(Panel, frozen=True):
    """Shows the purse, and leads to the party's own affairs. It stands in the masthead, to spare a phone a row."""

    template: ClassVar[str] = "quests/run/heading.html"

    quest: Quest
    rupees: int
    is_calling: bool
    has_a_dm: bool

    def as_text(self) -> str:
        return f"In the purse: {counted(self.rupees, 'Rupee')}" if self.rupees else ""


class Homecoming(Panel, frozen=True):
    """Shows how a run ended, and what each hero has earned."""

    template: ClassVar[str] = "quests/run/homecoming.html"

    quest: Quest
    ending: str  # blank if it was given up
    clears: list[Clear]
    own: Clear | None

    def as_text(self) -> str:
        return "\n".join([self.ending or "The job was given up.", *(each.earned for each in self.clears)])


class RunProjection:
    def __init__(self, quest: Quest, camp: CampProjection) -> None:
        self.quest, self.camp = quest, camp

    @cached_property
    def _clears(self) -> list[Clear]:
        return list(self.quest.run.clears.select_related("character"))

    def homecoming(self, seat: Seat) -> Homecoming:
        own = next((each for each in self._clears if each.player_id == seat.user_id), None)
        ending = self.quest.run.ending if self.quest.status == Status.FINISHED else ""
        return Homecoming(self.quest, ending, self._clears, own)

    def lead(self, seat: Seat) -> Lead:
        run, camp = self.quest.run, self.camp
        heroes = {hero.pk: hero for group in camp.groups.values() for hero in group.company.heroes}
        others = [member for member in camp.members if member.player_id != seat.user_id]
        pointings = [
            Pointing(each.pk, hero.name, hero.look, convert(each.proposal, Deed).label)
            for each in others
            if each.proposal and self.quest.runs_itself and (hero := heroes[each.character_id])
        ]
        sprung = [
            each for each in camp.waiting if each.member in others and each.thing in camp.play.progress.sprung
        ]
        return Lead(
            self.quest.pk,
            next((heroes[each.character_id].name for each in others if each.player_id == run.leader_id), ""),
            pointings,
            [camp.offer(each, for_dm=False) for each in sprung],
            [thing.ends for thing in camp.play.endings()],
        )

    @cached_property
    def heading(self) -> RunHeading:
        run = self.quest.run
        return RunHeading(self.quest, run.rupees, run.called_at is not None, self.quest.table.has_a_dm)
