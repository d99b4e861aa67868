"""Plays a battle's phases (V9): which are due, in what order they begin, and whom they touch.

A game that has them gives its battle a `script` and a `course`, subclasses `Director`, and calls `begin_due`
whenever no action is under way. A foe that turns into another stays among the `fighters`, so that the log and the
payout can name it. Its new form is a new fighter, which has its place in the `order`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, islice
from typing import Any

from msgspec import Struct, structs

from rules.adventures.model import Battle, Phase
from rules.game import FOES, MAX_FIGHTERS, PARTY, Entrant, Script
from rules.passages import NARRATION, Cue, Passage
from rules.record import Record
from rules.words import unnumbered


class Course(Struct, omit_defaults=True):
    """Holds how far a battle has come through its script. Each step stores it, so a rewind undoes a phase."""

    keys: dict[str, str] = {}  # of each foe's entry, by fighter
    veiled: bool = False  # the battle began so
    begun: list[int] = []
    became: dict[str, str] = {}  # the next form of each fighter that has turned into another


class PhaseBegan(Record, tag=True):
    """Records that a phase began. Its words are in the script."""

    number: int

    def told(self, script: Script[Any] | None) -> Passage:
        text = script.phases[self.number].text if script else ""
        return Passage(text or "The battle takes a turn.", NARRATION, cue=Cue("phase"))


def script_of(battle: Battle, sheet_of: Callable[[str], Any]) -> Script[Any] | None:
    """Returns an adventure's battle's phases, with the sheet of each enemy that they name."""
    named = dict.fromkeys(key for each in battle.phases for key in (each.foe, each.becomes, *each.add) if key)
    return Script(battle.phases, {key: sheet_of(key) for key in named}) if battle.phases else None


def foes_of(battle: Battle, sheet_of: Callable[[str], Any], veiled: bool) -> list[Entrant]:
    """Returns those with whom an adventure's battle starts."""
    return [
        foe
        for key, n in battle.foes.items()
        for foe in [Entrant("", FOES, sheet_of(key), veiled=veiled, key=key)] * n
    ]


def set_up(battle: Any, script: Script[Any] | None, entrants: Mapping[str, Entrant]) -> None:
    """Gives a new battle its phases. `entrants` are by the ids that they have been given."""
    if script:
        foes = {id: each for id, each in entrants.items() if each.key}
        keys = {id: each.key for id, each in foes.items() if each.key in script.sheets}
        battle.script, battle.course = script, Course(keys, any(each.veiled for each in foes.values()))


def earlier_forms(battle: Any) -> Mapping[str, str]:
    """Returns the fighters that have turned into others, each with its next form."""
    course: Course | None = getattr(battle, "course", None)
    return course.became if course else {}


def present_form(battle: Any, id: str) -> str:
    became = earlier_forms(battle)
    while id in became:
        id = became[id]
    return id


def to_come(battle: Any) -> list[Phase]:
    """Returns the phases that have not begun. They are for the DM alone."""
    script = getattr(battle, "script", None)
    return [each for n, each in enumerate(script.phases) if n not in battle.course.begun] if script else []


def _moment_of(phase: Phase) -> tuple[float, int, str]:
    """Says when a phase comes. Ruling: a blow that passes several shares passes the highest first."""
    return -(phase.at_or_below or 0), phase.round or 0, phase.foe


