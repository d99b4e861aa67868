"""Reads the simple effects that can be read with confidence.

Only a whole sentence counts: half of one would mislead.
"""

import re

from rules.zurpg import language
from rules.zurpg.content.common_statuses import COMMON
from rules.zurpg.forum.labels import NUMBER_WORDS, plain_case, stats_named

_STATUSES = {plain_case(status.name): key for key, status in COMMON.items()} | {
    "taunt": "taunted",
    "burn": "burned",
}
_BOONS = {"liquid-armor", "shield", "sparking", "thorns", "phased-out", "disillusion", "camouflage", "hidden"}
_ROUNDS = r"(a|one|two|three|four|five|[1-9][0-9]?) rounds?"
_ON_HIT = r"(?:(?:if|when) (?:it|this(?: attack)?|the attack) hits,? |on (?:a )?hit,? |if successful,? )?"
_GETS = r"(?:gets?|gains?|receives?|is|are|becomes?|suffers?)"
_GIVES = re.compile(
    rf"{_ON_HIT}(?:(?:the |each )?(targets?|you|user) {_GETS}|gives?|grants?|inflicts?|applies) "
    rf"(.+?)(?: for {_ROUNDS})?"
)
_STARTS = re.compile(
    r"(?:you )?(?:start|begin)s?(?: off| out)?(?: (?:each |every |all |the )?battles?)? with (.+)"
)
_HEALS = re.compile(r"(?:(you) )?(?:restores?|heals?|recovers?|regains?) ([0-9]{1,4}) (hearts?|magic)")


def _sentence(text: str) -> str:
    return plain_case(text).rstrip(".:! ")


def is_helpful(effect: language.Effect) -> bool:
    """Tells whether an effect helps its target. It knows only those that this module reads."""
    if isinstance(effect, language.Give):
        return effect.status in _BOONS or COMMON[effect.status].field
    return not isinstance(effect, language.Bonus) or (isinstance(effect.amount, int) and effect.amount > 0)


def read_duration(text: str) -> int | None:
    found = re.fullmatch(_ROUNDS, _sentence(text))
    return (NUMBER_WORDS.get(found[1]) or int(found[1])) if found else None


def _thing(text: str, to: language.Who, lasts: int | None) -> language.Effect | None:
    if text in _STATUSES:
        return language.Give(_STATUSES[text], lasts, to=to)
    if stack := re.fullmatch(r"(magic )?(regen|bleeding) ?[x×] ?([0-9]{1,2})", text):
        amount = int(stack[3]) * (1 if stack[2] == "regen" else -1)
        return language.Bonus("magic_regen" if stack[1] else "regen", amount, lasts or "battle", to=to)
    bonus = re.fullmatch(r"([+-][0-9]{1,2}) ([a-z ]{1,20})", text)
    if bonus and len(stats := stats_named(bonus[2])) == 1:
        return language.Bonus(stats[0], int(bonus[1]), lasts or "battle", to=to)
    return None


def _things(text: str, to: language.Who, lasts: int | None = None) -> tuple[language.Effect, ...]:
    found = [_thing(part, to, lasts) for part in re.split(r", and |, | and | & ", text)]
    return tuple(filter(None, found)) if all(found) else ()


def read_effects(text: str) -> tuple[language.Effect, ...]:
    """Reads what an action does."""
    sentence = _sentence(text)
    if len(sentence) > 200:
        return ()
    if heals := _HEALS.fullmatch(sentence):
        hearts, magic = (0, int(heals[2])) if heals[3] == "magic" else (int(heals[2]), 0)
        return (language.Heal(hearts, magic, to="self" if heals[1] else "other"),)
    if gives := _GIVES.fullmatch(sentence):
        lasts = read_duration(f"{gives[3]} rounds") if gives[3] else None
        return _things(gives[2], "self" if gives[1] in ("you", "user") else "other", lasts)
    return ()


def read_opening_effects(text: str) -> tuple[language.Effect, ...]:
    """Reads what its owner starts each battle with."""
    found = _STARTS.fullmatch(_sentence(text)) if len(text) <= 200 else None
    return _things(found[1], "self") if found else ()
