"""Who does what to whom in a rehearsal, and with what.

To rehearse a drain, add "drain" to `_ON_ANYONE` and `"drain": language.Drain(3)` to `_support`.
To have another entry meddle, write triggers like `SOFTENING`, and offer them in `_settings` in witnesses.py.
"""

from itertools import product
from typing import NamedTuple

from rules.zurpg import language
from rules.zurpg.content.entries import Entry
from rules.zurpg.language.terms import AFFINITIES, ROLLED, STATS

PARTY, FOES = ("Ana", "Bo", "Cy", "Dov", "Fay"), ("Orc", "Imp", "Elk", "Ghoul")
FALLEN = ("Dov", "Ghoul")
KIN = ("Ana", "Cy", "Dov")
KINS = {**dict.fromkeys(PARTY + FOES, "Folk"), **dict.fromkeys(KIN, "Kin"), "Imp": "Fiend"}
SPARE = {"Ana": "Cy", "Bo": "Cy", "Orc": "Elk", "Imp": "Elk", "Cy": "Bo", "Elk": "Imp"}
PAIRS = (("Ana", "Orc"), ("Orc", "Ana"), ("Bo", "Orc"), ("Orc", "Bo"))
FRIENDS = (("Bo", "Ana"), ("Ana", "Bo"), ("Orc", "Imp"), ("Ana", "Ana"))
DEED = "Deed"
TRINKETS = (Entry("Trinket", "mask"), Entry("Mitts", "gloves"))
GREATCLUB = Entry("Greatclub", "weapon", hands=2)
LID = Entry("Lid", "shield", hands=1)
STAT_LINE = {"power": 10, "courage": 10, "wisdom": 10, "hearts": 40, "magic": 30}


class Rehearsal(NamedTuple):
    deed: str
    by: str
    on: str
    primed: tuple[tuple[str, str], ...] = ()  # who is put in which of the states that the part asks about
    giver: str = "Bo"  # of the entry's status, which Ana comes in with
    quirk: str = ""  # one of QUIRKS, LATE_BLEEDING or MORE_FALLEN
    meddling: tuple[language.Trigger, ...] = ()  # which everyone has, from another entry


QUIRKS = ("", "the first is picked", "the second is picked", "Ana comes last", "Ana turns down her first choice")
LATE_BLEEDING = "nobody bleeds until the first turn"
MORE_FALLEN = "Fay and Elk have fallen too"


def _backlash(effect):
    hooks = ("lost_hearts", "died")
    return tuple(language.Trigger(hook, (effect,), when=(language.Using("Probe"),)) for hook in hooks)


BACKLASHES = [_backlash(language.Kill(to=to)) for to in ("other", "self", "everyone")]
_IN_THE_PARTY = tuple(language.Compare(language.Measure("side_size", whose), 4) for whose in ("self", "other"))
BACKLASHES.append((language.Trigger("was_hit", (language.Kill(),), when=_IN_THE_PARTY),))
_TO_REMOVE = (language.Bonus("power", 1, to="everyone"), language.Give("burned", to="everyone"))
RENEWAL = (
    language.Trigger("died", (language.Revive(9, to="self"), *_TO_REMOVE)),
    language.Trigger("targeted", _TO_REMOVE),
)
SOFTENING = (language.Trigger("taking_damage", (language.Heal(9, to="self"), language.Adjust(at_most=1))),)
TAKING_COVER = tuple(
    language.Trigger(hook, (language.Cover(reverse=True, to="an_ally"),)) for hook in ("being_hit", "blocked")
)
GIVING_COVER = (language.Trigger("being_hit", (language.Cover(to="an_ally"),)),)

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
_ON_FRIENDS = ("strike", "slay a friend")  # only a performed attack can be aimed at one
REHEARSALS = [
    *(Rehearsal(deed, *pair) for deed, pair in product(_ON_FOES, PAIRS)),
    *(Rehearsal(deed, *pair) for deed, pair in product(_ON_ANYONE, (*PAIRS, *FRIENDS))),
    *(Rehearsal(deed, *pair) for deed, pair in product(_ON_FRIENDS, FRIENDS[:3])),
    *(
        Rehearsal(deed, who, who)
        for deed, who in product(("charge", "rally", "fall", "deadly fall"), ("Ana", "Bo", "Orc"))
    ),
    *(Rehearsal(deed, "Ana", "Ana") for deed in ("wait", "join", "check", "hide", "spot", "steal")),
]
OWN_REHEARSALS = [
    Rehearsal(deed, "Ana", on)
    for deed in (
        "use",
        "fail",
        "fail once",
        "use on two",
        "fail on two",
        "use as a counter",
        "fail as a counter",
        "use out of turn",
    )
    for on in ("Orc", "Bo", "Ana", "Dov")
]


