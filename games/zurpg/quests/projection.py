"""Adds ZURPG's parts to the table between battles: the checks that wait, and a hero's `$power` and its like."""

from functools import cached_property
from typing import ClassVar

from msgspec import Struct

from combat.entrants import fighter_id
from games.zurpg.quests.check_terms import check_of
from quests.camp.projection import CampProjection
from quests.models import AskedCheck, Member, Quest
from rules.odds import percent
from rules.sums import Sum
from rules.zurpg.battle.state import Fighter
from rules.zurpg.exploring import checks
from rules.zurpg.exploring.room import Room
from rules.zurpg.projection.view import pools_of
from tables.models import Seat
from ui.panels import Panel


class OfferedCheck(Struct, frozen=True):
    id: int
    hero: str
    words: str
    private: bool
    may_pass: bool
    why_not: str | None
    stat: str
    chance: str
    dice: int


class WaitingChecks(Panel, frozen=True):
    template: ClassVar[str] = "zurpg/quests/table/checks.html"

    quest: Quest
    for_dm: bool
    checks: list[OfferedCheck]


class ZurpgCampProjection(CampProjection):
    def __init__(self, quest: Quest, in_play: bool) -> None:
        super().__init__(quest, in_play)
        self._rooms: dict[int, Room] = {}

    def _room_and_hero(self, member: Member) -> tuple[Room, Fighter]:
        if member.room_id not in self._rooms:
            company = self.groups[member.room_id].company
            self._rooms[member.room_id] = Room(company.travellers, company.dice)
        room = self._rooms[member.room_id]
        return room, room.battle.fighters[fighter_id(member.character_id)]

    def pools(self, seat: Seat) -> dict[str, Sum]:
        if not (member := self.member_at(seat)):
            return {}
        room, hero = self._room_and_hero(member)
        return pools_of(room.battle, hero)

    @cached_property
    def _waiting(self) -> list[AskedCheck]:
        return list(AskedCheck.objects.filter(member__quest=self.quest, rolled=False).select_related("member"))

    def _offer(self, asked: AskedCheck, for_dm: bool) -> OfferedCheck:
        room, hero = self._room_and_hero(asked.member)
        check = check_of(asked)
        chance = checks.chance_of(room, hero, check)
        return OfferedCheck(
            id=asked.pk,
            hero=hero.name,
            words=check.in_words(for_dm),
            private=asked.private,
            may_pass=check.kind != "fall",
            why_not=checks.why_not_try(room, hero, check),
            stat="" if check.kind == "steal" else check.rolled,
            chance="" if chance is None else percent(chance),
            dice=checks.pool_for(room, hero, check).total,
        )

    def prompts(self, seat: Seat) -> list[Panel]:
        member = self.member_at(seat)
        offered = [self._offer(each, seat.is_dm) for each in self._waiting if seat.is_dm or each.member == member]
        return [WaitingChecks(self.quest, seat.is_dm, offered)] if offered else []
