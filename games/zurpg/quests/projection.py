"""Adds ZURPG's part to the table between battles: a hero's `$power` and its like."""

from combat.entrants import fighter_id
from quests.camp.projection import CampProjection
from rules.sums import Sum
from rules.zurpg.exploring.room import room_for_reading
from rules.zurpg.projection.view import pools_of
from tables.models import Seat


class ZurpgCampProjection(CampProjection):
    def pools(self, seat: Seat) -> dict[str, Sum]:
        if not (member := self.member_at(seat)):
            return {}
        battle = room_for_reading(self.groups[member.room_id].company.travellers).battle
        return pools_of(battle, battle.fighters[fighter_id(member.character_id)])
