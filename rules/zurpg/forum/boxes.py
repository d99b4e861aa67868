"""One item or skill, from its title and lines. What cannot be made to work is kept as its note."""

import base64
import re
from dataclasses import dataclass, field
from typing import Any

import msgspec
from msgspec import structs

from rules.zurpg import language as say
from rules.zurpg.entries import MAX_NOTE, Entry
from rules.zurpg.forum.effects import read_duration, read_effects, read_opening_effects
from rules.zurpg.forum.kinds import guess_kind, with_kind
from rules.zurpg.forum.labels import (
    LONGEST_LINE,
    folded,
    recognised,
    split_label,
    stats_named,
    unbulleted,
    whole_number,
)
from rules.zurpg.forum.markup import plain
from rules.zurpg.forum.profile import MOST_COPIES, Box, Role
from rules.zurpg.terms import AFFINITIES, Affinity, Stat

MOST_ACTIONS = 20
LABELS: tuple[str, ...] = (
    "sell value",
    "requirements",
    "restrictions",
    "costs",
    "cost",
    "charge",
    "stat point cost",
    "amount",
)
LABELS += ("description", "effect", "if success", "if fail", "duration", "damage", "neutral damage", "site data")

_MARK = re.compile(r"\( ?(equipped|enabled|disabled) ?\)$", re.IGNORECASE)
_COST = re.compile(r"\( ?([0-9]{1,2}) ?\) ?")
_SIDE = r"(power|courage|wisdom)(?: ?([+-] ?[0-9]{1,2}))?(?: dice)?"
ROLL = re.compile(
    rf"roll (?:your )?{_SIDE} (?:vs\.?|versus|against) ?"
    rf"(?:the |all )?(?:target'?s?'? )?{_SIDE}\.?(?: ?[*x×] ?([1-9]))?:?"
)
_BONUS = re.compile(r"([+-]? ?[0-9]{1,2})(?:/[+-]?[0-9]{1,2})?|([+-])0d([0-9]{1,2})")


@dataclass
class _Move:
    """An action being read. Its fields are those of `say.Action` and `say.Attack`."""

    name: str
    attacks: list[dict[str, Any]] = field(default_factory=list)
    entries: list[tuple[say.Effect, ...]] = field(default_factory=list)
    terms: dict[str, int] = field(default_factory=dict)


