"""This module posts what is typed at a table: speech, actions, asides, whispers, the DM's voices (Q4), rolls."""

import re
import unicodedata

from django.db import transaction
from msgspec import to_builtins

from accounts.models import name_key
from rules.game import Json
from rules.games import GAMES
from rules.refusal import Refusal
from rules.words import listed
from tables import log, message_deletion, rolls
from tables.models import THE_DM, Audience, Seat
from tables.protocols import provider_for

MAX_LENGTH = 2000
_LONGEST_NAME = 20  # words
_LONGEST_PERSON = 121  # characters, with the colon
_ALIASES = {"/whisper": "/w", "/msg": "/w", "/n": "/narrate", "/npc": "/as", "/r": "/roll"}
_EXAMPLES = {
    "/me": "Say what you do, like: /me draws a sword.",
    "/ooc": "Add your aside, like: /ooc back in five.",
    "/narrate": "Say what happens, like: /narrate The bridge groans.",
    "/as": "Give a name, a colon and the words, like: /as Ferrykeeper: Mind the step.",
    "/w": "Name someone at the table and add your whisper, like: /w DM I pocket the key.",
    "/secret": "Add a roll or a note that only you and the DM will see, like: /secret $12d10.",
    "/roll": "Name the dice, like: /roll 2d6+1.",
}
# The quote must be closed: its key is beside the slash, so one alone is a slip.
_QUOTED = re.compile(r"""(?<![^\s(])["“‘'`]/(?=.*["”’'`](?!\w))""")
# Anywhere in a message, unless it is quoted or part of a word or an address. A backslash is an easy slip.
_PRIVATE = re.compile(r"(?<!\w)[/\\](?:w|whisper|msg|secret)(?![\w/]|\.\w)", re.IGNORECASE)
_WHISPER_TO = re.compile(r"(/\s*w)\s+(?=(\S+))", re.IGNORECASE)
_ON_A_LATER_LINE = re.compile(r"\n[^\S\n]*(/[a-zA-Z]+)")


def _command(text: str) -> tuple[str, str]:
    """Splits a message into its command, if there is one, and what follows it."""
    word, *rest = text.split(maxsplit=1)
    word = unicodedata.normalize("NFKC", word)
    if not re.match(r"/[a-zA-Z]", word) and not (word == "/" and rest):
        return "", text
    command = _ALIASES.get(word.lower(), word.lower())
    if command not in _EXAMPLES:
        # Someone who meant to whisper must not be heard by all.
        raise Refusal(
            f"There is no {word[:30]} command. You can use {listed(_EXAMPLES, 'or')}, or roll with $12d10."
        )
    if not rest:
        raise Refusal(_EXAMPLES[command])
    if command == "/roll":
        dice = f"${rest[0].lstrip('$＄')}"
        if not rolls.is_roll(dice):
            raise Refusal(_EXAMPLES[command])
        return "", dice
    return command, rest[0]


def _refuse_further_commands(seat: Seat, text: str) -> None:
    """Refuses a command in mid-message, which would be sent as words to everyone who hears the message."""
    text = _QUOTED.sub(" ", unicodedata.normalize("NFKC", text))
    private = _PRIVATE.findall(text)
    if loose := _WHISPER_TO.findall(text):  # "b/w photo" is none, and "I nod/w DM" is
        names = {name.split()[0] for each in _seats(seat) for name in _names(each)}
        private += [command for command, word in loose if name_key(word.rstrip(":,")) in names]
    if private:
        raise Refusal(
            f"Nothing was sent: {private[0]} keeps a message private only as /w or /secret at its very start. "
            "Send that part by itself. If you only meant to mention it, put it in quotes."
        )
    if later := _ON_A_LATER_LINE.search(text):
        raise Refusal(
            f"Nothing was sent: {later[1][:30]} works only at the start of a message. Send it by itself."
        )


def _seats(seat: Seat) -> list[Seat]:
    return list(seat.table.seats.select_related("user", "character").order_by("id"))


def _names(seat: Seat) -> set[str]:
    names = [seat.user.username]
    if seat.character:
        names += [seat.character.name, seat.character.name.split()[0]]
    if seat.is_dm:
        names.append("DM")
    return {name_key(name) for name in names}


