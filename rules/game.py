"""The one interface that every game's rules stand behind. Only a game's own package goes past it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from msgspec import Struct

from rules.dice import Dice
from rules.shown import Chip, Option
from rules.sums import Sum

if TYPE_CHECKING:  # both import this module
    from rules.camp import Camp
    from rules.cards import ContentRules

Json = dict[str, Any]

PARTY = "party"
FOES = "foes"
NOBODY = "nobody"
MAX_FIGHTERS = 60


def verdict(winner: str) -> str:
    return {PARTY: "The party wins!", NOBODY: "Nobody wins."}.get(winner, f"Victory to the {winner}.")


def by_side(fighters: Iterable[Any]) -> list[tuple[str, list[Any]]]:
    """The party first, and then the foes."""
    sides: dict[str, list[Any]] = {PARTY: [], FOES: []}
    for fighter in fighters:
        sides.setdefault(fighter.side, []).append(fighter)
    return [(side, on_it) for side, on_it in sides.items() if on_it]


class Viewer(Struct, frozen=True):
    """Who is looking or commanding: whether they are the DM, and the fighters that are theirs to play."""

    dm: bool = False
    fighters: frozenset[str] = frozenset()
    own: frozenset[str] = frozenset()  # whose secrets they know: a proxy plays a character without them

    def may_play(self, fighter: str) -> bool:
        return self.dm or fighter in self.fighters

    def kept_from(self, veiled: Iterable[str]) -> list[str]:
        return [id for id in veiled if not self.may_play(id)]


class Entrant(Struct, frozen=True):
    """Someone about to fight. `sheet` is the game's own type; `condition` is what an `Aftermath` left."""

    id: str  # blank for the game to choose
    side: str
    sheet: Any
    condition: Json = {}
    veiled: bool = False
    loot: tuple[tuple[str, str], ...] = ()  # what it stole in an earlier battle: whose, and which holding
    at: tuple[int, int] | None = None  # on a grid; none for the game to choose


class Opening(Struct, frozen=True):
    unnoticed: int | None = None  # the place among the entrants of one who may act before initiative
    field: str | None = None
    # On a grid:
    map: Any = None
    surprise: str = ""  # the side that has a round to itself first
    told_at_end: bool = True  # or else each player describes each action


class Waiting(Struct, frozen=True):
    fighter: str
    turn: int  # rises with each turn
    asked: bool  # for an answer, and not for a move
    veiled: bool = False


class Progress(Struct, frozen=True):
    round: int
    winner: str | None
    party_down: int  # how many of the party are out of the fight just now


class StandingAnswer(Struct, frozen=True):
    """A kind of question that a player may answer in advance. The first choice is "ask"."""

    kind: str
    label: str
    choices: tuple[tuple[str, str], ...]
    help: str = ""
    for_foes: str = "ask"
    for_players: str = "ask"
    for_veiled: str = "always"  # a pause for the DM's answer would tell players what the foe has to spend


class Theft(Struct, frozen=True):
    holding: str
    thief: str
    thief_sheet: Json


class Aftermath(Struct, frozen=True):
    """What a battle leaves behind for one fighter. Items are named by their holdings' ids."""

    fighter: str
    condition: Json
    balances: dict[str, int]
    used_up: tuple[str, ...] = ()
    stolen: tuple[Theft, ...] = ()
    recovered: tuple[str, ...] = ()
    gained: tuple[Any, ...] = ()  # compendium entries
    revealed: tuple[str, ...] = ()  # secrets that the table has now seen


class Share(Struct, frozen=True):
    """A character's part of what a battle has won, by balance."""

    fighter: str
    name: str
    balances: dict[str, int]
    why_not: str = ""  # why they have none


class Drop(Struct, frozen=True):
    """Something for the DM to assign: an amount of a balance, or else an item."""

    name: str
    balance: str = ""
    amount: int = 0
    entry: Any = None  # what the item is
    is_only_a_name: bool = False  # it means the compendium's item of that name, and `entry` only if there is none


class Payout(Struct, frozen=True):
    shares: list[Share] = []
    drops: list[Drop] = []


class Saved(Struct, frozen=True):
    """A battle as plain data: the sheets, which seldom change, and the small state, which every step does."""

    cast: Json
    state: Json


class ShownRoll(Struct, frozen=True):
    label: str
    faces: tuple[int, ...]
    result: int
    counts_successes: bool = True
    pool: Sum | None = None
    explained: Sum | None = None  # the result, where it is more than the dice show


class Passage(Struct):
    """One plain sentence of the log, and the dice and sums that it opens into."""

    text: str
    tone: str = "plain"
    rolls: list[ShownRoll] = []
    sums: list[tuple[str, Sum]] = []
    notes: list[str] = []
    hearts: tuple[str, int] | None = None  # whose Hearts changed, and by how much


