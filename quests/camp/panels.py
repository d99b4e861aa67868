"""These panels hold what a seat may see of the table between battles, as typed data."""

from typing import ClassVar
from zlib import crc32

from django.utils.safestring import SafeString
from msgspec import Struct, json

from adventures.maps import floors_of
from characters.models import Character
from combat.models import Recruit
from quests.exploring.deeds import Deed
from quests.exploring.offers import DmOffer, Offers
from quests.models import Loot, Quest
from rules.adventures.chart import Chart
from rules.adventures.looks import Standing
from rules.camp import Using
from rules.looks import Look
from rules.shown import BattleView, FighterView, fighter_as_text
from rules.words import listed, sentence
from ui.game_templates import template_for
from ui.panels import Panel, draw, remembered

MOST_ROOMS_PUSHED = 12


class Traveller(Struct, frozen=True):
    fighter: FighterView
    hero: Character  # whose player plays them
    recruit: Recruit | None
    way: str  # which side of a split they have picked


class ShownRoom(Struct, frozen=True):
    pk: int
    title: str  # these are blank until the quest has begun
    text: str
    hints: list[str]
    picture: str  # its address
    scenery: str
    is_scene: bool  # for a player it always is, since they see only their own
    view: BattleView  # the game's, of those who are here
    travellers: list[Traveller]
    loot: list[Loot]
    people: list[Standing]
    props: list[Standing]

    def as_text(self) -> str:
        heading = f"{'Here' if self.is_scene else 'Elsewhere'}: {self.title or 'the party'}"
        rows = [heading, self.text, *self.hints, *(fighter_as_text(each.fighter) for each in self.travellers)]
        if self.people:
            rows.append(f"With them: {listed(each.name for each in self.people)}")
        if self.loot:
            rows.append(f"Lying here: {listed(str(each) for each in self.loot)}")
        return "\n".join(rows)


class ShownMap(Struct, frozen=True):
    chart: Chart
    is_still: bool  # a tap on it moves nobody

    @property
    def is_pushed(self) -> bool:
        """Says whether it is small enough to go with every push. A page fetches a larger one when it changes."""
        return len(self.chart.rooms) <= MOST_ROOMS_PUSHED

    @property
    def version(self) -> int:
        return crc32(json.encode(self))

    def as_html(self) -> SafeString:
        return remembered(_draw_map, self.chart, self.is_still)

    def as_text(self) -> str:
        rooms = [drawn.words for floor in floors_of(self.chart) for drawn in floor.rooms]
        return "\n".join(["The map:", *rooms])


def _draw_map(chart: Chart, is_still: bool) -> SafeString:
    return draw("adventures/map.html", {"floors": floors_of(chart), "is_still": is_still})


class HeldToken(Struct, frozen=True):
    key: str  # only for the DM
    name: str
    count: int
    look: Look | None  # none for the DM's own bookkeeping


class Script(Struct, frozen=True):
    """Holds the scene's room as its DM sees it."""

    heroes: list[Character]
    key: str
    notes: str
    doors: list[DmOffer]
    things: list[DmOffer]
    past: list[DmOffer]  # the things that are done, or set aside


class Camp(Panel, frozen=True):
    template: ClassVar[str] = "quests/table/camp.html"

    quest: Quest
    rooms: list[ShownRoom]  # the scene first
    apart: list[str]  # the heroes whom this seat does not see
    for_dm: bool
    in_play: bool
    map: ShownMap | None
    tokens: list[HeldToken]  # that the party holds
    endings: list[str]  # that are on offer
    script: Script | None

    def as_text(self) -> str:
        rows = [room.as_text() for room in self.rooms]
        if self.apart:
            rows.append(f"Elsewhere: {listed(self.apart)}")
        if held := [f"{each.name} ×{each.count}" for each in self.tokens]:
            rows.append(f"The party has: {listed(held)}")
        rows += [f"The adventure can end: {ending}" for ending in self.endings]
        if self.map and self.map.chart.doors:
            rows.append(self.map.as_text())
        return "\n".join(rows)


class OfferedCheck(Struct, frozen=True):
    id: int
    hero: str
    deed: str  # the button that led to it, if one did
    words: str
    private: bool
    may_pass: bool
    why_not: str | None
    button: str
    chance: str


class OwnHero(Struct, frozen=True):
    """Holds what a player may do where their hero is."""

    room: int  # its id
    travellers: list[Traveller]  # the hero, and its recruits
    pressing: list[tuple[str, Using]]
    loot: list[Loot]
    ways: list[str]
    way: str
    offers: Offers | None  # none while the hero is down
    proposed: Deed | None  # what waits for the DM's word


class Proposal(Struct, frozen=True):
    member: int
    hero: str
    look: Look
    label: str
    is_right: bool | None  # of a riddle's answer, as the adventure would take it
    stakes: list[str]  # what a yes would bring


class Scene(Struct, frozen=True):
    """Describes what the DM's quick tools act on."""

    is_splitting: bool
    is_wiped_out: bool
    has_checks: bool
    proposals: list[Proposal]
    last_step: int | None  # to undo
    thieves: list[str]  # who are at large with the heroes' things


class CampActions(Panel, frozen=True):
    template: ClassVar[str] = "quests/table/actions.html"

    quest: Quest
    for_dm: bool
    checks: list[OfferedCheck]
    own: OwnHero | None
    scene: Scene | None
    way_back: str  # what gets someone up again
    pools: str  # what a rest restores

    def template_path(self) -> str:
        return template_for(self.quest.game, self.template)

    def as_text(self) -> str:
        rows = [f"For your word: {each.hero} {each.label}" for each in self.scene.proposals] if self.scene else []
        if self.own and self.own.proposed:
            awaited = "leader" if self.quest.runs_itself else "DM"
            rows.append(f"Waiting for the {awaited}: {self.own.travellers[0].hero} {self.own.proposed.label}")
        if offers := self.own and self.own.offers:
            tries = [text for each in offers.riddles for text in (each.question, *each.hints)]
            tries += [each.as_text() for each in (*offers.things, *offers.hints, *offers.doors)]
            tries += [sentence(each.label) for each in offers.shops]
            rows += ["You can try:", *tries] if tries else []
        return "\n".join(rows)


class Waiting(Panel, frozen=True):
    """Tells one group of a split party that another is in a battle."""

    template: ClassVar[str] = "quests/table/waiting.html"