def _addressed(seat: Seat, text: str) -> tuple[Seat, str]:
    """Returns whom a whisper is for, and its words. A whisper is never sent on a guess."""
    seats, found = [(each, _names(each)) for each in _seats(seat)], {}
    for word in list(re.finditer(r"\S+", text))[:_LONGEST_NAME]:
        name = name_key(text[: word.end()].rstrip(":,"))
        named = {each: text[word.end() :].strip() for each, names in seats if name in names}
        if named and word[0].endswith(":"):
            found = named
            break
        found |= named
    if not found:
        others = listed((each.voice for each, _ in seats if each != seat), "or")
        raise Refusal(f"Nobody here has that name.{f' You can whisper to {others}.' if others else ''}")
    if len(found) > 1:
        meant = listed((f"/w {each.user}:" for each in found), "or")
        raise Refusal(f"That could mean more than one person. Begin with {meant}")
    ((to, words),) = found.items()
    if not words:
        raise Refusal(_EXAMPLES["/w"])
    return to, words


def _as_someone(seat: Seat, text: str) -> Json:
    # The name of one of the adventure's people may be long, and have colons of its own.
    face_of = provider_for(seat.table).face_of
    names = [" ".join(text[: colon.start()].split()) for colon in re.finditer(":", text[:_LONGEST_PERSON])]
    name = next(filter(face_of, reversed(names)), names[0] if names else "")
    words = text.split(":", name.count(":") + 1)[-1].strip()
    if not (name and words) or (len(name) > 40 and not face_of(name)):
        raise Refusal(_EXAMPLES["/as"])
    if any(name_key(name) in _names(each) for each in _seats(seat) if each.character and not each.is_dm):
        raise Refusal(f"Only {name}'s player says what {name} says.")
    return {"voice": name, "text": words, "face": to_builtins(face_of(name))}


def _asking_to_leave(seat: Seat) -> str:
    words = "asks the DM to be taken out of the battle."
    if more := GAMES[provider_for(seat.table).game].about_leaving:
        return f"{words} ({more})"
    return words


def _read(seat: Seat, command: str, text: str) -> tuple[str, Json]:
    if command in ("/narrate", "/as") and not seat.is_dm:
        raise Refusal("Only the DM narrates, and speaks for the world. Say what you try with /me.")
    if command == "/as":
        return "voice", _as_someone(seat, text)
    if command:
        return {"/me": "act", "/ooc": "aside", "/narrate": "narration"}[command], {"text": text}
    if text.startswith("((") and (aside := text.removeprefix("((").removesuffix("))").strip()):
        return "aside", {"text": aside}
    if unicodedata.normalize("NFKC", text.split()[0]).lower().rstrip(".") == "$removeme":
        return "act", {"text": _asking_to_leave(seat)}
    return ("roll", rolls.roll(seat, text)) if rolls.is_roll(text) else ("say", {"text": text})


def _check(text: str) -> None:
    if not text:
        raise Refusal("Type something to say.")
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A message holds {MAX_LENGTH:,} characters, and this one has {len(text):,}.")
    if "\0" in text:
        raise Refusal("A message cannot hold a null character.")


@transaction.atomic
def say(seat: Seat, text: str) -> None:
    _check(text := text.replace("\r\n", "\n").strip())
    table = log.locked_table(seat.table_id)
    if (words := text.split(maxsplit=1))[0].lower() == "/delete":
        # The name is looked up as a whisper's would be.
        whose = _addressed(seat, f"{words[1].rstrip(':')}: -")[0] if words[1:] else seat
        message_deletion.delete_latest(seat, whose)
        return
    if table.closed:
        raise Refusal("This table is closed. Its log stays here to be read.")
    command, text = _command(text)
    if seat.watching and (command not in ("", "/ooc") or rolls.is_roll(text)):
        raise Refusal("A spectator can only make asides. Join the party to play.")
    audience: Audience = None
    privacy = ""
    if command == "/w":
        to, text = _addressed(seat, text)
        audience = [seat.user_id, to.user_id]
        if seat.is_dm or to.is_dm:
            audience.append(THE_DM)  # whoever takes over the quest can read it too
        privacy = f"Whispered to {'the DM' if to.is_dm else to.voice}"
    elif command == "/secret":
        audience, privacy = [seat.user_id, THE_DM], "Secret" if seat.is_dm else "Seen only by the DM"
    _refuse_further_commands(seat, text)
    if audience:
        command, text = _command(text)
    kind, data = _read(seat, command, text)
    kind = "aside" if seat.watching else kind
    if not audience and kind != "aside":
        audience = provider_for(table).within_earshot(seat)
    voice = seat.user.username if kind == "aside" else seat.voice
    data = {"voice": voice, "dm": seat.is_dm, "privacy": privacy, **data}
    log.write(table, kind, data, author=seat.user, audience=audience)
