"""Converts a check from the terms of the DM's form to the type that the rules take."""

import msgspec

from compendium.models import Entry
from quests.models import AskedCheck, Prepared
from rules.game import Json
from rules.zurpg.content import entries
from rules.zurpg.exploring.checks import OPPOSED, Check
from rules.zurpg.language.terms import ROLLED
from rules.zurpg.sheets.sheet import Sheet, enemy_sheet

_SWITCHES = ("hidden", "with_tool", "quarry_hides", "noticed")


def check_of(asked: AskedCheck) -> Check:
    return msgspec.convert(asked.terms, Check)


def prepared_check(prepared: Prepared) -> Check:
    return check_from(prepared.terms, next(iter(prepared.entries()), None))


def check_from(terms: Json, opponent: Entry | None) -> Check:
    """Builds a check from a form's terms. Without an enemy, the number stands for an opponent's stats."""
    kind, number = terms["kind"], terms.get("number")
    sheet: Sheet | None = None
    if kind in OPPOSED:
        someone = entries.Enemy("someone", {"hearts": 1, **dict.fromkeys(ROLLED, number or 0)})
        sheet, number = opponent.sheet if opponent else enemy_sheet(someone) if number else None, None
    return Check(
        kind="stat" if kind in ROLLED else kind,
        stat=kind if kind in ROLLED else "power",
        number=number,
        opponent=sheet,
        reason=terms.get("reason", "").rstrip("."),
        dice=terms.get("dice") or 0,
        **{name: terms.get(name, False) for name in _SWITCHES},
    )
