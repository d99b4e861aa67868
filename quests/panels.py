"""These panels hold what a quest's table shows around its log; see `tables.protocols.PanelProvider`."""

from functools import cached_property
from typing import ClassVar
from zoneinfo import ZoneInfo

from combat.entrants import fighter_id
from combat.models import Battle
from combat.providing import TableWithBattles
from compendium.models import Entry
from quests.camp.company import audience_of, scene_of
from quests.camp.panels import Waiting
from quests.camp.projection import CampProjection
from quests.exploring.overruling import is_a_handout
from quests.jobs.panels import RunProjection
from quests.models import Quest, Session
from quests.per_game import GAME_QUESTS
from rules.adventures.describe import Describer
from rules.adventures.looks import person_look
from rules.adventures.model import Room, Thing
from rules.adventures.phases import to_come
from rules.looks import Look
from rules.sums import Sum
from rules.words import folded
from tables.models import Audience, Seat, hears
from ui.game_templates import template_for
from ui.panels import Panel


class Heading(Panel, frozen=True):
    template: ClassVar[str] = "quests/table/heading.html"

    quest: Quest
    session: Session | None


class Interval(Panel, frozen=True):
    """Shows the next and the last session above the stage, while none is open."""

    template: ClassVar[str] = "quests/table/interval.html"

    quest: Quest
    next: Session | None
    last: Session | None
    for_dm: bool
    zone: ZoneInfo


class BattleNotes(Panel, frozen=True):
    template: ClassVar[str] = "quests/table/battle_notes.html"

    quest: Quest
    notes: list[tuple[str, str]]  # the room's and the battle's own, each under its name
    handouts: list[Thing]


class Voices(Panel, frozen=True):
    """Offers the DM the faces of the adventure's people, to speak as."""

    template: ClassVar[str] = "quests/room/voices.html"

    people: list[tuple[str, Look]]  # those of the scene's room first


class QuestTools(Panel, frozen=True):
    template: ClassVar[str] = "quests/table/tools.html"

    quest: Quest
    in_play: bool
    in_battle: bool

    def template_path(self) -> str:
        return template_for(self.quest.game, self.template)


class QuestPanels(TableWithBattles):
    @cached_property
    def quest(self) -> Quest:
        return self.table.quest

    @cached_property
    def camp(self) -> CampProjection:
        return GAME_QUESTS[self.quest.game].camp_projection(self.quest, self.table.in_play)

    @cached_property
    def _run(self) -> RunProjection:
        return RunProjection(self.quest, self.camp)

    @property
    def title(self) -> str:
        return self.quest.title

    @property
    def game(self) -> str:
        return self.quest.game

    def pools(self, seat: Seat) -> dict[str, Sum]:
        fighting = self.fight.pools(fighter_id(seat.character_id or 0)) if self.fight else {}
        return fighting or self.camp.pools(seat)

    def within_earshot(self, seat: Seat) -> Audience:
        """Returns a player's own group, and for the DM the scene's. Between sessions everyone hears everything."""
        if not self.table.in_play:
            return None
        if self.battle and hears(seat, self.battle.audience):
            audience: Audience = self.battle.audience
            return audience
        own = None if seat.is_dm else self.quest.rooms.filter(members__player=seat.user_id).first()
        return audience_of(own or scene_of(self.quest))

    def own_items(self) -> list[Entry]:
        return self.quest.adventure.own_items

    def face_of(self, name: str) -> Look | None:
        people = self.quest.adventure.content.people.values()
        return next((person_look(each) for each in people if folded(each.name) == folded(name)), None)

    def _battle_notes(self, battle: Battle) -> BattleNotes:
        room = scene_of(self.quest).content
        noted: list[Room | Thing] = [room, *(thing for thing in room.things if thing.id == battle.thing)]
        notes = [(each.name, each.notes) for each in noted if each.notes]
        if coming := to_come(battle.loaded):
            names = {key: sheet.name for key, sheet in battle.loaded.script.sheets.items()}
            describer = Describer(self.quest.adventure.content, battle.rules, names)
            notes += [("Phase to come", f"{describer.phase(each)}.\n\n{each.text}") for each in coming]
        return BattleNotes(self.quest, notes, list(filter(is_a_handout, room.things)))

    def _voices(self) -> list[Panel]:
        if not (people := self.quest.adventure.content.people):
            return []
        scene = scene_of(self.quest)
        here = [scene.speaker, *(thing.voice for thing in scene.content.things)]
        keys = dict.fromkeys(key for key in (*here, *people) if key in people)
        return [Voices([(people[key].name, person_look(people[key])) for key in keys])]

    @cached_property
    def _heading(self) -> Panel:
        return self._run.heading if self.quest.job_id else Heading(self.quest, self.quest.sessions.open().first())

    def frame(self, seat: Seat) -> dict[str, list[Panel]]:
        tools: list[Panel] = []
        voices: list[Panel] = []
        if seat.is_dm and not self.quest.has_ended:
            voices = self._voices()
            if self.battle:
                tools.append(self._battle_notes(self.battle))
            tools.append(QuestTools(self.quest, self.table.in_play, in_battle=self.battle is not None))
        return {"heading": [self._heading], "tools": tools, "voices": voices}

    @cached_property
    def _next_and_last(self) -> tuple[Session | None, Session | None]:
        return self.quest.sessions.coming().first(), self.quest.sessions.played().last()

    def scene(self, seat: Seat, with_more: bool) -> dict[str, list[Panel]]:
        if self.fight and hears(seat, self.fight.battle.audience):
            stage, actions = self.fight.stage(seat), self.fight.actions(seat, with_more)
        else:
            stage, actions = self.camp.stage(seat), [Waiting()] if self.fight else self.camp.actions(seat)
            if self.quest.job_id and self.quest.has_ended:
                actions = [self._run.homecoming(seat)]
            elif self.quest.job_id and not (self.fight or seat.is_dm):
                actions.insert(0, self._run.lead(seat))
        if not self.table.in_play and not self.quest.job_id:
            stage.insert(0, Interval(self.quest, *self._next_and_last, seat.is_dm, seat.user.zone))
        return {
            "stage": stage,
            "actions": actions,
            "battle_tools": self.fight.tools() if self.fight and seat.is_dm else [],
        }