class Director(ABC):
    """Begins the phases of one battle. A game's subclass does to the battle what each of them says."""

    def __init__(self, battle: Any) -> None:
        self.battle = battle
        self.script: Script[Any] = battle.script
        self.course: Course = battle.course

    @abstractmethod
    def share_left(self, id: str) -> float:
        """Returns the share of its Hearts that a fighter has, which is 0 once it has fallen."""

    @abstractmethod
    def announce(self, event: PhaseBegan) -> None: ...

    @abstractmethod
    def turn_into(self, id: str, form: Entrant) -> None:
        """Takes a fighter out, and puts another in its place. The `form` has its name if the two are namesakes."""

    @abstractmethod
    def add(self, entrants: Sequence[Entrant], left_out: int) -> None: ...

    @abstractmethod
    def give(self, id: str, status: str) -> None: ...

    def set_field(self, key: str) -> None:
        """Sets one of the game's `phase_fields`."""
        raise NotImplementedError

    def room(self) -> int:
        """Returns how many more fighters the battle can hold."""
        return max(0, MAX_FIGHTERS - len(self.battle.fighters))

    def _watched(self, phase: Phase) -> list[str]:
        fighters = self.battle.fighters
        named = (fighters[id] for id, key in self.course.keys.items() if key == phase.foe)
        return [each.id for each in named if each.present and each.side != PARTY]

    def _set_off_by(self, phase: Phase) -> list[str] | None:
        """Returns the foes that a phase is about, or None if it is not due.

        Ruling: of several of one kind, it is about the first to be hurt enough. A round's is about all that stand,
        and waits until one does.
        """
        if not phase.round:
            hurt = (id for id in self._watched(phase) if self.share_left(id) <= (phase.at_or_below or 0))
            return list(islice(hurt, 1)) or None
        if self.battle.round < phase.round:
            return None
        return [id for id in self._watched(phase) if self.share_left(id)] or (None if phase.foe else [])

    def due(self) -> list[tuple[int, Phase, list[str]]]:
        """Returns the next phases to begin, which all come at one moment, with their numbers and their foes."""
        if self.battle.winner:
            return []
        waiting = ((n, each) for n, each in enumerate(self.script.phases) if n not in self.course.begun)
        due = [(n, each, foes) for n, each in waiting if (foes := self._set_off_by(each)) is not None]
        first = min((_moment_of(each) for _, each, _ in due), default=None)
        return [each for each in due if _moment_of(each[1]) == first]

    def begin_due(self) -> bool:
        """Begins every phase that is due, and says whether there was one."""
        has_begun = False
        while due := self.due():
            for number, phase, foes in due:
                self._begin(number, phase, [present_form(self.battle, id) for id in foes])
            has_begun = True
        return has_begun

    def _entrant(self, key: str, side: str, veiled: bool, name: str = "") -> Entrant:
        """Returns a newcomer, who has no id until now, so that no gap in the ids tells of one.

        If a rewind has undone its coming, it has the id and so the name that it had then.
        """
        battle, sheet = self.battle, self.script.sheets[key]
        taken = {each.name for each in battle.fighters.values()}

        def is_free(id: str) -> bool:
            if not (known := battle.cast.get(id)):
                return id not in self.course.keys
            is_named_well = known.name == name if name else known.name not in taken or known.name == sheet.name
            return (
                id not in self.course.keys and is_named_well and structs.replace(known, name=sheet.name) == sheet
            )

        id = next(filter(is_free, (f"p{n}" for n in count(1))))
        self.course.keys[id] = key
        return Entrant(id, side, structs.replace(sheet, name=name) if name else sheet, veiled=veiled, key=key)

    def _turn(self, id: str, key: str, veiled: bool) -> str:
        old, name = self.battle.fighters[id], self.script.sheets[key].name
        form = self._entrant(key, old.side, veiled, old.name if name in (old.name, unnumbered(old.name)) else "")
        self.turn_into(id, form)
        self.course.became[id] = form.id
        # The stage goes by this order, and the new form stands where the old one did.
        ids = [each for each in self.battle.fighters if each != form.id]
        ids.insert(ids.index(id), form.id)
        self.battle.fighters = {each: self.battle.fighters[each] for each in ids}
        return form.id

    def _side(self, is_the_party: bool) -> Iterator[str]:
        fighters = (self.battle.fighters[id] for id in self.battle.order)
        return (each.id for each in fighters if each.present and (each.side == PARTY) == is_the_party)

    def _begin(self, number: int, phase: Phase, foes: list[str]) -> None:
        self.course.begun.append(number)
        self.announce(PhaseBegan(number))
        veiled = self.course.veiled or any(id in self.battle.veiled for id in foes)
        if phase.becomes:
            foes = [self._turn(id, phase.becomes, veiled) for id in foes]
        if phase.add:
            keys = islice((key for key, n in phase.add.items() for _ in range(n)), self.room())
            entrants = [self._entrant(key, FOES, veiled) for key in keys]
            self.add(entrants, left_out=sum(phase.add.values()) - len(entrants))
        if phase.field:
            self.set_field(phase.field)
        if phase.status:
            for id in foes if phase.to == "foe" else list(self._side(phase.to == "party")):
                if self.share_left(id):
                    self.give(id, phase.status)
