"""Reads a roll line, and the phrases that say how far an action reaches and whom it is aimed at."""

import re
from typing import Literal

from msgspec import Struct, structs

from rules.zurpg.forum.labels import NUMBER_WORDS, plain_case
from rules.zurpg.language.terms import Reach, Rolled

_FOES = r"(?:enem(?:y|ies)|foes?|opponents?|targets?)"
_COUNT = rf"(?:{'|'.join(NUMBER_WORDS)}|1[0-9]|20|[1-9])"
_ALL = r"(?:all|each|every)(?: of)?(?: the| your)?"
_WHOM = rf"(?:{_ALL} {_FOES}|(?:up to )?{_COUNT} (?:different )?{_FOES}|(?:a )?single {_FOES})"
_AIMED = re.compile(
    r"(?:(?:this|it)(?: attack| spell| skill)? )?(?:can |may )?"
    rf"(?:(?:targets?|hits?|attacks?|affects?|strikes?|against|has|of|on) )?({_WHOM}|{_ALL} all(?:y|ies))"
)
_REACH = re.compile(
    r"(?:(?:this(?: attack| spell| weapon)?|it) (?:is|counts as) |it's |counts as )?(?:a )?"
    r"(ranged|long.range|projectile|melee)(?: attack| weapon| spell)?"
)
_STAT = "power|courage|wisdom"
_ROLL = re.compile(
    rf"roll (?:your |its |their )?(?P<roll>{_STAT})(?: dice)?(?: ?(?P<dice>[+-] ?[0-9]{{1,4}}))?(?: dice)? "
    rf"(?:vs\.?|versus|against) ?(?:(?P<whom>{_WHOM}|all)'?s?'? |(?:the |your |an? )?(?:{_FOES}'?s?'? )?)"
    rf"(?P<against>{_STAT})(?: dice)?(?: ?(?P<defence>[+-] ?[0-9]{{1,2}}))?(?: dice)?(?![0-9])"
    r"\.?(?: ?[*x×] ?(?P<hits>1[0-9]|20|[1-9])(?![0-9]))?:?"
)
_STATS: dict[str, Rolled] = {"power": "power", "courage": "courage", "wisdom": "wisdom"}
# Words that speak of an aim, in a line that could not be read as one.
HINTS_AT_AIM = re.compile(rf"\b(?:ranged|{_ALL} {_FOES}|(?:{_COUNT}|multiple|several) (?:enemies|foes|targets))\b")


class Aim(Struct, frozen=True):
    """Holds an action's reach and targets, with None for what the profile has not said."""

    reach: Reach | None = None
    whom: Literal["enemies", "allies"] | int | None = None  # all of one side, or at most so many

    def over(self, other: "Aim") -> "Aim":
        return Aim(self.reach or other.reach, self.whom or other.whom)


class Roll(Struct, frozen=True):
    roll: Rolled
    against: Rolled
    dice: int
    defence_dice: int
    hits: int
    aim: Aim
    rest: str  # what the line says after the roll, in plain case


def _aimed_at(words: str) -> Aim:
    if re.match(_ALL, words):
        return Aim(whom="allies" if words.endswith(("ally", "allies")) else "enemies")
    count = words.removeprefix("up to ").split()[0]
    return Aim(whom=1 if count == "single" else NUMBER_WORDS.get(count) or int(count))


def phrases_of(text: str) -> list[str]:
    return [phrase.strip() for phrase in re.split(r"[.,;!()&/]| and ", plain_case(text)) if phrase.strip()]


def read_aim(text: str) -> Aim | None:
    """Reads a reach or targets, but only if the text says nothing else: "ranged attacks miss you" is no reach."""
    aim = Aim()
    for phrase in phrases_of(text):
        if reach := _REACH.fullmatch(phrase):
            aim = structs.replace(aim, reach="melee" if reach[1] == "melee" else "ranged")
        elif aimed := _AIMED.fullmatch(phrase):
            aim = _aimed_at(aimed[1]).over(aim)
        else:
            return None
    return None if aim == Aim() else aim


def read_roll(line: str) -> Roll | None:
    text = plain_case(line)
    if not (found := _ROLL.match(text)):
        return None
    dice, defence = (int((found[name] or "0").replace(" ", "")) for name in ("dice", "defence"))
    return Roll(
        _STATS[found["roll"]],
        _STATS[found["against"]],
        dice,
        defence,
        int(found["hits"] or 1),
        _aimed_at(found["whom"]) if found["whom"] else Aim(),
        text[found.end() :].strip(" ,;"),
    )