class Wish(NamedTuple):
    """What a part asks about, so that a rehearsal can be made to suit."""

    tags: tuple[str, ...] = ()
    shunned: tuple[str, ...] = ()
    states: tuple[str, ...] = ()  # each is a state, a quantity, "has" or "attuned"
    rolled: str = ""  # the stat that it changes

    def among(self, *choices):
        """Picks the one that is wished for, or else the first that is not shunned."""
        return min(choices, key=lambda choice: (choice not in self.tags, choice in self.shunned))

    @property
    def is_for_several(self):
        return self.among("single", "multiple") == "multiple"

    @property
    def stat(self):
        """Names the stat to roll."""
        return self.among(self.rolled or "courage", *ROLLED)


def _attack(deed, wish):
    lines = {"additive": "+0", "fixed": "3", "halved": "halved", "neutral": "3 neutral"}
    line = "none" if "damaging" in wish.shunned else lines[wish.among(*lines)]
    if deed.startswith("slay"):
        line = {"+0": "+90", "3": "90", "3 neutral": "90 neutral"}.get(line, line)
    return language.Attack(wish.stat, wish.rolled or wish.stat, damage=line, reach=wish.among("melee", "ranged"))


def _support(deed, wish):
    stat, is_neutral = wish.among("power", *STATS), "neutral" in wish.tags
    return {
        "heal": language.Heal(3),
        "boost": language.Bonus(stat, 2, 2),
        "sap": language.Bonus(stat, -2, 2),
        "hurt": language.Damage(5, is_neutral),
        "finish": language.Damage(90, is_neutral),
        "kill": language.Kill(),
        "siphon": language.Siphon(2),
        "charge": language.Heal(3),
        "rally": language.Heal(3, to="everyone"),
        **dict.fromkeys(_ON_FRIENDS, language.Perform(_attack(deed, wish))),
    }[deed]


def deed_entry(rehearsal, wish):
    """The thing that the deed is done with, made to have the tags that are wished for, and to lack the shunned."""
    deed = rehearsal.deed
    shape = {"name": DEED, "speed": "any_time", "magic": 0 if "magical" in wish.shunned else 2}
    shape["charge"] = 1 if "charged" in wish.tags or deed == "charge" else 0
    shape["tags"] = tuple(tag for tag in wish.tags if tag in ("move", "steal", "spot_check", "sneak_up", "field"))
    is_spread = wish.is_for_several
    if deed in _ON_FOES:
        shape |= {"attack": _attack(deed, wish), "targets": "several" if is_spread else "one"}
        shape |= {"effects": (language.Bonus("wisdom", -1),), "contest": "all" if "contest" in deed else "none"}
        shape["on_miss"] = shape["effects"]
    elif deed in (*_ON_ANYONE, *_ON_FRIENDS, "charge", "rally"):
        is_ally = (rehearsal.by in PARTY) == (rehearsal.on in PARTY)
        aim = "self" if deed == "rally" else "enemy" if not is_ally else "several" if is_spread else "one"
        shape |= {"effects": (_support(deed, wish),), "targets": aim}
    else:
        return Entry(DEED, "skill")
    grip = wish.among("one_handed", "two_handed")
    kind = wish.among(
        *(("weapon", "tool") if grip in wish.tags else ("skill", "weapon", "tool")), "spell", "consumable"
    )
    is_held = kind == "weapon" or (kind == "tool" and grip in wish.tags)
    hands = {"one_handed": 1, "two_handed": 2}[grip] if is_held else 0
    affinity = wish.among(*AFFINITIES) if kind == "spell" else wish.among(None, *AFFINITIES)
    shape["magic"] = 2 if kind == "spell" else shape["magic"]
    return Entry(DEED, kind, hands=hands, affinity=affinity, actions=(language.Action(**shape),))
