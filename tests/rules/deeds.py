"""Who does what to whom in a rehearsal, and with what."""

from itertools import product
from typing import NamedTuple

from rules.zurpg import language as say
from rules.zurpg.entries import Entry
from rules.zurpg.terms import AFFINITIES, ROLLED, STATS

PARTY, FOES = ("Ana", "Bo", "Cy", "Dov"), ("Orc", "Imp", "Elk", "Ghoul")
FALLEN = ("Dov", "Ghoul")
KIN = ("Ana", "Cy", "Dov")
SPARE = {"Ana": "Cy", "Bo": "Cy", "Orc": "Elk", "Imp": "Elk", "Cy": "Bo", "Elk": "Imp"}
PAIRS = (("Ana", "Orc"), ("Orc", "Ana"), ("Bo", "Orc"), ("Orc", "Bo"))
FRIENDS = (("Bo", "Ana"), ("Ana", "Bo"), ("Orc", "Imp"), ("Ana", "Ana"))
DEED = "Deed"
TRINKET = Entry("Trinket", "mask")
GREATCLUB = Entry("Greatclub", "weapon", hands=2)
LID = Entry("Lid", "shield", hands=1)
STAT_LINE = {"power": 10, "courage": 10, "wisdom": 10, "hearts": 40, "magic": 30}


class Rehearsal(NamedTuple):
    deed: str
    by: str
    on: str
    primed: tuple[str, ...] = ()  # who is put in the state that the part asks about
    giver: str = "Bo"  # of the entry's status, which Ana comes in with


_ON_FOES = (
    "hit",
    "miss",
    "slay",
    "counter",
    "slaying counter",
    "missed counter",
    "countered",
    "contest",
    "lost contest",
)
_ON_ANYONE = ("heal", "boost", "sap", "hurt", "finish", "kill", "siphon")
REHEARSALS = [
    *(Rehearsal(deed, *pair) for deed, pair in product(_ON_FOES, PAIRS)),
    *(Rehearsal(deed, *pair) for deed, pair in product(_ON_ANYONE, (*PAIRS, *FRIENDS))),
    *(Rehearsal(deed, who, who) for deed, who in product(("charge", "fall", "deadly fall"), ("Ana", "Bo", "Orc"))),
    *(Rehearsal(deed, "Ana", "Ana") for deed in ("wait", "join", "check", "hide", "spot")),
]
OWN_REHEARSALS = [
    Rehearsal(deed, "Ana", on)
    for deed in ("use", "fail", "use on two", "use as a counter", "fail as a counter", "use out of turn")
    for on in ("Orc", "Bo", "Ana", "Dov")
]


class Wish(NamedTuple):
    """What a part asks about, so that a rehearsal can be made to suit."""

    tag: str = ""
    shuns: bool = False
    state: str = ""  # a state, a quantity, "has" or "attuned"
    rolled: str = ""  # the stat that it changes

    @property
    def is_for_several(self):
        return self.tag == ("single" if self.shuns else "multiple")


def _attack(deed, wish):
    tag, shuns = wish.tag, wish.shuns
    usual, other = ("courage", "melee", "+0"), ("power", "ranged", "3")
    lines = {"halved": "halved", "neutral": "3 neutral"}
    if shuns:
        roll, reach, line = other if tag in (*usual, "additive") else usual
        line = "none" if tag == "damaging" else line
    else:
        roll, reach, line = tag if tag in ROLLED else "courage", "ranged" if tag == "ranged" else "melee", "+0"
        line = lines.get(tag, line)
    if deed.startswith("slay") and line != "none":
        line = {"+0": "+90", "3": "90", "3 neutral": "90 neutral"}.get(line, line)
    is_free = tag not in ROLLED
    return say.Attack(
        wish.rolled if wish.rolled and is_free else roll, wish.rolled or roll, damage=line, reach=reach
    )


def _support(deed, tag, shuns):
    stat = tag if tag in STATS and not shuns else "wisdom" if tag == "power" else "power"
    is_neutral = (tag == "neutral") != shuns if tag == "neutral" else False
    return {
        "heal": say.Heal(3),
        "boost": say.Bonus(stat, 2, 2),
        "sap": say.Bonus(stat, -2, 2),
        "hurt": say.Damage(5, is_neutral),
        "finish": say.Damage(90, is_neutral),
        "kill": say.Kill(),
        "siphon": say.Siphon(2),
        "charge": say.Heal(3),
    }[deed]


def deed_entry(rehearsal, wish):
    """The thing that the deed is done with, made to have the tag that is wished for, or to lack it."""
    deed, tag = rehearsal.deed, "" if wish.shuns else wish.tag
    shape = {"name": DEED, "speed": "any_time", "magic": 2, "charge": int(tag == "charged" or deed == "charge")}
    if tag in ("move", "steal", "spot_check", "sneak_up"):
        shape["tags"] = (tag,)
    if wish.shuns and wish.tag == "magical":
        shape["magic"] = 0
    is_spread = wish.is_for_several
    if deed in _ON_FOES:
        shape |= {"attack": _attack(deed, wish), "targets": "several" if is_spread else "one"}
        shape |= {"effects": (say.Bonus("wisdom", -1),), "contest": "all" if "contest" in deed else "none"}
    elif deed in (*_ON_ANYONE, "charge"):
        is_ally = (rehearsal.by in PARTY) == (rehearsal.on in PARTY)
        aim = "field" if tag == "field" else "enemy" if not is_ally else "several" if is_spread else "one"
        shape |= {"effects": (_support(deed, wish.tag, wish.shuns),), "targets": aim}
    else:
        return Entry(DEED, "skill")
    hands = {"one_handed": 1, "two_handed": 2, "weapon": 1}.get(tag, 0)
    kind = tag if tag in ("spell", "tool", "consumable") else "weapon" if hands else "skill"
    affinity = tag if tag in AFFINITIES else "water" if kind == "spell" else None
    return Entry(DEED, kind, hands=hands, affinity=affinity, actions=(say.Action(**shape),))
