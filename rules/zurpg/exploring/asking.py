"""Implements `rules.camp.Checks` for ZURPG, from a check as a DM words it to its roll."""

from collections.abc import Mapping, Sequence

import msgspec

from rules.adventures import model
from rules.camp import CheckOdds, Checks, Outcome
from rules.cards import Fault
from rules.dice import Dice
from rules.game import Entrant, Json
from rules.words import label
from rules.zurpg.content.entries import Enemy
from rules.zurpg.exploring import checks
from rules.zurpg.exploring.checks import NAMES, OPPOSED, Check
from rules.zurpg.exploring.room import room_for_reading
from rules.zurpg.language.terms import ROLLED
from rules.zurpg.sheets.sheet import Sheet, enemy_sheet

_NEEDS = {"fall": "A fall needs its height in feet.", "bombplant": "A Bombplant needs its level."}
_MEASURES = {"jump": "Feet.", "fall": "Feet.", "lift": "Pounds.", "bombplant": "Its level."}
_OWN_SWITCHES = {
    "spot": {"quarry_hides": "The quarry is hiding"},
    "sneak_up": {"noticed": "The target knows they are there"},
}
_SWITCHES = ("dice", "hidden", "with_tool", "quarry_hides", "noticed")


def _read(terms: Json) -> Check:
    return msgspec.convert(terms, Check)


class ZurpgChecks(Checks):
    kinds = {stat: f"{label(stat)} check" for stat in ROLLED} | {
        str(kind): name for kind, name in NAMES.items() if kind != "stat"
    }
    opposed = OPPOSED

    def number_means(self, kind: str) -> str:
        if kind in OPPOSED:
            return "The opponent's stat, if no enemy is picked."
        return _MEASURES.get(kind, "Successes.")

    def switches(self, kind: str) -> Mapping[str, str]:
        return {"with_tool": "Done with a tool", **_OWN_SWITCHES.get(kind, {})}

    def fault_in(self, check: model.Check) -> Fault | None:
        kind, number = check.kind, check.number
        if kind in _NEEDS and not number:
            return Fault(("number",), _NEEDS[kind])
        if kind in OPPOSED and not check.opponent:
            if number and number > 999:
                return Fault(("number",), "An opponent's stat is at most 999.")
            if not number and kind != "hide":
                return Fault(("opponent",), "Choose an enemy, or give the opponent's stat as the number.")
        if kind in self.kinds and kind not in OPPOSED and check.opponent:
            return Fault(("opponent",), f"A {self.kinds[kind]} has no opponent.")
        if kind == "fall" and check.hidden:
            return Fault(("hidden",), "A fall's height cannot be hidden: its damage would give it away.")
        if kind == "spot" and not check.reason:
            return Fault(("reason",), "A Spot Check needs a reason to look. A failure is remembered by it.")
        return super().fault_in(check)

    def terms(self, check: model.Check, opponent: Sheet | None) -> Json:
        """Without an enemy, the number of an opposed check stands for its opponent's stats."""
        kind, number = check.kind, check.number
        if kind in OPPOSED:
            if number and not opponent:
                opponent = enemy_sheet(Enemy("someone", {"hearts": 1, **dict.fromkeys(ROLLED, number)}))
            number = None
        terms = {
            "kind": "stat" if kind in ROLLED else kind,
            "stat": kind if kind in ROLLED else "power",
            "number": number,
            "opponent": msgspec.to_builtins(opponent),
            "reason": check.reason.rstrip("."),
        }
        return terms | {name: getattr(check, name) for name in _SWITCHES}

    def name(self, terms: Json) -> str:
        return _read(terms).name

    def in_words(self, terms: Json, for_dm: bool) -> str:
        return _read(terms).in_words(for_dm)

    def odds(self, travellers: Sequence[Entrant], who: str, terms: Json) -> CheckOdds:
        room, check = room_for_reading(travellers), _read(terms)
        hero = room.battle.fighters[who]
        pool = f"{checks.pool_for(room, hero, check).total} {label(check.rolled)}"
        return CheckOdds(
            "" if check.kind == "steal" else pool,
            checks.chance_of(room, hero, check),
            checks.why_not_try(room, hero, check),
        )

    def attempt(
        self, travellers: Sequence[Entrant], who: str, terms: Json, dice: Dice, *, tried: bool, private: bool
    ) -> Outcome:
        return checks.attempt(travellers, who, _read(terms), dice, tried, private)

    def is_unavoidable(self, terms: Json) -> bool:
        return _read(terms).kind == "fall"

    def search(self, terms: Json, room: int) -> str:
        """A fruitless search is remembered for the quest (X5). A hiding place holds only for its room."""
        check = _read(terms)
        return f"{check.memory} {room}" if check.memory and check.kind == "hide" else check.memory

    def was_in_vain(self, terms: Json, succeeded: bool | None) -> bool:
        return succeeded == (_read(terms).kind == "hide")