class FighterView(Protocol):
    """What shared pages need of a fighter. A game's own has more, for its own templates."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def alive(self) -> bool: ...
    @property
    def present(self) -> bool: ...  # not fled, nor taken out by the DM
    @property
    def veiled(self) -> bool: ...
    @property
    def is_character(self) -> bool: ...
    @property
    def chips(self) -> Sequence[Chip]: ...
    @property
    def numbers(self) -> object | None:
        """None if it is veiled from this viewer. The game's `combat/vitals.html` draws it."""


class QuestionView(Protocol):
    """The question that a battle waits on. Its answers are the aims of the fighter's one option."""

    @property
    def fighter(self) -> FighterView: ...
    @property
    def safe(self) -> str: ...  # the label of the answer that is taken if time runs out


class BattleView(Protocol):
    """What shared pages need of a battle. Make it a frozen Struct, so that equal views share a drawing."""

    @property
    def round(self) -> int: ...
    @property
    def turn(self) -> FighterView | None: ...  # the very object that is in `order` and in `sides`
    @property
    def order(self) -> Sequence[FighterView]: ...
    @property
    def sides(self) -> Sequence[tuple[str, Sequence[FighterView]]]: ...  # as `by_side` gives them
    @property
    def question(self) -> QuestionView | None: ...
    @property
    def verdict(self) -> str | None: ...  # none until it is over


class SheetView(Protocol):
    """What opens when a fighter's name is tapped. The game's `combat/fighter.html` draws the rest of it."""

    @property
    def fighter(self) -> FighterView: ...


B = TypeVar("B")
C = TypeVar("C")
E = TypeVar("E")


class Game(Protocol[B, C, E]):
    """B is the game's battle, C its commands and E its events."""

    key: str
    name: str
    format: int
    standing_answers: Sequence[StandingAnswer]
    camp: "Camp"
    content: "ContentRules"

    def start(self, entrants: Sequence[Entrant], dice: Dice, opening: Opening) -> tuple[B, list[E]]: ...

    def join(self, battle: B, entrants: Sequence[Entrant], dice: Dice) -> tuple[list[str], list[E]]:
        """Adds latecomers, and returns their ids."""

    def read_command(self, text: str) -> C:
        """Raises `Refusal` if the text is no command."""

    def apply(self, battle: B, command: C, viewer: Viewer, dice: Dice) -> list[E]:
        """Changes the battle in place, or raises `Refusal`. A fighter's own command names it in `by`."""

    def waiting_for(self, battle: B) -> Waiting | None:
        """None once the battle is over."""

    def standing_answer(self, battle: B, answers: Mapping[str, str], time_is_up: bool) -> C | None:
        """The answer to the open question that its fighter gave in advance, or the safe one if time is up."""

    def options(self, battle: B, fighter: str, viewer: Viewer, all_odds: bool = True) -> Sequence[Option]:
        """Everything that the fighter might do, each legal or with the reason why not.

        Without `all_odds`, a game whose odds take time may leave out those of the group "more".
        """

    def choose(self, battle: B) -> C:
        """The autopilot's command for whoever the battle waits for. It knows only what their side may."""

    def progress(self, battle: B) -> Progress: ...

    def may_interrupt(self, battle: B) -> list[str]:
        """The fighters who have something to do although it is not their turn."""

    def summoners(self, battle: B) -> dict[str, str]:
        """Who called up whom. A summoned fighter is played by its summoner's player."""

    def view(self, battle: B, viewer: Viewer) -> BattleView:
        """All that this viewer may see of the battle."""

    def looks_the_same_to_all(self, battle: B) -> bool:
        """Whether `view` and `options` just now give every viewer the same, so that one drawing does for all."""

    def inspect(self, battle: B, fighter: str, viewer: Viewer) -> SheetView | None:
        """All that this viewer may see of one fighter's sheet; None if there is no such fighter."""

    def tell(self, battle: B, events: Sequence[E], viewer: Viewer) -> list[Passage]:
        """All that this viewer may read of these events."""

    def reveals(self, battle: B, events: Sequence[E]) -> bool:
        """Whether these events told a player something that was hidden."""

    def as_it_was(self, now: Saved, earlier: Json) -> Saved:
        """An earlier state, for a rewind or a replay, with today's secrets still kept."""

    def aftermath(self, battle: B) -> list[Aftermath]: ...

    def payout(self, battle: B, sharing: Mapping[str, bool]) -> Payout:
        """What the rules propose; empty unless the party won. `sharing` overrules who has a share."""

    def verdict(self, battle: B) -> str:
        """How it ended, in a sentence."""

    def save(self, battle: B) -> Saved: ...

    def load(self, saved: Saved) -> B: ...

    def load_sheet(self, stored: Json) -> Any: ...

    def load_events(self, stored: list[Json]) -> list[E]: ...
