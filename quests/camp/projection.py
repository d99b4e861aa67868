"""Works out what each seat may see of the table between battles."""

from collections import defaultdict
from functools import cached_property

from django.urls import reverse
from msgspec import convert

from characters.models import Character
from combat.entrants import fighter_id
from quests.camp import panels
from quests.camp.company import Company
from quests.exploring.deeds import Deed, is_unavoidable
from quests.exploring.expedition import FIRST_ROOM, ambush_in, known_rooms, play_of
from quests.exploring.offers import offers_for, offers_for_dm
from quests.models import AskedCheck, Member, Quest, Room
from rules.adventures import model
from rules.adventures.chart import Chart, chart
from rules.adventures.looks import Standing, on_stage, token_look
from rules.adventures.play import Play, is_right
from rules.game import Viewer
from rules.games import GAMES
from rules.odds import percent
from rules.sums import Sum
from tables.models import Seat
from ui.panels import Panel
from ui.versions import version_of

MOST_FOES_SHOWN = 4  # of a battle that waits for a tap


class Group:
    """Works out what each seat may see of those who are in one room."""

    def __init__(self, room: Room, members: list[Member], play: Play) -> None:
        heroes = Character.objects.filter(memberships__in=members).order_by("memberships__id").with_sheets()
        self.room, self.play, self.company = room, play, Company(room, list(heroes))
        # The quest's payout has handed out what lay here.
        self.loot = [] if room.quest.has_ended else list(room.loot.select_related("entry"))
        self.members = {member.character_id: member for member in members}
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
        is_told = viewer.dm or room.quest.has_begun
        content = room.content if is_told else model.Room("")
        return panels.ShownRoom(
            room.pk,
            "" if content.name == FIRST_ROOM else content.name,
            content.text,
            [each.hint for each in self.play.secrets(room.key)] if is_told else [],
            content.picture
            and reverse("room_picture", args=[room.quest_id, room.pk], query={"v": version_of(content.picture)}),
            room.scenery if is_told else room.quest.scenery,
            room.is_scene or not viewer.dm,
            seen,
            travellers,
            self.loot,
            *(self._on_stage if is_told else ([], [])),
        )

    @cached_property
    def _on_stage(self) -> tuple[list[Standing], list[Standing]]:
        room = self.room
        if (ambush := ambush_in(room.quest, self.play, room.key)) and ambush.battle:
            entries = room.quest.adventure.entries
            foes = [entries[key] for key, count in ambush.battle.foes.items() for _ in range(count)]
            return [Standing(foe.name, foe.look, ambush.id) for foe in foes[:MOST_FOES_SHOWN]], []
        return on_stage(self.play, room.key, room.speaker)

    @cached_property
    def known(self) -> dict[str, int]:
        """Returns the rooms that this group knows. Its heroes all know the same."""
        return known_rooms(self.room.quest, next(iter(self.members.values())))

    @cached_property
    def chart(self) -> Chart:
        refs = {
            key: str(self.known[key]) for key in self.play.walkable(self.room.key, self.known) if key in self.known
        }
        names = self.room.quest.adventure.describer.names
        return chart(self.play, names, seen=self.known, here=[self.room.key], refs=refs)

    def own_hero(self, seat: Seat, member: Member) -> panels.OwnHero:
        room, company = self.room, self.company
        own = [each for each in self.seen_by(seat).travellers if each.hero.owner_id == seat.user_id]
        pressing = [aim for each in own for aim in company.rules.pressing(company.travellers, each.fighter.id)]
        is_up = any(hero.pk == member.character_id for hero in company.living)
        offers = offers_for(self.play, company, member, self.known) if is_up else None
        proposed = convert(member.proposal, Deed) if member.proposal else None
        return panels.OwnHero(room.pk, own, pressing, self.loot, list(room.ways), member.way, offers, proposed)


