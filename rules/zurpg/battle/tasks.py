"""Defines the engine's work in progress.

It is data, so a question can pause an attack across requests and restarts.
"""

from typing import Literal

from msgspec import Struct

from rules.dice import Pool
from rules.record import Record
from rules.sums import Factor, Part, Sum
from rules.zurpg.language import Action, Effect, Lasts, Trigger
from rules.zurpg.language.terms import Rolled, Stat


class Roll(Record):
    fighter: str
    size: Sum
    pool: Pool
    result: Sum  # its successes, with any extra ones
    kind: Literal["first", "rolloff", "reroll", "discarded"] = "first"
    borrowed: bool = False  # its size or result was read off the other party, who may be veiled


class Contest(Struct, omit_defaults=True):
    """Holds an attack's rolls and results against one defender."""

    defender: str
    against: Rolled | None = None
    dice: list[Part] = []
    successes: list[Part] = []
    dodged: bool = False
    was_covering: bool = False  # until this attack hit it
    spared: bool = False  # it cancelled a hit's effects, and so those that wait for all the rolls
    rolls: list[Roll] = []  # of the swing in progress
    attack: int = 0
    defence: int = 0
    offered: list[str] = []  # who has had their one chance of a Reroll Point (D5)
    helped: list[str] = []  # whose free rerolls have been looked at
    wins: int = 0
    best_block: tuple[int, int] | None = None


class Use(Struct, omit_defaults=True):
    """Holds an action that is under way."""

    user: str
    ref: str  # its entry
    action: Action
    targets: list[str]
    tags: tuple[str, ...]
    causes: tuple[str, ...] = ()
    status: str = ""  # the status that granted the action
    cost: int = 0
    dice: list[Part] = []
    successes: list[Part] = []
    borrowed: bool = False
    carried: int | None = None  # successes taken from another roll
    planned: str = ""  # the charge-up move that a Sneak-Up leads to (K4)
    unmodified: bool = False  # N1, read once, so that it holds even if the attacker dies halfway
    swing: int = 0
    contests: list[Contest] = []
    due: int = 0  # the turn at whose end it resumes (N13)
    dying: bool = False  # a last blow, which its user makes although dead
    released: list[Effect] = []  # the stored effects that it passes on, to each whom it hits


class Moment(Struct, omit_defaults=True):
    """Describes something that is happening, which triggers may read and change."""

    tags: tuple[str, ...] = ()
    causes: tuple[str, ...] = ()  # the triggers that led to it
    ref: str = ""
    use: int | None = None
    contest: int | None = None
    amount: int | None = None
    stat: Stat | None = None
    lasts: Lasts = "battle"
    cancelled: bool = False
    damage: Sum | None = None
    # For a hit: the attacker's side of its damage, and the defender's.
    before_armor: int | None = None
    guard: list[Part] = []
    guard_factors: list[Factor] = []
    guard_caps: list[Part] = []
    name: str = ""  # of the action or status that it comes from, where it has no `use`


class Frame(Record):
    """Says whose ability is at work, on whom, and in answer to what."""

    me: str
    other: str | None
    name: str
    ref: str = ""
    status: str = ""
    giver: str | None = None
    moment: int | None = None
    hook: str = ""
    causes: tuple[str, ...] = ()
    others: tuple[str, ...] = ()  # in place of `other`, when the action has several targets
    even_if_dead: bool = False
    is_chooser: bool = False  # `me` is answering a choice that the ability's owner has put


class _Task(Record, tag=True):
    pass


class Fire(_Task):
    trigger: Trigger
    frame: Frame
    id: str


class Apply(_Task):
    """Plays effects in order.

    None reach `unless_dead` once it dies (P1), or one who cancels its moment in `gates`.
    """

    effects: tuple[Effect, ...]
    frame: Frame
    unless_dead: str | None = None
    gates: dict[str, int] = {}
    offered: bool = False  # whoever is picked for one of them may still cancel it


class Do(_Task):
    effect: Effect
    frame: Frame
    target: str
    gate: int | None = None


class Harm(_Task):
    victim: str
    frame: Frame
    moment: int
    hit: int | None = None


Stage = Literal[
    "declare",
    "act",
    "aim",
    "face",
    "swing",
    "swing_again",
    "defend",
    "settle",
    "resolve",
    "damage",
    "effects",
    "conclude",
    "aftermath",
    "counters",
]


class Proceed(_Task):
    """Runs the next stage of an action, with the moment that could have stopped it."""

    stage: Stage
    use: int
    contest: int = 0
    moment: int | None = None


Passing = Literal[
    "battle_start",
    "open",
    "initiative",
    "next_turn",
    "end_turn",
    "delayed",
    "expire",
    "end_round",
    "start_round",
    "regen",
    "magic_regen",
    "upkeep",
    "standings",
    "check",
]


class Means(Record):
    """Holds what is left to do in a turn."""

    actions: int
    free: tuple[str, ...]  # the free abilities that could be used


class Pass(_Task):
    """Moves time on by one step. These tasks stay when the DM cancels a chain."""

    what: Passing
    fighter: str = ""
    status: str = ""
    margin: int = 0  # of a Sneak-Up that was won before the battle (K4)
    unless_beyond: Means | None = None  # a turn that was to end with a move goes on if the move earned more


Task = Fire | Apply | Do | Harm | Proceed | Pass
QuestionKind = Literal["reroll", "counter", "reaction", "cover", "choice"]


class Choice(Record):
    id: str
    label: str
    hint: str = ""


class Question(Record):
    """Asks a fighter to choose.

    `text` and the choices hold no number but the asked fighter's own; `scores` may be veiled.
    """

    fighter: str
    kind: QuestionKind
    text: str
    choices: tuple[Choice, ...]
    safe: str  # spends nothing
    eager: str  # what "always" takes
    scores: tuple[tuple[str, int], ...] = ()
    lethal: bool = False
