"""Everything that one person has put into the site, as a zip. It holds nothing that others wrote in private."""

from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.core.files.storage import default_storage

from accounts.models import User
from characters import exporting
from characters.models import Character, Comment, Entry, Version
from quests.models import Hunt, Poster, Quest
from tables.models import TYPED, Line


def _character(character: Character) -> dict[str, Any]:
    versions = Version.objects.filter(proposal__character=character)
    return {
        **{
            name: getattr(character, name) for name in ("id", "name", "game", "description", "portrait", "retired")
        },
        "sheet": character.fighter_sheet,
        "imported_from": character.imported_from,
        "ledger": list(character.ledger.values("at", "currency", "amount", "why")),
        "requests": list(versions.values("number", "status", "data", "wish", "message", "reply")),
    }


def _quest(quest: Quest) -> dict[str, Any]:
    return {
        **{name: getattr(quest, name) for name in ("title", "story", "client", "place", "status", "outcome")},
        "recaps": list(quest.sessions.played().values("number", "recap")),
        "prepared": list(quest.prepared.values("kind", "title", "text", "notes", "picture")),
    }


def _files(user: User) -> Iterator[tuple[str, bytes | str]]:
    characters = list(user.characters.with_sheets())
    account: dict[str, Any] = {
        "format": 1,
        **{name: getattr(user, name) for name in ("username", "role", "time_zone", "email", "joined_at")},
        "characters": list(map(_character, characters)),
        "quests_run": list(map(_quest, Quest.objects.filter(dm=user))),
        "entries": list(Entry.objects.filter(author=user).values("game", "kind", "name", "data")),
        "posters": list(Poster.objects.filter(dm=user).values("name", "story", "rupees")),
        "claims": list(Hunt.objects.filter(hunter__owner=user).values("poster__name", "account", "paid")),
        "comments": list(Comment.objects.filter(author=user).values("at", "text")),
        "notices": list(user.notices.values("sent_at", "text")),
        "said": list(
            Line.objects.filter(author=user, kind__in=TYPED).order_by("id").values("table", "at", "kind", "data")
        ),
    }
    yield "account.json", msgspec.json.format(msgspec.json.encode(account))
    for character in characters:
        if not character.is_skirmish:
            yield f"characters/{character.pk}.json", exporting.as_json(character)
    pictures = [
        *(each.portrait for each in characters),
        *(step["picture"] for quest in account["quests_run"] for step in quest["prepared"]),
        *(entry["data"].get("picture") for entry in account["entries"]),
    ]
    for name in sorted(set(filter(None, pictures))):
        if default_storage.exists(name):
            with default_storage.open(name) as picture:
                yield name, picture.read()


def as_zip(user: User) -> bytes:
    with ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in _files(user):
            archive.writestr(name, content)
    return out.getvalue()
