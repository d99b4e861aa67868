"""This module reads and rolls the dice bot's commands (D6)."""

import re
from typing import NamedTuple

from rules.dice import Pool, RandomDice
from rules.game import Json
from rules.refusal import Refusal
from rules.sums import Part
from rules.words import listed
from tables import chance
from tables.models import Seat
from tables.protocols import provider_for

MAX_DICE = 200
MAX_SIDES = 1000
MAX_NUMBER = 1_000_000
# What a Chinese or Japanese keyboard gives, and a typeset minus. Each letter keeps its place.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–、。\u3000", "--,. ")
_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)d([0-9]+)|([0-9]+))(?=$|[\s+#-]|[.,!](?![0-9]))", re.IGNORECASE)
_WORD = re.compile(r"\s*([a-z]{2,})(?=$|[\s+#.,!-])", re.IGNORECASE)
_BEFORE_REASON = re.compile(r"[.!]*\s*[#,]?\s*")
_MORE_DICE = re.compile(r"[+*/×-]|x\s*[0-9]|[0-9]*d[0-9]", re.IGNORECASE)
_LATER_DICE = re.compile(r"[+-]\s*[0-9]*d[0-9]", re.IGNORECASE)
_SPEECH = re.compile(r"\$\s*[0-9][0-9,.]*(?:$|[?!]|\s+(?![\s+-]|d[0-9]))", re.IGNORECASE)


class _NotARoll(Exception):
    """Signals that the text cannot be read as a roll. `roll` answers it with examples that suit the seat."""


class Term(NamedTuple):
    """Holds some dice, or with no sides a plain number. `number` is below 0 if it is taken away."""

    number: int
    sides: int | None

    def __str__(self) -> str:
        return f"{abs(self.number)}d{self.sides}" if self.sides else str(abs(self.number))


def _read_terms(text: str, place: int, *, needs_sign: bool) -> tuple[list[Term], str]:
    """Returns the terms from this place on, and the reason that follows them."""
    plain, terms = text.translate(_PLAIN), []
    while (found := _TERM.match(plain, place)) and (found[1] or not needs_sign):
        sign, count, sides, number = found.groups()
        terms.append(Term(int(sign + (number or count or "1")), int(sides) if sides else None))
        place, needs_sign = found.end(), True
    gap = _BEFORE_REASON.match(plain, place)
    assert gap
    # What looks like more of the roll must not pass for its reason, unless a # says that it is one.
    if "#" not in gap[0] and (_MORE_DICE.match(plain, gap.end()) or _LATER_DICE.search(plain, gap.end())):
        raise _NotARoll
    return terms, text[gap.end() :].strip()


def _throw(seat: Seat, count: int, sides: int) -> tuple[int, ...]:
    if not 1 <= count <= MAX_DICE:
        raise Refusal(f"A roll has 1 to {MAX_DICE} dice.")
    if not 2 <= sides <= MAX_SIDES:
        raise Refusal(f"A die has 2 to {MAX_SIDES} sides.")
    return tuple(RandomDice(chance.source).roll(count, sides, who=seat.voice, why="chat"))


def _pool(seat: Seat, count: int) -> Json:
    faces = _throw(seat, count, 10)
    return {"sides": 10, "faces": faces, "total": sum(faces), "successes": Pool.of(faces).successes}


def _written(terms: list[Term], words: list[str]) -> str:
    signed = (f"{'−' if term.number < 0 else '+'} {word}" for term, word in zip(terms, words, strict=True))
    return " ".join(signed).removeprefix("+ ")


def _total(seat: Seat, terms: list[Term]) -> Json:
    dice = [term for term in terms if term.sides is not None]
    if not dice:
        raise _NotARoll
    if sum(abs(term.number) for term in dice) > MAX_DICE:
        raise Refusal(f"A roll has 1 to {MAX_DICE} dice.")
    faces: list[int] = []
    amounts = []
    for term in terms:
        if term.sides is not None:
            thrown = _throw(seat, abs(term.number), term.sides)
            faces += thrown
            amounts.append(sum(thrown))
        elif abs(term.number) <= MAX_NUMBER:
            amounts.append(abs(term.number))
        else:
            raise Refusal(f"A roll adds at most {MAX_NUMBER:,} at a time.")
    total = sum(amount if term.number > 0 else -amount for term, amount in zip(terms, amounts, strict=True))
    rolled: Json = {"sides": dice[0].sides, "faces": faces, "total": total, "successes": None}
    if len(terms) > 1:
        rolled["formula"] = _written(terms, list(map(str, terms)))
        rolled["pool"] = f"{_written(terms, list(map(str, amounts)))} = {total}".replace("-", "−")
    return rolled


def _dice(seat: Seat, terms: list[Term]) -> Json:
    """Rolls the dice of these terms.

    Ruling: d10s alone are one pool, whose successes count. Anything else is added up.
    """
    if {term.sides for term in terms} - {None} != {10}:
        return _total(seat, terms)
    count = sum(term.number for term in terms if term.sides)
    if numbers := [term.number for term in terms if not term.sides]:
        raise Refusal(
            "A number beside d10s is ambiguous: it could mean dice, successes or a total. "
            f"For one pool, write ${max(1, count + sum(numbers))}d10. "
            f"To add up the faces, write $total {count}d10{sum(numbers):+d}."
        )
    return _pool(seat, count)


def _stat(seat: Seat, name: str, terms: list[Term]) -> Json:
    pools = provider_for(seat.table).pools(seat)
    if not pools:
        raise Refusal(f"You have no ${name} to roll here. Roll a number of dice, like $12d10.")
    if name not in pools:
        raise Refusal(
            f"There is no ${name}. You can roll {listed((f'${each}' for each in pools), 'or')}, or $12d10."
        )
    if any(term.sides not in (None, 10) for term in terms):
        raise Refusal(f"${name} is a pool of d10s. Add dice to it like this: ${name} +2.")
    pool = pools[name].plus([Part(sum(term.number for term in terms), "typed")])
    return {**_pool(seat, pool.total), "stat": name.capitalize(), "pool": str(pool)}


def is_roll(text: str) -> bool:
    """Says whether the text is meant as a roll. “$5 says he misses” is speech."""
    plain = text.translate(_PLAIN)
    return plain.startswith("$") and not _SPEECH.match(plain)


def _roll(seat: Seat, text: str) -> Json:
    found = _WORD.match(text.translate(_PLAIN), 1)
    word, place = (found[1].lower(), found.end()) if found else ("", 1)
    is_stat = word not in ("", "init", "total")
    terms, reason = _read_terms(text, place, needs_sign=is_stat)
    if is_stat:
        return {**_stat(seat, word, terms), "text": reason}
    if word == "init":
        has_dice = any(term.sides is not None for term in terms)
        return {**_total(seat, terms if has_dice else [Term(1, 10), *terms]), "text": reason or "initiative"}
    if terms and terms[0].number < 0:
        raise _NotARoll
    return {**(_total(seat, terms) if word else _dice(seat, terms)), "text": reason}


def roll(seat: Seat, text: str) -> Json:
    """Rolls what `text` asks for, and returns the data of its line. `text` begins with its dollar sign."""
    try:
        return _roll(seat, text)
    except _NotARoll:
        examples = ["$12d10", "$1d20+5"]
        if pool := next(iter(provider_for(seat.table).pools(seat)), None):
            examples.append(f"${pool} +2")
        raise Refusal(
            f"That is not a roll. Write it like {listed(examples, 'or')}, with a reason after it if you like."
        ) from None
