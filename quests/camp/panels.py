"""These panels hold what a seat may see of the table between battles, as typed data."""

from typing import ClassVar

from msgspec import Struct

from characters.models import Character
from combat.models import Recruit
from quests.exploring.offers import DmOffer, Offers
from quests.models import Loot, Quest
from rules.adventures.chart import Chart
from rules.camp import Using
from rules.looks import Look
from rules.shown import BattleView, FighterView, fighter_as_text
from rules.words import listed
from ui.game_templates import template_for
from ui.panels import Panel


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

    def as_text(self) -> str:
        heading = f"{'Here' if self.is_scene else 'Elsewhere'}: {self.title or 'the party'}"
        rows = [heading, self.text, *self.hints, *(fighter_as_text(each.fighter) for each in self.travellers)]
        if self.loot:
            rows.append(f"Lying here: {listed(str(each) for each in self.loot)}")
        return "\n".join(rows)


class HeldToken(Struct, frozen=True):
    key: str  # only for the DM
    name: str
    count: int
    look: Look | None  # none for the DM's own bookkeeping


class Script(Struct, frozen=True):
    """Holds the scene's room as its DM sees it."""

    heroes: list[Character]
    notes: str
    doors: list[DmOffer]
    things: list[DmOffer]


class Camp(Panel, frozen=True):
    template: ClassVar[str] = "quests/table/camp.html"

    quest: Quest
    rooms: list[ShownRoom]  # the scene first
    apart: list[str]  # the heroes whom this seat does not see
    for_dm: bool
    in_play: bool
    chart: Chart | None
    tokens: list[HeldToken]  # for the DM, those that the party lacks too
    endings: list[str]  # that are on offer
    script: Script | None

    def as_text(self) -> str:
        rows = [room.as_text() for room in self.rooms]
        if held := [f"{each.name} ×{each.count}" for each in self.tokens if each.count]:
            rows.append(f"The party has: {listed(held)}")
        return "\n".join(rows)


class OfferedCheck(Struct, frozen=True):
    id: int
    hero: str
    words: str
    private: bool
    may_pass: bool
    why_not: str | None
    button: str
    chance: str


class OwnHero(Struct, frozen=True):
    """Holds what a player may do where their hero is."""

    travellers: list[Traveller]  # the hero, and its recruits
    pressing: list[tuple[str, Using]]
    loot: list[Loot]
    ways: list[str]
    way: str
    offers: Offers | None  # none while the hero is down
    proposed: str  # what waits for the DM's word


class Proposal(Struct, frozen=True):
    member: int
    hero: str
    label: str
    is_right: bool | None  # of a riddle's answer, as the adventure would take it


class Scene(Struct, frozen=True):
    """Describes what the DM's quick tools act on."""

    is_splitting: bool
    is_wiped_out: bool
    has_checks: bool
    proposals: list[Proposal]
    last_step: int | None  # to undo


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
        if not (offers := self.own and self.own.offers):
            return ""
        buttons = (*offers.doors, *offers.things, *offers.hints)
        return "\n".join(
            ["You can try:", *(each.question for each in offers.riddles), *(each.as_text() for each in buttons)]
        )


class Waiting(Panel, frozen=True):
    """Tells one group of a split party that another is in a battle."""

    template: ClassVar[str] = "quests/table/waiting.html"
