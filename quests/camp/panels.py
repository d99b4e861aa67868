"""The table's page between battles."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Q, QuerySet
from django.template.loader import render_to_string

from characters.models import Character
from combat.entrants import fighter_id
from combat.forms import StartForm
from combat.models import Recruit
from common.compiled import Compiled
from quests.camp.company import Company
from quests.models import AskedCheck, Member, Prepared, Quest, Room
from rules.game import Viewer
from rules.odds import percent
from rules.sums import Sum
from rules.zurpg import view
from rules.zurpg.exploring import checks
from rules.zurpg.exploring import room as exploring
from tables.models import Seat


@dataclass
class Traveller:
    fighter: Any  # as the game shows it
    hero: Character
    recruit: Recruit | None
    way: str


class Group:
    """One room's part of the page."""

    def __init__(self, room: Room) -> None:
        self.room, self.company = room, Company(room)
        self.view = self.company.rules.look(self.company.travellers, Viewer())
        # The quest's payout has handed out what lay here.
        self.loot = [] if room.quest.has_ended else list(room.loot.select_related("entry"))
        self.members = {member.character_id: member for member in room.members.all()}

    def as_seen_by(self, seat: Seat) -> "Group":
        """With what only the DM or a hero's own player may know, such as that the hero is hiding."""
        own = frozenset(id for id, hero in self.company.leaders.items() if hero.owner_id == seat.user_id)
        if not (own or seat.is_dm):
            return self
        seen = copy(self)
        seen.view = self.company.rules.look(self.company.travellers, Viewer(seat.is_dm, own, own=own))
        return seen

    @property
    def travellers(self) -> list[Traveller]:
        leaders, recruits = self.company.leaders, {recruit.fighter: recruit for recruit in self.company.recruits}
        return [
            Traveller(each, leaders[each.id], recruits.get(each.id), self.members[leaders[each.id].pk].way)
            for _, fighters in self.view.sides
            for each in fighters
        ]

    @cached_property
    def _explored(self) -> exploring.Room:
        """For checks and stat rolls, which only ZURPG has."""
        return exploring.Room(self.company.travellers, self.company.dice)

    def pools(self, member: Member) -> dict[str, Sum]:
        hero = self._explored.battle.fighters[fighter_id(member.character_id)]
        return view.pools_of(self._explored.battle, hero)

    def offer(self, asked: AskedCheck, for_dm: bool) -> dict[str, Any]:
        hero, check = self._explored.battle.fighters[fighter_id(asked.member.character_id)], asked.content
        return {
            "id": asked.pk,
            "hero": hero.name,
            "words": check.in_words(for_dm),
            "private": asked.private,
            "may_pass": check.kind != "fall",
            "why_not": checks.why_not_try(self._explored, hero, check),
            "stat": "" if check.kind == "steal" else check.rolled,
            "chance": "" if (chance := checks.chance_of(self._explored, hero, check)) is None else percent(chance),
            "dice": checks.pool_for(self._explored, hero, check).total,
        }


@Compiled
def at_hand(quest_id: int) -> QuerySet[Prepared]:
    """The steps whose notes the DM needs now: the scene's place, and whatever has been used last."""
    prepared = Prepared.objects.filter(quest=quest_id)
    place = Room.objects.filter(quest=quest_id, is_scene=True).values("prepared")
    last = prepared.exclude(used_at=None).order_by("-used_at").values("pk")[:1]
    return prepared.filter(Q(pk__in=place) | Q(pk__in=last)).exclude(notes="").order_by("used_at")


class CampPanels:
    def __init__(self, quest: Quest, in_play: bool) -> None:
        self.quest, self.in_play = quest, in_play
        self._stages: dict[int | None, str] = {}  # by seat, or by None for all who see the same

    @cached_property
    def groups(self) -> dict[int, Group]:
        peopled = self.quest.rooms.filter(members__isnull=False).distinct().order_by("-is_scene", "id")
        return {room.pk: Group(room) for room in peopled}

    @cached_property
    def waiting(self) -> list[AskedCheck]:
        return list(AskedCheck.objects.filter(member__quest=self.quest, rolled=False).select_related("member"))

    def _place_of(self, seat: Seat) -> tuple[Group, Member] | tuple[None, None]:
        for group in self.groups.values():
            if member := group.members.get(seat.character_id or 0):
                return group, member
        return None, None

    def pools(self, seat: Seat) -> dict[str, Sum]:
        group, member = self._place_of(seat)
        return group.pools(member) if group and member and not self.quest.is_skirmish else {}

    def stage(self, seat: Seat) -> str:
        groups = [group.as_seen_by(seat) for group in self.groups.values()]
        knows_more = seat.is_dm or [each.view for each in groups] != [each.view for each in self.groups.values()]
        if (whose := seat.pk if knows_more else None) not in self._stages:
            context = {"quest": self.quest, "groups": groups, "for_dm": seat.is_dm, "in_play": self.in_play}
            if seat.is_dm and self.in_play:
                prepared = self.quest.prepared.prefetch_related("parts__entry")
                context |= {
                    "form": StartForm(
                        None, self.quest.game, seat.user, groups[0].company.heroes if groups else []
                    ),
                    "to_come": [step for step in prepared if not (step.used_at or step.skipped)],
                    "used": [step for step in prepared if step.used_at or step.skipped],
                    "at_hand": at_hand(self.quest.pk),
                }
            self._stages[whose] = render_to_string("quests/table/camp.html", context)
        return self._stages[whose]

    def actions(self, seat: Seat) -> str:
        group, member = self._place_of(seat)
        if not self.in_play or not (member or seat.is_dm):
            return ""
        own = [each for each in group.travellers if each.hero.owner_id == seat.user_id] if group else []
        here = group and group.company
        context = {
            "quest": self.quest,
            "for_dm": seat.is_dm,
            "pressing": [aim for each in own for aim in here.rules.pressing(here.travellers, each.fighter.id)]
            if here
            else (),
            "scene": next(iter(self.groups.values()), None),
            "group": group,
            "member": member,
            "own": own,
            "checks": [
                self.groups[asked.member.room_id].offer(asked, seat.is_dm)
                for asked in self.waiting
                if seat.is_dm or asked.member == member
            ],
        }
        return render_to_string("quests/table/actions.html", context)
