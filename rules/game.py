"""The one interface that every game stands behind. The site stores and shows battles through it alone."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from rules.dice import Dice
from rules.sums import Sum

Json = dict[str, Any]

PARTY = "party"
FOES = "foes"
NOBODY = "nobody"


class Viewer(Struct, frozen=True):
    """Who is looking or commanding: whether they are the DM, and the fighters that are theirs to play."""

    dm: bool = False
    fighters: frozenset[str] = frozenset()

    def may_play(self, fighter: str) -> bool:
        return self.dm or fighter in self.fighters


class Entrant(Struct, frozen=True):
    """Someone about to fight. `sheet` is the game's own type; `condition` is what an `Aftermath` left."""

    id: str
    side: str
    sheet: Any
    condition: Json = {}


class Aftermath(Struct, frozen=True):
    """What a battle leaves behind for one fighter."""

    fighter: str
    condition: Json
    used_up: tuple[str, ...]
    rupees: int


class Saved(Struct, frozen=True):
    """A battle as plain data: the sheets, which no step changes, and the small state, which every step does."""

    cast: Json
    state: Json


class ShownRoll(Struct, frozen=True):
    label: str
    faces: tuple[int, ...]
    result: int
    counts_successes: bool = True
    pool: Sum | None = None


class Passage(Struct):
    """One plain sentence of the log, and the dice and sums that it opens into."""

    text: str
    tone: str = "plain"
    rolls: list[ShownRoll] = []
    sums: list[tuple[str, Sum]] = []
    hearts: tuple[str, int] | None = None  # whose Hearts changed, and by how much


B = TypeVar("B")
C = TypeVar("C")
E = TypeVar("E")


class Game(Protocol[B, C, E]):
    """B is the game's battle, C its commands and E its events."""

    key: str
    name: str
    format: int

    def start(self, entrants: Sequence[Entrant], dice: Dice) -> tuple[B, list[E]]: ...

    def read_command(self, text: str) -> C:
        """Raises `Refusal` if the text is no command."""

    def apply(self, battle: B, command: C, viewer: Viewer, dice: Dice) -> list[E]:
        """Changes the battle in place, or raises `Refusal`."""

    def waiting_for(self, battle: B) -> str | None:
        """The fighter who must move next; None once the battle is over."""

    def options(self, battle: B, fighter: str) -> Sequence[object]:
        """Everything that the fighter might do, each legal or with the reason why not."""

    def view(self, battle: B, viewer: Viewer) -> object:
        """All that this viewer may see of the battle."""

    def inspect(self, battle: B, fighter: str, viewer: Viewer) -> object | None:
        """All that this viewer may see of one fighter's sheet; None if there is no such fighter."""

    def tell(self, battle: B, events: Sequence[E], viewer: Viewer) -> list[Passage]:
        """All that this viewer may read of these events."""

    def aftermath(self, battle: B) -> list[Aftermath]: ...

    def save(self, battle: B) -> Saved: ...

    def load(self, saved: Saved) -> B: ...

    def load_events(self, stored: list[Json]) -> list[E]: ...
