"""What is typed at a table: speech, /me and the dice bot's rolls (D6)."""

import re
from random import SystemRandom

from django.db import transaction

from rules.dice import Pool, RandomDice
from rules.game import Json
from rules.refusal import Refusal
from tables import log
from tables.models import Seat

MAX_LENGTH = 2000
MAX_DICE = 200
MAX_SIDES = 1000
_ROLL = re.compile(r"\$([0-9]*)d([0-9]+)(?:\s+(?![\s+*/-])(.*))?", re.IGNORECASE | re.DOTALL)


def _roll(text: str, who: str) -> Json:
    found = _ROLL.fullmatch(text)
    if not found:
        raise Refusal("That is not a roll. Write it like $12d10 or $1d3, with a reason after it if you like.")
    count, sides = int(found[1] or 1), int(found[2])
    if not 1 <= count <= MAX_DICE:
        raise Refusal(f"A roll has 1 to {MAX_DICE} dice.")
    if not 2 <= sides <= MAX_SIDES:
        raise Refusal(f"A die has 2 to {MAX_SIDES} sides.")
    faces = RandomDice(SystemRandom()).roll(count, sides, who=who, why="chat")
    successes = Pool.of(faces).successes if sides == 10 else None
    return {
        "sides": sides,
        "faces": faces,
        "total": sum(faces),
        "successes": successes,
        "text": found[3] or "",
    }


def _read(text: str, who: str) -> tuple[str, Json]:
    if not text:
        raise Refusal("Type something to say.")
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A message holds {MAX_LENGTH:,} characters, and this one has {len(text):,}.")
    if "\0" in text:
        raise Refusal("A message cannot hold a null character.")
    word, *rest = text.split(maxsplit=1)
    if word.lower() == "$removeme":
        return "act", {"text": "asks the DM to be taken out of the battle. (Only Escape does that unasked.)"}
    if word.lower() == "$init":
        roll = _roll("$" + (rest[0] if rest else "1d10"), who)
        return "roll", {**roll, "successes": None, "text": roll["text"] or "initiative"}
    is_money = word[1:].isdecimal() and not re.match(r"d[0-9]", "".join(rest), re.IGNORECASE)
    if text.startswith("$") and not is_money:
        return "roll", _roll(text, who)
    if word.lower() == "/me":
        if not rest:
            raise Refusal("Say what you do, like: /me draws a sword.")
        return "act", {"text": rest[0]}
    if re.fullmatch(r"/[a-zA-Z]+", word):
        # Someone who meant to whisper must not be heard by all.
        raise Refusal(f"There is no {word} command. You can use /me, or roll with $12d10.")
    return "say", {"text": text}


def say(seat: Seat, text: str, key: str = "") -> None:
    kind, data = _read(text.replace("\r\n", "\n").strip(), seat.voice)
    with transaction.atomic():
        table = log.locked_table(seat.table_id)
        if table.closed:
            raise Refusal("This table is closed. Its log stays here to be read.")
        if not (key and table.lines.filter(author=seat.user, key=key).exists()):
            log.write(table, kind, {**data, "voice": seat.voice, "dm": seat.is_dm}, author=seat.user, key=key)
