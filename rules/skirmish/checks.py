"""Rolls checks between encounters.

Ruling: a check is 1d10 plus twice the rank of a stat, as an attack's roll is.
"""

from collections.abc import Sequence

import msgspec

from rules.adventures.model import Check
from rules.camp import CheckOdds, Checks, Outcome
from rules.cards import Fault
from rules.dice import Dice
from rules.game import Entrant, Json
from rules.passages import Passage, ShownRoll
from rules.skirmish.content.entries import STATS
from rules.sums import Part, Sum
from rules.words import label, sentence

SIDES = 10


def _read(terms: Json) -> Check:
    return msgspec.convert(terms, Check)


def _bonus(hero: Entrant, check: Check) -> list[Part]:
    return [Part(2 * hero.sheet.stats.get(check.kind, 0), f"2 × {label(check.kind)}"), Part(check.dice, "the DM")]


def _hero(travellers: Sequence[Entrant], who: str) -> Entrant:
    return next(each for each in travellers if each.id == who)


class SkirmishChecks(Checks):
    kinds = {stat: f"{label(stat)} check" for stat in STATS}

    def fault_in(self, check: Check) -> Fault | None:
        if check.opponent:
            return Fault(("opponent",), "A check in Skirmish is against a number, and has no opponent.")
        return super().fault_in(check)

    def terms(self, check: Check, opponent: None) -> Json:
        terms: Json = msgspec.to_builtins(check)
        return terms

    def name(self, terms: Json) -> str:
        return self.kinds[terms["kind"]]

    def in_words(self, terms: Json, for_dm: bool) -> str:
        check, words = _read(terms), self.name(terms)
        if check.number and (for_dm or not check.hidden):
            words += f" against {check.number}{' (hidden)' if check.hidden else ''}"
        return f"{words}: {check.reason.rstrip('.')}" if check.reason else words

    def odds(self, travellers: Sequence[Entrant], who: str, terms: Json) -> CheckOdds:
        check = _read(terms)
        bonus = Sum.of(_bonus(_hero(travellers, who), check)).total
        button = f"1d{SIDES}{bonus:+d}" if bonus else f"1d{SIDES}"
        if check.hidden or not check.number:
            return CheckOdds(button)
        return CheckOdds(
            button, len([face for face in range(1, SIDES + 1) if face + bonus >= check.number]) / SIDES
        )

    def attempt(
        self, travellers: Sequence[Entrant], who: str, terms: Json, dice: Dice, *, tried: bool, private: bool
    ) -> Outcome:
        hero, check = _hero(travellers, who), _read(terms)
        faces = dice.roll(1, SIDES, who=who, why="check")
        total = Sum.of([Part(faces[0], "the die"), *_bonus(hero, check)])
        roll = ShownRoll(self.name(terms), faces, total.total, counts_successes=False, explained=total)
        won = None if check.number is None else total.total >= check.number

        def told(for_dm: bool) -> list[Passage]:
            text = f"{hero.sheet.name}'s {sentence(self.in_words(terms, for_dm))} {total.total}."
            if won is None or (check.hidden and not for_dm):
                return [Passage(text, "plain", [roll])]
            return [Passage(f"{text} {'Success' if won else 'Failure'}.", "heal" if won else "miss", [roll])]

        return Outcome(told(for_dm=False), told(for_dm=True), [], won)