class CampProjection:
    """Builds each seat's panels for the table between battles, at one moment.

    A game may subclass it, for `pools`.
    """

    def __init__(self, quest: Quest, in_play: bool) -> None:
        self.quest, self.in_play = quest, in_play

    @cached_property
    def play(self) -> Play:
        return play_of(self.quest)

    @cached_property
    def groups(self) -> dict[int, Group]:
        """Returns the group in each occupied room, by the room's id, with the scene first.

        No lock is held, so it reads only once who is where. Heroes may move meanwhile.
        """
        members: dict[int, list[Member]] = defaultdict(list)
        for member in self.quest.members.all():
            members[member.room_id].append(member)
        peopled = self.quest.rooms.filter(pk__in=members).order_by("-is_scene", "id")
        return {room.pk: Group(room, members[room.pk], self.play) for room in peopled}

    @cached_property
    def members(self) -> list[Member]:
        return [member for group in self.groups.values() for member in group.members.values()]

    def member_at(self, seat: Seat) -> Member | None:
        return next((member for member in self.members if member.character_id == seat.character_id), None)

    def _groups_seen_by(self, seat: Seat) -> list[Group]:
        """Returns every group for the DM, their own for a player, and the scene's for a spectator."""
        if seat.is_dm:
            return list(self.groups.values())
        member = self.member_at(seat)
        return [self.groups[member.room_id]] if member else list(self.groups.values())[:1]

    def pools(self, seat: Seat) -> dict[str, Sum]:
        """Returns the pools of d10s that this seat's hero can roll in the chat, by the word after the `$`."""
        return {}

    def tokens(self, for_dm: bool) -> list[panels.HeldToken]:
        """Returns the tokens that a seat may know of, which for the DM includes those that the party lacks."""
        adventure, held = self.play.adventure, self.play.holds
        return [
            panels.HeldToken(
                key if for_dm else "",
                adventure.token_name(key),
                held(key),
                token_look(token) if token.name else None,
            )
            for key, token in adventure.tokens.items()
            if for_dm or (token.name and held(key))
        ]

    def map(self, seat: Seat) -> panels.ShownMap | None:
        groups = self._groups_seen_by(seat)
        if not seat.is_dm:
            is_still = not (self.in_play and self.member_at(seat))
            return panels.ShownMap(groups[0].chart, is_still) if groups and self.quest.has_begun else None
        here, seen = [group.room.key for group in groups], known_rooms(self.quest, None)
        near = {*here[:1], *(self.play.walkable(here[0], seen) if here else ())}
        names, jumps = self.quest.adventure.describer.names, self.play.adventure.rooms.keys() - near
        charted = chart(self.play, names, seen=seen, here=here, jumps=jumps)
        return panels.ShownMap(charted, is_still=not (self.in_play and groups))

    def _endings(self, seat: Seat, groups: list[Group]) -> list[str]:
        """Returns the endings on offer. One group of a split party does not learn of another's."""
        endings, rooms = self.play.endings(), self.play.adventure.rooms
        if endings and groups and not seat.is_dm:
            endings = [thing for thing in endings if any(thing in rooms[key].things for key in groups[0].known)]
        return [thing.ends for thing in endings]

    def _script(self, scene: Group) -> panels.Script:
        room, (doors, things) = scene.room, offers_for_dm(self.play, scene.company)
        over = {thing.id for thing in room.content.things if self.play.is_over(thing)}
        past = [each for each in things if each.id in over or each.is_set_aside]
        to_come = [each for each in things if each not in past]
        return panels.Script(scene.company.heroes, room.key, room.content.notes, doors, to_come, past)

    def stage(self, seat: Seat) -> list[Panel]:
        groups = self._groups_seen_by(seat)
        apart = [
            hero.name for group in self.groups.values() if group not in groups for hero in group.company.heroes
        ]
        return [
            panels.Camp(
                self.quest,
                [group.seen_by(seat) for group in groups],
                apart,
                seat.is_dm,
                self.in_play,
                self.map(seat),
                self.tokens(for_dm=False),  # the DM's nameless marks would crowd out the room, and have a popup
                self._endings(seat, groups),
                self._script(groups[0]) if seat.is_dm and groups else None,
            )
        ]

    @cached_property
    def waiting(self) -> list[AskedCheck]:
        members = {member.pk: member for member in self.members}
        waiting = list(AskedCheck.objects.filter(member__in=members, rolled=False))
        for asked in waiting:
            asked.member = members[asked.member_id]
        return waiting

    def offer(self, asked: AskedCheck, for_dm: bool) -> panels.OfferedCheck:
        company, who = self.groups[asked.member.room_id].company, fighter_id(asked.member.character_id)
        odds = company.rules.checks.odds(company.travellers, who, asked.terms)
        tried = (each for each in company.room.content.things if each.id == asked.thing)
        return panels.OfferedCheck(
            id=asked.pk,
            hero=company.leaders[who].name,
            deed=next((each.name for each in tried if not (each.on_entry or each.dm_only)), ""),
            words=company.rules.checks.in_words(asked.terms, for_dm),
            private=asked.private,
            may_pass=not is_unavoidable(self.quest, self.play, asked) or bool(odds.why_not),
            why_not=odds.why_not,
            button=odds.button,
            chance="" if odds.chance is None else percent(odds.chance),
        )

    def _proposal(self, member: Member) -> panels.Proposal:
        group, deed = self.groups[member.room_id], convert(member.proposal, Deed)
        riddles = (thing.riddle for thing in group.room.content.things if thing.id == deed.id)
        riddle = next(riddles, None) if deed.act == "answer" else None
        hero = next(each.sheet for each in group.company.travellers if each.id == fighter_id(member.character_id))
        verdict = is_right(riddle, deed.words) if riddle else None
        return panels.Proposal(member.pk, hero.name, hero.look, deed.label, verdict, self._stakes(group, deed))

    def _stakes(self, group: Group, deed: Deed) -> list[str]:
        """Returns what the DM's yes would bring, so that they need not look for its row."""
        describer, rooms = self.quest.adventure.describer, self.play.adventure.rooms
        things = [thing for thing in group.room.content.things if thing.id == deed.id]
        doors = [door for door in self.play.doors_of(group.room.key) if door.id == deed.id]
        if things and deed.act in ("do", "look"):
            revealed = [f"Reveals “{things[0].name}”"] if deed.act == "look" else []
            return revealed + describer.effects(things[0])
        if doors and deed.act in ("take", "look"):
            beyond = rooms[doors[0].beyond(group.room.key)].name
            return [f"Reveals a way to {beyond}" if deed.act == "look" else f"Leads to {beyond}"]
        return []

    def _scene(self, scene: Group) -> panels.Scene:
        return panels.Scene(
            is_splitting=bool(scene.room.ways),
            is_wiped_out=not scene.company.living,
            has_checks=bool(scene.company.rules.checks.kinds),
            proposals=[self._proposal(member) for member in self.members if member.proposal],
            last_step=self.quest.steps.values_list("pk", flat=True).last(),
            thieves=sorted(
                {each.stolen_by for hero in scene.company.heroes for each in hero.possessions.all()} - {""}
            ),
        )

    def actions(self, seat: Seat) -> list[Panel]:
        member, scene = self.member_at(seat), next(iter(self.groups.values()), None)
        if not self.in_play or not (member or seat.is_dm):
            return []
        rules = GAMES[self.quest.game].camp
        return [
            panels.CampActions(
                self.quest,
                seat.is_dm,
                checks=[
                    self.offer(each, seat.is_dm) for each in self.waiting if seat.is_dm or each.member == member
                ],
                own=self.groups[member.room_id].own_hero(seat, member) if member else None,
                scene=self._scene(scene) if scene and seat.is_dm else None,
                way_back=rules.way_back,
                pools=rules.pools,
            )
        ]
