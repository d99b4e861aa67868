"""These panels hold what a seat may see of the table between battles, as typed data."""

from typing import ClassVar

from msgspec import Struct

from characters.models import Character
from combat.forms import StartForm
from combat.models import Recruit
from quests.models import Loot, Prepared, Quest
from rules.camp import Using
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
    title: str
    text: str
    picture_line: int | None  # the line of the log that has its picture
    scenery: str
    is_scene: bool
    view: BattleView  # the game's, of those who are here
    travellers: list[Traveller]
    loot: list[Loot]

    def as_text(self) -> str:
        heading = f"{'Here' if self.is_scene else 'Elsewhere'}: {self.title or 'the party'}"
        rows = [heading, self.text, *(fighter_as_text(each.fighter) for each in self.travellers)]
        if self.loot:
            rows.append(f"Lying here: {listed(str(each) for each in self.loot)}")
        return "\n".join(rows)


class Script(Struct, frozen=True):
    """Holds what the DM may do next."""

    form: StartForm
    heroes: list[Character]  # those in the scene
    to_come: list[Prepared]
    used: list[Prepared]
    at_hand: list[Prepared]


class Camp(Panel, frozen=True):
    template: ClassVar[str] = "quests/table/camp.html"

    quest: Quest
    rooms: list[ShownRoom]  # the scene first
    for_dm: bool
    in_play: bool
    script: Script | None

    def as_text(self) -> str:
        return "\n".join(room.as_text() for room in self.rooms)


class OwnHero(Struct, frozen=True):
    """Holds what a player may do where their hero is."""

    travellers: list[Traveller]  # the hero, and its recruits
    pressing: list[tuple[str, Using]]
    loot: list[Loot]
    ways: list[str]
    way: str


class Scene(Struct, frozen=True):
    """Describes what the DM's quick tools act on."""

    is_splitting: bool
    is_wiped_out: bool


class CampActions(Panel, frozen=True):
    template: ClassVar[str] = "quests/table/actions.html"

    quest: Quest
    for_dm: bool
    prompts: list[Panel]  # the game's own
    own: OwnHero | None
    scene: Scene | None
    way_back: str  # what gets someone up again
    pools: str  # what a rest restores

    def template_path(self) -> str:
        return template_for(self.quest.game, self.template)
