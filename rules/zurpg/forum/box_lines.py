"""Reads the lines of one item or skill, one by one. What cannot be made to work is kept as text."""

import re

from msgspec import structs

from rules.zurpg import language
from rules.zurpg.analysis.faults import faults_in
from rules.zurpg.content.entries import Entry
from rules.zurpg.forum.effects import is_helpful, read_duration, read_effects, read_opening_effects
from rules.zurpg.forum.labels import LONGEST_LINE, plain_case, recognised, split_label, stats_named, whole_number
from rules.zurpg.forum.moves import Move
from rules.zurpg.forum.profile import MOST_COPIES
from rules.zurpg.forum.rolls import Aim, Roll, phrases_of, read_aim, read_roll
from rules.zurpg.language.terms import AFFINITIES, BOUGHT, Affinity, Bought, Stat

MOST_ACTIONS, MOST_EFFECTS = 20, 40
_COSTS = ("costs", "cost", "magic cost", "mp cost")
_AIMS = ("range", "reach", "type", "target", "targets")
_NUMBERS = {"sell value": 50_000, "stat point cost": 99, "amount": MOST_COPIES}
LABELS = (*_COSTS, *_AIMS, *_NUMBERS, "requirements", "restrictions", "charge", "description", "effect")
LABELS += ("if success", "if fail", "duration", "damage", "neutral damage", "affinity", "stolen by", "site data")

_BONUS = re.compile(r"([+-]? ?[0-9]{1,2})(?:/[+-]?[0-9]{1,2})?|([+-])0d([0-9]{1,2})")
_HANDS = re.compile(r"(one|two|1|2).?hand(?:ed|s)?")


def label_of(written: str) -> str | None:
    """Returns the known label that was written, if any. `EFFECT 1` and `EFFECT A` are both an effect."""
    return recognised(re.sub(r" (?:[0-9]|[a-z])$", "", written), LABELS)


