"""Defines the one interface that every game's rules stand behind. Only a game's own package goes past it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct, convert

from rules import saving
from rules.adventures.model import Phase
from rules.dice import Dice
from rules.passages import Passage
from rules.saving import Saved
from rules.shown import BareSheet, BattleView, Option, SheetView

if TYPE_CHECKING:  # both import this module
    from rules.camp import Camp
    from rules.cards import ContentRules

Json = dict[str, Any]

PARTY = "party"
FOES = "foes"
NOBODY = "nobody"
MAX_FIGHTERS = 60
MAX_FOES = 30  # at a battle's start


def verdict(winner: str) -> str:
    return {PARTY: "The party wins!", NOBODY: "Nobody wins."}.get(winner, f"Victory to the {winner}.")


def by_side(fighters: Iterable[Any]) -> list[tuple[str, list[Any]]]:
    """Groups the fighters by side, with the party first and then the foes."""
    sides: dict[str, list[Any]] = {PARTY: [], FOES: []}
    for fighter in fighters:
        sides.setdefault(fighter.side, []).append(fighter)
    return [(side, on_it) for side, on_it in sides.items() if on_it]


class Viewer(Struct, frozen=True):
    """Says who is looking or commanding: whether they are the DM, and the fighters that are theirs to play."""

    dm: bool = False
    fighters: frozenset[str] = frozenset()
    own: frozenset[str] = frozenset()  # whose secrets they know: a proxy plays a character without them

    def may_play(self, fighter: str) -> bool:
        return self.dm or fighter in self.fighters

    def kept_from(self, veiled: Iterable[str]) -> list[str]:
        return [id for id in veiled if not self.may_play(id)]


class Entrant(Struct, frozen=True):
    """Describes someone about to fight.

    `sheet` is the game's own type; `condition` is what an `Aftermath` left.
    """

    id: str  # blank for the game to choose
    side: str
    sheet: Any
    condition: Json = {}
    veiled: bool = False
    loot: tuple[tuple[str, str], ...] = ()  # what it stole in an earlier battle: whose, and which holding
    at: tuple[int, int] | None = None  # on a grid; none for the game to choose
    key: str = ""  # of a foe's entry in an adventure, by which its phases name it


S = TypeVar("S")


class Script(Struct, Generic[S], frozen=True):
    """Holds a battle's phases, and by key the sheet of each enemy that they name (`rules.adventures.phases`)."""

    phases: tuple[Phase, ...]
    sheets: dict[str, S]


class Opening(Struct, frozen=True):
    unnoticed: int | None = None  # the place among the entrants of one who may act before initiative
    field: str | None = None
    # On a grid:
    map: Any = None
    surprise: str = ""  # the side that has a round to itself first
    told_at_end: bool = True  # or else each player describes each action
    script: Script[Any] | None = None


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
    """Describes a kind of question that a player may answer in advance. The first choice is "ask"."""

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
    """Holds what a battle leaves behind for one fighter. Items are named by their holdings' ids."""

    fighter: str
    condition: Json
    balances: dict[str, int]
    used_up: tuple[str, ...] = ()
    stolen: tuple[Theft, ...] = ()
    recovered: tuple[str, ...] = ()
    gained: tuple[Any, ...] = ()  # compendium entries
    revealed: tuple[str, ...] = ()  # secrets that the table has now seen


class Share(Struct, frozen=True):
    """Holds a character's part of what a battle has won, by balance."""

    fighter: str
    name: str
    balances: dict[str, int]
    why_not: str = ""  # why they have none


class Drop(Struct, frozen=True):
    """Holds something for the DM to assign: an amount of a balance, or else an item."""

    name: str
    balance: str = ""
    amount: int = 0
    entry: Any = None  # what the item is
    is_only_a_name: bool = False  # it means the compendium's item of that name, and `entry` only if there is none


class Payout(Struct, frozen=True):
    shares: list[Share] = []
    drops: list[Drop] = []


B = TypeVar("B")
C = TypeVar("C")
E = TypeVar("E")