class _Reader:
    def __init__(self, name: str) -> None:
        self.name, self.warnings = name, list[str]()
        self.moves: list[_Move] = []
        self.heading = ""  # a line such as `Slash:`, which names what follows
        self.terms: dict[str, int] = {}
        self.bonuses: dict[Stat, int] = {}
        self.opening: list[say.Effect] = []
        self.numbers: dict[str, int] = {}
        self.text: list[str] = []
        self.kept: list[str] = []
        self.two_handed = False
        self.affinity: Affinity | None = None
        self.data = ""
        self.effect_was_read = False
        self.is_conditional = False  # under a line such as `Fire Bonus:`, which is not always so

    def move(self, for_roll: bool = False) -> _Move | None:
        is_new = self.heading or not self.moves or (for_roll and self.moves[-1].attacks)
        if is_new and len(self.moves) == MOST_ACTIONS:
            return None
        if is_new:
            name = (self.heading or self.name)[: say.MAX_NAME - 3]
            self.moves.append(
                _Move(f"{name} {len(self.moves) + 1}" if any(m.name == name for m in self.moves) else name)
            )
            self.heading = ""
        return self.moves[-1]

    def doubt(self, line: str) -> None:
        self.warnings.append(f"{self.name}: “{line[:80]}” could not be read in full, and is kept as text.")

    def read(self, line: str) -> None:
        if not self.understood(line):
            self.kept += [f"{self.heading}:"] * bool(self.heading) + [line]

    def understood(self, line: str) -> bool:
        if line.lower().startswith("site data:"):
            self.data = line.partition(":")[2]
            return True
        if len(line) > LONGEST_LINE:
            return False
        if roll := ROLL.match(folded(line)):
            # Other words after the roll may change it, so then the line is kept too.
            rest = folded(line)[roll.end() :].strip(" ,;")
            if not (
                is_whole := self.roll(roll) and (not rest or ("damage:" in rest[:20] and self.understood(rest)))
            ):
                self.doubt(line)
            return is_whole
        if folded(line).startswith("roll your "):
            self.doubt(line)
        if not (pair := split_label(line)):
            return False
        written, value = pair
        label = recognised(re.sub(r" (?:[0-9]|[a-z])$", "", written), LABELS)
        if self.is_conditional and (
            stats_named(written) or label in ("damage", "neutral damage", "effect", "duration")
        ):
            return False
        if stats := stats_named(written):
            return self.bonus(stats, value)
        if label:
            self.is_conditional = label == "if fail" and not value
            return self.labelled(label, value, line)
        if written.endswith(" bonus") and (
            affinity := next((a for a in AFFINITIES if a == written.split()[0]), None)
        ):
            self.affinity, self.is_conditional = affinity, not value
            return False
        if not value or ROLL.fullmatch(folded(value)):
            self.kept += [f"{self.heading}:"] * bool(self.heading and f"{self.heading}:" not in self.kept[-2:])
            self.heading, self.is_conditional = line.partition(":")[0].strip(), False
            return not value or self.understood(value)
        return False

    def roll(self, found: re.Match[str]) -> bool:
        if not (move := self.move(for_roll=True)):
            return False
        self.is_conditional = False
        dice, defence = (int((found[n] or "0").replace(" ", "")) for n in (2, 4))
        move.attacks.append(
            {
                "roll": found[1],
                "against": found[3],
                "dice": dice,
                "defence_dice": defence,
                "hits": int(found[5] or 1),
            }
        )
        return True

    def bonus(self, stats: list[Stat], value: str) -> bool:
        # One with a condition, or under an action or a mode, is not always on, so it stays text.
        if not (found := _BONUS.fullmatch(folded(value).rstrip("."))) or self.heading:
            return False
        amount = int(found[1].replace(" ", "")) if found[1] else int(found[2] + found[3])
        totals = {stat: self.bonuses.get(stat, 0) + amount for stat in stats}
        fits = all(abs(total) <= say.MAX_MODIFIER for total in totals.values())
        self.bonuses |= totals if fits else {}
        return fits

    def labelled(self, label: str, value: str, line: str) -> bool:
        if label == "description":
            self.text.append(value)
            return True
        if label == "requirements":
            self.two_handed |= bool(re.search(r"(two|2).?hand", value, re.IGNORECASE))
            return bool(re.fullmatch(r"(one|two|1|2).?hand(ed|s)?\.?|none", value, re.IGNORECASE))
        if label == "if success" and (not value or "damage:" in folded(value[:20])):
            return not value or self.understood(value)
        if label in ("effect", "if success"):
            self.effect_was_read = self.effect(value)
            return self.effect_was_read
        if label == "duration":
            return self.duration(value)
        if label in ("damage", "neutral damage"):
            if not (understood := self.damage(f"{value} neutral" if label != "damage" else value)) and value:
                self.doubt(line)
            return understood
        return self.number(label, value, line)

    def number(self, label: str, value: str, line: str) -> bool:
        if label in ("costs", "cost", "charge"):
            unit = "actions?" if label == "charge" else "magic"
            found = re.fullmatch(rf"([0-9]{{1,2}})(?: {unit})?\.?", folded(value))
            if not found or (label == "charge" and int(found[1]) > 20):
                return False
            move = self.move() if self.heading or self.moves else None
            (move.terms if move else self.terms)["charge" if label == "charge" else "magic"] = int(found[1])
            return True
        most = {"sell value": 50_000, "stat point cost": 99, "amount": MOST_COPIES}.get(label)
        if most is None:
            return False
        if (number := whole_number(value.lstrip("xX×"), most)) is None:
            self.doubt(line)
            return False
        self.numbers[label] = number
        return True

    def damage(self, value: str) -> bool:
        if not self.moves or not self.moves[-1].attacks or "damage" in self.moves[-1].attacks[-1]:
            return False
        try:
            self.moves[-1].attacks[-1]["damage"] = say.read_damage_line(value.replace(". ", " ").rstrip("."))
        except ValueError:
            # `+4 (Fire)` is still +4, and the rest is kept as text.
            if start := re.match(r"([+-]?[0-9]{1,3}|halved|none)(?= [(a-z]|[,;])", folded(value)):
                is_neutral = start[1].isdigit() and value.endswith("neutral")
                self.moves[-1].attacks[-1]["damage"] = start[1] + " neutral" * is_neutral
            return False
        return True

    def effect(self, value: str) -> bool:
        if opening := read_opening_effects(value):
            self.opening += opening
            return True
        effects = read_effects(value)
        move = self.move() if effects else None
        if move:
            move.entries.append(effects)
        return move is not None

    def duration(self, value: str) -> bool:
        rounds = read_duration(value)
        if not (rounds and self.effect_was_read and self.moves and self.moves[-1].entries):
            return False
        last = self.moves[-1].entries
        last[-1] = tuple(
            structs.replace(e, lasts=rounds) if isinstance(e, say.Give | say.Bonus) else e for e in last[-1]
        )
        return True

    def action(self, move: _Move) -> say.Action:
        attack = say.Attack(**move.attacks[0]) if move.attacks else None
        first, *further = move.entries or [()]
        terms = self.terms | move.terms
        only_self = not attack and all(effect.to == "self" for entry in move.entries for effect in entry)
        return say.Action(
            move.name,
            attack,
            targets="self" if only_self else "one",
            magic=terms.get("magic", 0),
            charge=terms.get("charge", 0),
            effects=first,
            further_effects=tuple(further),
        )