class BoxLines:
    def __init__(self, name: str) -> None:
        self.name, self.warnings = name, list[str]()
        self.moves: list[Move] = []
        self.shared = Move(name)  # the costs and the aim that stand above every action
        self.heading = ""  # a line such as `Slash:`, which names what follows
        self.bonuses: dict[Stat, int] = {}
        self.requires: dict[Bought, int] = {}
        self.opening: list[language.Effect] = []
        self.numbers: dict[str, int] = {}
        self.text: list[str] = []
        self.kept: list[str] = []
        self.aims: list[str] = []  # the lines that gave one, to keep if no action can use it
        self.two_handed = False
        self.affinity: Affinity | None = None
        self.data = self.stolen_by = ""
        self.effects_seen, self.effect_was_read = 0, False
        self.is_conditional = False  # under a line such as `Fire Bonus:`, which is not always so

    def move(self, for_roll: bool = False) -> Move | None:
        if self.heading or not self.moves or (for_roll and self.moves[-1].roll):
            if len(self.moves) == MOST_ACTIONS:
                return None
            name = (self.heading or self.name)[: language.MAX_NAME - 3]
            taken = {move.name for move in self.moves}
            names = (name, *(f"{name} {n}" for n in range(len(taken) + 1, 2 * MOST_ACTIONS + 1)))
            self.moves.append(Move(next(each for each in names if each not in taken)))
            self.heading = ""
        return self.moves[-1]

    def spoken_of(self) -> Move:
        """Returns the action that a line stands under, or else the whole box."""
        return (self.move() if self.heading or self.moves else None) or self.shared

    def doubt(self, line: str) -> None:
        self.warnings.append(f"{self.name}: “{line[:80]}” could not be read in full, and is kept as text.")

    def keep_heading(self) -> None:
        if self.heading and f"{self.heading}:" not in self.kept[-2:]:
            self.kept.append(f"{self.heading}:")

    def read(self, line: str) -> None:
        if not self.understood(line):
            self.keep_heading()
            self.kept.append(line)

    def understood(self, line: str) -> bool:
        if line.lower().startswith("site data:"):
            self.data = line.partition(":")[2]
            return True
        if len(line) > LONGEST_LINE:
            return False
        if roll := read_roll(line):
            if not (is_whole := self.roll(roll)):
                self.doubt(line)
            return is_whole
        if plain_case(line).startswith("roll your "):
            self.doubt(line)
        if not (pair := split_label(line)):
            return self.aim(line, line)
        written, value = pair
        label = label_of(written)
        if self.is_conditional and (
            stats_named(written) or label in ("damage", "neutral damage", "effect", "duration", *_AIMS, *_COSTS)
        ):
            return False
        if stats := stats_named(written):
            return self.bonus(stats, value)
        if label:
            self.is_conditional = label == "if fail" and not value
            return self.labelled(label, value, line)
        if affinity := next((each for each in AFFINITIES if re.fullmatch(f"{each}( .*)? bonus", written)), None):
            self.affinity, self.is_conditional = affinity, not value
            return False
        if not value or read_roll(value):
            self.keep_heading()
            self.heading, self.is_conditional = line.partition(":")[0].strip(), False
            return not value or self.understood(value)
        return False

    def roll(self, roll: Roll) -> bool:
        """Takes in a roll line, and returns whether it was understood.

        Other words after the roll may change it, so unless they are understood the line is kept too.
        """
        if not (move := self.move(for_roll=True)):
            return False
        self.is_conditional = False
        move.roll, move.aim = roll, roll.aim.over(move.aim)
        return not roll.rest or self.after_roll(move, roll.rest)

    def after_roll(self, move: Move, rest: str) -> bool:
        before, label, damage = re.split(r"((?:neutral )?damage:|$)", rest, maxsplit=1)
        aims = [read_aim(phrase) for phrase in phrases_of(before)]
        for aim in filter(None, aims):
            move.aim = aim.over(move.aim)
        return (not label or self.understood(label + damage)) and all(aims)

    def aim(self, text: str, line: str) -> bool:
        if self.is_conditional or not (aim := read_aim(text)):
            return False
        move = self.spoken_of()
        move.aim = aim.over(move.aim)
        self.aims.append(line)
        return True

    def bonus(self, stats: list[Stat], value: str) -> bool:
        # One with a condition, or under an action or a mode, is not always on, so it stays text.
        if not (found := _BONUS.fullmatch(plain_case(value).rstrip("."))) or self.heading:
            return False
        amount = int(found[1].replace(" ", "")) if found[1] else int(found[2] + found[3])
        totals = {stat: self.bonuses.get(stat, 0) + amount for stat in stats}
        fits = all(abs(total) <= language.MAX_MODIFIER for total in totals.values())
        self.bonuses |= totals if fits else {}
        return fits

    def labelled(self, label: str, value: str, line: str) -> bool:
        if label == "description":
            self.text.append(value)
            for aim in filter(None, map(read_aim, value.split("."))):
                self.shared.aim = aim.over(self.shared.aim)
            return True
        if label == "stolen by":
            self.stolen_by = value
            return True
        if label == "affinity":
            named = next((each for each in AFFINITIES if each == plain_case(value).rstrip(".")), None)
            self.affinity = named or self.affinity
            return named is not None
        if label == "requirements":
            unread = [phrase for phrase in phrases_of(value) if not self.requirement(phrase, line)]
            return not unread
        if label in _AIMS:
            return self.aim(value, line) or (label.startswith("target") and self.aim(f"{value} targets", line))
        if label == "if success" and (not value or "damage:" in plain_case(value[:20])):
            return not value or self.understood(value)
        if label in ("effect", "if success"):
            self.effect_was_read = self.effect(value)
            return self.effect_was_read or (label == "effect" and self.aim(value, line))
        if label == "duration":
            return self.duration(value)
        if label in ("damage", "neutral damage"):
            understood = self.damage(value if label == "damage" else f"{value} neutral")
        elif label in (*_COSTS, "charge"):
            understood = self.term("charge" if label == "charge" else "magic", value)
        elif label in _NUMBERS:
            understood = self.number(label, value)
        else:
            return False
        if value and not understood:
            self.doubt(line)
        return understood

    def requirement(self, phrase: str, line: str) -> bool:
        if hands := _HANDS.search(phrase):
            self.two_handed |= hands[1] in ("two", "2")
            return hands[0] == phrase
        if aim := read_aim(phrase):
            self.shared.aim = aim.over(self.shared.aim)
            self.aims.append(line)
            return True
        for stat in BOUGHT:
            if need := re.fullmatch(rf"(?:at least )?([0-9]{{1,4}})\+? {stat}|{stat}:? ([0-9]{{1,4}})\+?", phrase):
                self.requires[stat] = int(need[1] or need[2])
                return True
        return phrase == "none"

    def term(self, name: str, value: str) -> bool:
        unit = "actions?" if name == "charge" else "magic(?: points?)?|mp"
        found = re.fullmatch(rf"([0-9]{{1,3}})(?: ?(?:{unit}))?\.?", plain_case(value))
        if not found or (name == "charge" and int(found[1]) > 20):
            return plain_case(value).rstrip(".") == "none"
        self.spoken_of().terms[name] = int(found[1])
        return True

    def number(self, label: str, value: str) -> bool:
        if (number := whole_number(value.lstrip("xX×"), _NUMBERS[label])) is not None:
            self.numbers[label] = number
        return number is not None

    def damage(self, value: str) -> bool:
        if not self.moves or not self.moves[-1].roll or self.moves[-1].damage:
            return False
        move = self.moves[-1]
        try:
            move.damage = language.read_damage_line(value.replace(". ", " ").rstrip("."))
        except ValueError:
            # `+4 (Fire)` is still +4, and the rest is kept as text.
            if start := re.match(r"([+-]?[0-9]{1,3}|halved|none)(?= [(a-z]|[,;])", plain_case(value)):
                is_neutral = start[1].isdigit() and value.endswith("neutral")
                move.damage = f"{start[1]} neutral" if is_neutral else start[1]
            return False
        return True

    def effect(self, value: str) -> bool:
        """Takes in an effect line, and returns whether it was understood.

        One that would never play, such as `Restores 0 Hearts`, stays text.
        """
        self.effects_seen += 1
        if self.effects_seen > MOST_EFFECTS:
            return False
        if opening := read_opening_effects(value):
            if faults_in(Entry("Trial", "skill", triggers=(language.Trigger("battle_start", opening),))):
                return False
            self.opening += opening
            return True
        if not (effects := read_effects(value)):
            return False
        roll = self.moves[-1].roll if self.moves and not self.heading else None
        # "Restores 2 Hearts" under an attack hardly means the enemy's, but does not say whose.
        if roll and "target" not in plain_case(value) and any(map(_helps_the_target, effects)):
            return False
        action, _ = Move("Trial", roll, entries=[effects]).action(self.shared)
        if faults_in(Entry("Trial", "skill", actions=(action,))) or not (move := self.move()):
            return False
        move.entries.append(effects)
        return True

    def duration(self, value: str) -> bool:
        rounds = read_duration(value)
        if not (rounds and self.effect_was_read and self.moves and self.moves[-1].entries):
            return False
        last = self.moves[-1].entries
        last[-1] = tuple(
            structs.replace(e, lasts=rounds) if isinstance(e, language.Give | language.Bonus) else e
            for e in last[-1]
        )
        return True

    def finish(self) -> tuple[language.Action, ...]:
        """Returns the actions. A cost or an aim that none of them could take goes back to being text."""
        self.keep_heading()
        made = [move.action(self.shared) for move in self.moves if move.does_something]
        idle = [move for move in self.moves if not move.does_something] + ([] if made else [self.shared])
        self.kept += [f"{term.title()}: {number}" for move in idle for term, number in move.terms.items()]
        misaimed = [action.name for action, as_said in made if not as_said]
        if misaimed or any(move.aim != Aim() for move in idle):
            kept = set(self.kept)
            self.kept += [line for line in dict.fromkeys(self.aims) if line not in kept]
        self.warnings += [f"{name} cannot be aimed as the profile says: check its card." for name in misaimed]
        return tuple(action for action, _ in made)


def _helps_the_target(effect: language.Effect) -> bool:
    return effect.to != "self" and is_helpful(effect)