class Game(ABC, Generic[B, C, E]):
    """Defines what a game's rules must do.

    A game subclasses this. B is its battle, C its commands and E its events.

    The abstract methods have to be written. The rest have defaults that suit a plain game.
    """

    key: str
    name: str
    camp: "Camp"
    content: "ContentRules"

    # What is stored. All are msgspec Structs; `rules.saving` says what a battle must have.
    battle_type: type[B]
    sheet_type: type  # it has a `name`, and a `look` of `rules.looks`
    event_type: Any  # one Struct, or a union of tagged ones
    format = 1  # rises when stored battles need a migration

    standing_answers: Sequence[StandingAnswer] = ()
    has_phases = False  # whether it plays an opening's `script`
    about_leaving = ""  # a sentence that follows a player's request to be taken out of a battle

    # Playing.

    @abstractmethod
    def start(self, entrants: Sequence[Entrant], dice: Dice, opening: Opening) -> tuple[B, list[E]]:
        """Begins a battle."""

    @abstractmethod
    def join(self, battle: B, entrants: Sequence[Entrant], dice: Dice) -> tuple[list[str], list[E]]:
        """Adds latecomers, and returns their ids."""

    @abstractmethod
    def read_command(self, text: str) -> C:
        """Reads a command from text, or raises `Refusal` if the text is no command."""

    @abstractmethod
    def apply(self, battle: B, command: C, viewer: Viewer, dice: Dice) -> list[E]:
        """Plays a command on the battle in place, or raises `Refusal`.

        A fighter's own command names it in `by`.
        """

    @abstractmethod
    def waiting_for(self, battle: B) -> Waiting | None:
        """Returns whom the battle waits for, or None once it is over."""

    @abstractmethod
    def choose(self, battle: B) -> C:
        """Returns the autopilot's command for whoever the battle waits for. It knows only what their side may."""

    @abstractmethod
    def progress(self, battle: B) -> Progress:
        """Says how far the battle has come."""

    def standing_answer(self, battle: B, answers: Mapping[str, str], time_is_up: bool) -> C | None:
        """Returns the answer that the asked fighter gave in advance, or the safe one if time is up."""
        return None

    def may_interrupt(self, battle: B) -> list[str]:
        """Returns the fighters who have something to do although it is not their turn."""
        return []

    def summoners(self, battle: B) -> dict[str, str]:
        """Says who called up whom. A summoned fighter is played by its summoner's player."""
        return {}

    def yet_to_act(self, battle: B) -> list[str]:
        """Returns who has a turn under way or to come in this round. A game that names none takes no orders."""
        return []

    def as_order(self, command: C, fighter: str) -> C | None:
        """Returns the same command for a fighter with the same sheet, made to end its turn, if there is one."""
        return None

    def step_toward(self, battle: B, order: C) -> C:
        """Returns what a fighter must do before it can follow an order, or else the order itself."""
        return order

    def phase_statuses(self) -> Mapping[str, str]:
        """Returns the names of the statuses that a battle's phase can give, by key."""
        return {}

    def phase_fields(self) -> Mapping[str, str]:
        """Returns the names of the fields that a battle's phase can set, by key."""
        return {}

    # What a viewer may see.

    @abstractmethod
    def options(self, battle: B, fighter: str, viewer: Viewer, with_more: bool = True) -> Sequence[Option]:
        """Lists everything that the fighter might do, each legal or with the reason why not.

        Without `with_more`, a game may save time by leaving out those of the group "more".
        """

    def options_ahead(self, battle: B, fighter: str, viewer: Viewer) -> Sequence[Option]:
        """Lists a waiting fighter's options as they would be if its turn began now."""
        return self.options(battle, fighter, viewer)

    @abstractmethod
    def view(self, battle: B, viewer: Viewer) -> BattleView:
        """Returns all that this viewer may see of the battle."""

    @abstractmethod
    def tell(self, battle: B, events: Sequence[E], viewer: Viewer) -> list[Passage]:
        """Returns all that this viewer may read of these events."""

    def inspect(self, battle: B, fighter: str, viewer: Viewer) -> SheetView | None:
        """Returns all that this viewer may see of one fighter's sheet; None if there is no such fighter."""
        return next((BareSheet(each) for each in self.view(battle, viewer).order if each.id == fighter), None)

    def looks_the_same_to_all(self, battle: B) -> bool:
        """Says whether `view` and `options` now give every viewer the same, so that one drawing does for all."""
        return False

    def reveals(self, battle: B, events: Sequence[E]) -> bool:
        """Says whether these events told a player something that was hidden, so that they cannot be taken back."""
        return self.view(battle, Viewer()) != self.view(battle, Viewer(dm=True))

    # The end.

    @abstractmethod
    def aftermath(self, battle: B) -> list[Aftermath]:
        """Returns what each fighter takes out of the battle."""

    def payout(self, battle: B, sharing: Mapping[str, bool]) -> Payout:
        """Returns what the rules propose; empty unless the party won. `sharing` overrules who has a share."""
        return Payout()

    def verdict(self, battle: B) -> str:
        """Says in a sentence how the battle ended."""
        return verdict(self.progress(battle).winner or NOBODY)

    # Storing.

    def save(self, battle: B) -> Saved:
        return saving.save(battle)

    def load(self, saved: Saved) -> B:
        return saving.load(saved, self.battle_type, self.sheet_type, GenericAlias(Script, self.sheet_type))

    def load_sheet(self, stored: Json) -> Any:
        return convert(stored, self.sheet_type)

    def load_events(self, stored: list[Json]) -> list[E]:
        events: list[E] = convert(stored, GenericAlias(list, self.event_type))
        return events

    def as_it_was(self, now: Saved, earlier: Json) -> Saved:
        """Returns an earlier state, for a rewind or a replay, with today's secrets still kept."""
        return saving.still_veiled(now, earlier)