def _exact(data: str) -> Entry | None:
    try:
        return msgspec.json.decode(base64.b64decode(data), type=Entry)
    except (ValueError, msgspec.DecodeError, RecursionError):
        return None


def is_marked(title: str) -> bool:
    return bool(_MARK.search(title[-20:]) or _COST.match(title))


def read_box(title: str, lines: list[str], section: str = "") -> tuple[Box, list[str]]:
    """Returns the box and its warnings. `section` is the heading that it stands under, folded."""
    mark, cost = _MARK.search(title[-20:]), _COST.match(title)
    name = (
        plain(title[cost.end() if cost else 0 : len(title) - len(mark[0]) if mark else None]).strip() or "Unnamed"
    )
    reader, marked = _Reader(name[: say.MAX_NAME].strip()), mark[1].lower() if mark else ""
    reader.kept += [name] * (len(name) > say.MAX_NAME)
    reader.numbers |= {"stat point cost": int(cost[1])} if cost else {}
    for line in filter(None, map(unbulleted, lines)):
        reader.read(plain(line))
    reader.kept += [f"{reader.heading}:"] * bool(reader.heading and f"{reader.heading}:" not in reader.kept[-2:])
    actions = tuple(reader.action(move) for move in reader.moves if move.attacks or move.entries)
    unused = [reader.terms] * (not actions) + [
        move.terms for move in reader.moves if not (move.attacks or move.entries)
    ]
    reader.kept += [f"{term.title()}: {number}" for terms in unused for term, number in terms.items()]
    text = " ".join(reader.text)
    note = "\n".join([text] * (len(text) > say.MAX_TEXT) + reader.kept)
    if len(note) > MAX_NOTE:
        reader.warnings.append(
            f"{reader.name} has more text than a card holds. All of it is in the imported profile."
        )
    sell_value = reader.numbers.get("sell value")
    entry = Entry(
        reader.name,
        "skill",
        text=text * (len(text) <= say.MAX_TEXT),
        price=None if sell_value is None else 2 * sell_value,
        affinity=reader.affinity,
        note=note[:MAX_NOTE],
        bonuses={stat: amount for stat, amount in reader.bonuses.items() if amount},
        actions=actions,
        triggers=(say.Trigger("battle_start", tuple(reader.opening)),) if reader.opening else (),
    )
    entry = with_kind(entry, *guess_kind(entry, marked, section, reader.numbers, reader.two_handed))
    entry = structs.replace(entry, points=reader.numbers.get("stat point cost", 0))
    role: Role = "item" if "personal" in section else "signature" if "signature" in section else ""
    box = Box(entry, marked in ("equipped", "enabled"), max(1, reader.numbers.get("amount", 1)), role)
    # Our own export carries an entry's data, which counts as long as nobody has edited the numbers beside it.
    if (
        reader.data
        and (exact := _exact(reader.data))
        and folded(exact.name) == folded(entry.name)
        and same_numbers(exact, entry)
    ):
        return structs.replace(box, entry=exact, exact=True), []
    return box, reader.warnings


def attacks_of(entry: Entry) -> list[say.Attack]:
    return [attack for action in entry.actions for attack in (action.attack, *action.then) if attack]


def same_numbers(one: Entry, other: Entry) -> bool:
    """As far as the forum's lines can say them."""

    def numbers(entry: Entry) -> object:
        rolls = [
            (a.roll, a.against, a.dice if isinstance(a.dice, int) else 0, a.damage) for a in attacks_of(entry)
        ]
        return rolls[:MOST_ACTIONS], {stat: amount for stat, amount in entry.bonuses.items() if amount}

    return numbers(one) == numbers(other)
