"""These panels hold what a seat may see of a battle, as typed data."""

from typing import Any, ClassVar

from django.utils.text import capfirst
from msgspec import Struct, structs

from combat.models import Battle
from combat.payouts import PayoutForm
from rules.games import GAMES
from rules.shown import BattleView, FighterView, Option, QuestionView, fighter_as_text
from ui.game_templates import template_for
from ui.panels import Panel


class ShownBattle(Struct, frozen=True):
    pk: int
    table_id: int
    game: str
    title: str
    token: str
    scenery: str

    @classmethod
    def of(cls, battle: Battle) -> "ShownBattle":
        return cls(battle.pk, battle.table_id, battle.game, battle.title, battle.token, battle.scenery)

    @property
    def has_standing_answers(self) -> bool:
        return bool(GAMES[self.game].standing_answers)


class BattlePanel(Panel, frozen=True):
    """Serves as the base of a battle's panels, for each of which a game may have its own template."""

    battle: ShownBattle

    def template_path(self) -> str:
        return template_for(self.battle.game, self.template)


class Stage(BattlePanel, frozen=True):
    """Shows the fighters, and where they stand."""

    template: ClassVar[str] = "combat/stage.html"

    version: int
    view: BattleView
    may_overrule: bool = False  # for a stage that has controls for the DM
    replay: bool = False

    def as_text(self) -> str:
        moment = f"Round {self.view.round}" if self.view.round else "Before the first round"
        rows = [f"Battle: {self.battle.title}", self.view.verdict or moment]
        for side, fighters in self.view.sides:
            rows += [f"{capfirst(side)}:", *map(fighter_as_text, fighters)]
        return "\n".join(rows)


class Clock(Struct, frozen=True):
    seconds: float | None  # none while it is paused
    is_for_an_answer: bool  # which is taken when it runs out; a turn's only nudges


class Pace(Struct, frozen=True):
    """Says when the awaited fighter moves by itself."""

    seconds: float
    is_for_an_order: bool  # or else for the autopilot


class Choices(Struct, frozen=True):
    """Holds what the fighter whose turn or question it is may do."""

    fighter: str
    options: list[Option]
    question: QuestionView | None
    has_more: bool  # a push leaves out the options under "More", and the page asks for them

    def _buttons(self, *groups: str) -> list[Option]:
        """Returns the options of these groups without their aims.

        Aims change with every blow, and without them the drawing of a button can be reused.
        """
        return [structs.replace(option, aims=()) for option in self.options if option.group in groups]

    @property
    def in_view(self) -> list[Option]:
        return self._buttons("main", "move")

    @property
    def under_more(self) -> list[Option]:
        return self._buttons("more")

    @property
    def end_of_turn(self) -> Option | None:
        return next((option for option in self.options if option.group == "end"), None)


class Interruption(Struct, frozen=True):
    """Holds what a fighter may do although it is not their turn."""

    fighter: str
    name: str
    options: list[Option]


class Suggestion(Struct, frozen=True):
    label: str
    command: Any


class Undo(Struct, frozen=True):
    """Says what Undo does: the DM's goes back to a step, and a player's takes back their own last move."""

    to_step: int | None = None
    is_take_back: bool = False


class Orders(Struct, frozen=True):
    """Holds what the DM alone sees of orders to like foes."""

    like_foes: int  # how many others could take the same order as the awaited foe
    standing: list[tuple[str, str, str]]  # each order's label, and the names and the ids of those who have it
    why_not: str  # why the awaited foe could not carry out its own


class Turn(BattlePanel, frozen=True):
    """Shows whom the battle waits for, and the buttons of whoever may answer."""

    template: ClassVar[str] = "combat/turn.html"

    version: int
    view: BattleView
    for_dm: bool
    awaited: FighterView | None
    player: str  # who plays it; blank for a foe
    is_a_players: bool
    is_mine: bool
    is_own_hero: bool
    clock: Clock | None
    pace: Pace | None
    may_skip: bool  # the autopilot's pauses
    may_stand_in: bool  # in a job's run, by handing the awaited fighter to the autopilot
    yet_to_act: list[str]  # the players' fighters whose turn in this round is under way or to come
    is_held: bool  # the DM has gone back to a turn of the autopilot's, which waits for them
    choices: Choices | None
    interruptions: list[Interruption]
    suggestion: Suggestion | None
    orders: Orders | None
    may_look_ahead: bool  # it names no fighter, so that all who wait share one drawing
    undo: Undo

    def as_text(self) -> str:
        if self.choices and self.is_mine and self.awaited:
            asked = self.choices.options[0].text if self.choices.question else "It is your turn."
            rows = [f"For {self.awaited.name}: {asked}", *(option.as_text() for option in self.choices.options)]
        elif self.awaited and not (self.view.question and self.awaited.veiled):
            rows = [f"Waiting for {self.awaited.name}."]
        else:
            rows = ["Waiting for the DM."]
        for each in self.interruptions:
            rows += [f"For {each.name}, at any time:", *(option.as_text() for option in each.options)]
        return "\n".join(rows)


class Ahead(BattlePanel, frozen=True):
    """Shows a waiting player their options, as they would be on their turn."""

    template: ClassVar[str] = "combat/ahead.html"

    choices: Choices


class Closing(BattlePanel, frozen=True):
    """Shows a battle that is over, and waits to be closed."""

    template: ClassVar[str] = "combat/closing.html"

    version: int
    view: BattleView
    has_hero: bool
    payout: PayoutForm | None  # only for the DM, and not in a job's run
    for_dm: bool
    closes_in: float | None  # seconds, if it needs no DM
    undo: Undo


class Absence(Panel, frozen=True):
    """Tells a player that they are counted as away."""

    template: ClassVar[str] = "combat/absence.html"

    battle: ShownBattle
    stand_in: str  # who plays for them, if anyone does


class Adjourned(Panel, frozen=True):
    template: ClassVar[str] = "combat/adjourned.html"


class Tools(BattlePanel, frozen=True):
    template: ClassVar[str] = "combat/tools.html"

    version: int
    view: BattleView
    foes_on_autopilot: bool
    paused: bool
