"""The dice bot's commands (D6)."""

import re

from common import chance
from rules.dice import Pool, RandomDice
from rules.game import Json
from rules.refusal import Refusal
from rules.sums import Part
from rules.words import listed
from tables.models import Seat
from tables.protocols import stage_of

MAX_DICE = 200
MAX_SIDES = 1000
_REASON = r"(?:\s+(?![\s+*/-])(.*))?"
_DICE = re.compile(rf"\$([0-9]*)d([0-9]+){_REASON}", re.IGNORECASE | re.DOTALL)
_STAT = re.compile(rf"\$([a-z]{{2,}})(?:\s*([+-])\s*([0-9]+))?{_REASON}", re.IGNORECASE | re.DOTALL)
_HINT = "That is not a roll. Write it like $12d10, $1d3 or $power +2, with a reason after it if you like."


def _thrown(seat: Seat, count: int, sides: int, reason: str | None) -> Json:
    if not 1 <= count <= MAX_DICE:
        raise Refusal(f"A roll has 1 to {MAX_DICE} dice.")
    if not 2 <= sides <= MAX_SIDES:
        raise Refusal(f"A die has 2 to {MAX_SIDES} sides.")
    faces = RandomDice(chance.source).roll(count, sides, who=seat.voice, why="chat")
    successes = Pool.of(faces).successes if sides == 10 else None
    return {"sides": sides, "faces": faces, "total": sum(faces), "successes": successes, "text": reason or ""}


def _stat(seat: Seat, name: str, more: int, reason: str | None) -> Json:
    pools = stage_of(seat.table).pools(seat)
    if not pools:
        raise Refusal(f"You have no ${name} to roll here. Roll a number of dice, like $12d10.")
    if name not in pools:
        raise Refusal(
            f"There is no ${name}. You can roll {listed((f'${each}' for each in pools), 'or')}, or $12d10."
        )
    pool = pools[name].plus([Part(more, "typed")])
    return {**_thrown(seat, pool.total, 10, reason), "stat": name.capitalize(), "pool": str(pool)}


def is_roll(text: str) -> bool:
    """“$5 says he misses” is speech."""
    return text.startswith("$") and not re.match(r"\$[0-9]+(?:$|\s+(?![\s]|d[0-9]))", text, re.IGNORECASE)


def roll(seat: Seat, text: str) -> Json:
    word, *rest = text.split(maxsplit=1)
    if word.lower() == "$init":
        names_dice = rest and re.match(r"[0-9]|d[0-9]", rest[0], re.IGNORECASE)
        thrown = roll(seat, "$" + " ".join(rest if names_dice else ["1d10", *rest]))
        return {**thrown, "successes": None, "text": thrown["text"] or "initiative"}
    if dice := _DICE.fullmatch(text):
        return _thrown(seat, int(dice[1] or 1), int(dice[2]), dice[3])
    if stat := _STAT.fullmatch(text):
        return _stat(seat, stat[1].lower(), int(stat[2] + stat[3]) if stat[2] else 0, stat[4])
    raise Refusal(_HINT)
