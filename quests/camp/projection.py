"""Works out what each seat may see of the table between battles."""

from functools import cached_property

from django.db.models import Q

from combat.per_game import GAME_BATTLES
from quests.camp import panels
from quests.camp.company import Company
from quests.models import Member, Prepared, Quest, Room
from rules.game import Viewer
from rules.games import GAMES
from rules.sums import Sum
from tables.models import Seat
from ui.panels import Panel


def at_hand(quest: Quest) -> list[Prepared]:
    """Returns the prepared steps whose notes the DM needs now: the scene's place, and whatever was used last."""
    place = quest.rooms.filter(is_scene=True).values("prepared")
    last = quest.prepared.exclude(used_at=None).order_by("-used_at").values("pk")[:1]
    return list(quest.prepared.filter(Q(pk__in=place) | Q(pk__in=last)).exclude(notes="").order_by("used_at"))


class Group:
    """Works out what each seat may see of those who are in one room."""

    def __init__(self, room: Room) -> None:
        self.room, self.company = room, Company(room)
        # The quest's payout has handed out what lay here.
        self.loot = [] if room.quest.has_ended else list(room.loot.select_related("entry"))
        self.members = {member.character_id: member for member in room.members.all()}
        self._seen: dict[Viewer, panels.ShownRoom] = {}

    def seen_by(self, seat: Seat) -> panels.ShownRoom:
        """Returns the room as a seat sees it.

        That includes what only the DM or a hero's own player may know, such as that the hero is hiding.
        """
        own = frozenset(id for id, hero in self.company.leaders.items() if hero.owner_id == seat.user_id)
        if (viewer := Viewer(seat.is_dm, own, own=own)) not in self._seen:
            self._seen[viewer] = self._shown(viewer)
        return self._seen[viewer]

    def _shown(self, viewer: Viewer) -> panels.ShownRoom:
        room, seen = self.room, self.company.rules.look(self.company.travellers, viewer)
        leaders, recruits = self.company.leaders, {recruit.fighter: recruit for recruit in self.company.recruits}
        travellers = [
            panels.Traveller(each, leaders[each.id], recruits.get(each.id), self.members[leaders[each.id].pk].way)
            for _, fighters in seen.sides
            for each in fighters
        ]
        picture_line = room.shown_at if room.picture else None
        return panels.ShownRoom(
            room.pk,
            room.title,
            room.text,
            picture_line,
            room.scenery or room.quest.scenery,
            room.is_scene,
            seen,
            travellers,
            self.loot,
        )

    def own_hero(self, seat: Seat, member: Member) -> panels.OwnHero:
        company = self.company
        own = [each for each in self.seen_by(seat).travellers if each.hero.owner_id == seat.user_id]
        pressing = [aim for each in own for aim in company.rules.pressing(company.travellers, each.fighter.id)]
        return panels.OwnHero(own, pressing, self.loot, self.room.ways, member.way)


class CampProjection:
    """Builds each seat's panels for the table between battles, at one moment.

    A game may subclass it, for `pools` and `prompts`.
    """

    def __init__(self, quest: Quest, in_play: bool) -> None:
        self.quest, self.in_play = quest, in_play

    @cached_property
    def groups(self) -> dict[int, Group]:
        """Returns the group in each occupied room, by the room's id, with the scene first."""
        peopled = self.quest.rooms.filter(members__isnull=False).distinct().order_by("-is_scene", "id")
        return {room.pk: Group(room) for room in peopled}

    def member_at(self, seat: Seat) -> Member | None:
        members = (member for group in self.groups.values() for member in group.members.values())
        return next((member for member in members if member.character_id == seat.character_id), None)

    def pools(self, seat: Seat) -> dict[str, Sum]:
        """Returns the pools of d10s that this seat's hero can roll in the chat, by the word after the `$`."""
        return {}

    def prompts(self, seat: Seat) -> list[Panel]:
        """Returns the panels in which the game asks something of this seat. They stand above its other actions."""
        return []

    def _script(self, dm: Seat) -> panels.Script:
        prepared = self.quest.prepared.prefetch_related("parts__entry")
        heroes = next((group.company.heroes for group in self.groups.values()), [])
        return panels.Script(
            GAME_BATTLES[self.quest.game].start_form(None, self.quest.game, dm.user, heroes),
            heroes,
            to_come=[step for step in prepared if not (step.used_at or step.skipped)],
            used=[step for step in prepared if step.used_at or step.skipped],
            at_hand=at_hand(self.quest),
        )

    def stage(self, seat: Seat) -> list[Panel]:
        rooms = [group.seen_by(seat) for group in self.groups.values()]
        script = self._script(seat) if seat.is_dm and self.in_play else None
        return [panels.Camp(self.quest, rooms, seat.is_dm, self.in_play, script)]

    def actions(self, seat: Seat) -> list[Panel]:
        member, scene = self.member_at(seat), next(iter(self.groups.values()), None)
        if not self.in_play or not (member or seat.is_dm):
            return []
        rules = GAMES[self.quest.game].camp
        return [
            panels.CampActions(
                self.quest,
                seat.is_dm,
                prompts=self.prompts(seat),
                own=self.groups[member.room_id].own_hero(seat, member) if member else None,
                scene=panels.Scene(bool(scene.room.ways), not scene.company.living)
                if scene and seat.is_dm
                else None,
                way_back=rules.way_back,
                pools=rules.pools,
            )
        ]
