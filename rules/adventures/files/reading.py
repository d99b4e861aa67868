"""Reads an adventure's TOML (V1), with no database. What it returns has no faults."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Annotated, Any, NamedTuple

import msgspec
from msgspec import Meta, structs

from rules.adventures.faults import faults_in
from rules.adventures.files.misfits import advice, fields_of, misfits, quoted
from rules.adventures.files.source import MOST_FAULTS, Source
from rules.adventures.model import Adventure, Picture
from rules.adventures.names import ENTRIES, mentions
from rules.cards import Content, ContentRules, Fault
from rules.games import GAMES
from rules.record import Record
from rules.refusal import Refusal
from rules.text_files import text_of

FORMAT = 1
MOST_BYTES = 10_000_000


class OwnEntry(NamedTuple):
    content: Content
    figure: str = ""
    picture: str = ""  # in place of its drawing. A map's picture is a field of its content.


class Reading(NamedTuple):
    adventure: Adventure  # with no `entries` and no ids
    entries: Mapping[str, OwnEntry] = {}
    source: Source = Source("")  # which words a fault that is found later
    noticed: tuple[str, ...] = ()  # sentences for whoever imports it


class _Look(Record):
    figure: Annotated[str, Meta(max_length=40)] = ""
    picture: Picture = ""


def _faults_in_heading(data: Mapping[str, Any]) -> Iterator[Fault]:
    if not data:
        yield Fault((), "This file is empty.")
    if type(number := data.get("format")) is int and number > FORMAT:
        yield Fault(("format",), f"This file is of a newer format than {FORMAT}. Upgrade the site to read it.")
    elif isinstance(game := data.get("game"), str) and game not in GAMES:
        yield Fault(("game",), f"This site has no game {quoted(game)}. {advice(game, GAMES, 'games')}")


def _kind_by_use(sort: str | None, rules: ContentRules, kinds: Mapping[str, Any]) -> str | None:
    if sort not in ("item", "tool"):
        return sort
    return "item" if "item" in kinds else rules.kind_of(rules.keepsake("A keepsake"))


def _own_entries(adventure: Adventure, rules: ContentRules, source: Source) -> dict[str, OwnEntry]:
    kinds: dict[str, Any] = {rules.kind_of(each): type(each) for each in rules.built_in().values()}
    kinds.pop("hero", None)
    uses = {each.key: each.sort for each in mentions(adventure) if each.sort in ENTRIES}
    own: dict[str, OwnEntry] = {}

    def take(key: str, data: dict[str, Any]) -> Iterator[Fault]:
        path = ("entries", key)
        kind = data.pop("kind", None) or _kind_by_use(uses.get(key), rules, kinds)
        if not isinstance(kind, str) or kind not in kinds:
            said = f"An entry cannot be of the kind {quoted(kind)}." if kind else "This entry needs a “kind”."
            yield Fault((*path, "kind"), f"{said} {advice(kind or '', sorted(kinds), 'kinds')}")
            return
        fields = fields_of(kinds[kind])
        look = {name: data.pop(name) for name in fields_of(_Look) if name in data and name not in fields}
        data |= {"kind": kind} if "kind" in fields else {}
        yield from misfits(look, _Look, path)
        yield from misfits(data, kinds[kind], path)
        if not any(misfits(data, kinds[kind])):
            own[key] = OwnEntry(rules.read(kind, data), **look)

    source.refuse(fault for key, data in adventure.entries.items() for fault in take(key, dict(data)))
    source.refuse(
        Fault(("entries", key, *fault.path), fault.reason)
        for key, each in own.items()
        for fault in rules.faults_in(each.content)
    )
    return own


def _unknown_names(own: Mapping[str, OwnEntry], rules: ContentRules) -> Iterator[Fault]:
    """Ruling: these stop nothing, since an entry may wait for something that only its first site's heroes have."""
    for path, reason in rules.name_faults({key: each.content for key, each in own.items()}) if own else ():
        yield Fault(("entries", *path), reason)


def without_ids(adventure: Adventure) -> Adventure:
    rooms = {
        key: structs.replace(room, things=tuple(structs.replace(thing, id="") for thing in room.things))
        for key, room in adventure.rooms.items()
    }
    return structs.replace(adventure, rooms=rooms, doors=tuple(structs.replace(d, id="") for d in adventure.doors))


def refuse_if_too_long(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal(f"An adventure's text is at most {MOST_BYTES // 10**6} MB, and this is longer.")


def read(data: bytes) -> Reading:
    """Raises `Refusal` with the line and the cause of what is wrong. The names of pictures are not looked up."""
    refuse_if_too_long(len(data))
    source = Source(text_of(data))
    source.refuse(_faults_in_heading(source.data))
    source.refuse(misfits(source.data, Adventure))
    adventure = msgspec.convert(source.data, Adventure)
    game = GAMES[adventure.game]
    own = _own_entries(adventure, game.content, source)
    adventure = without_ids(structs.replace(adventure, entries={}))
    contents = {**game.content.built_in(), **{key: each.content for key, each in own.items()}}
    source.refuse(faults_in(adventure, game, contents))
    noticed = islice(_unknown_names(own, game.content), MOST_FAULTS)
    return Reading(adventure, own, source, tuple(map(source.told, noticed)))
