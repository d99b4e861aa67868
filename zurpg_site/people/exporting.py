"""This module zips all that one person has put into the site, and nothing that others wrote in private.

Rows are written out with all of their columns, so that a new one is not forgotten, and in a few queries each.
"""

from collections.abc import Iterator
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.core.files.storage import default_storage
from django.db.models import Model, Prefetch, Q

from accounts.models import User
from adventures.models import Adventure, EntryKey
from characters.models import Character, Claim, Comment, LedgerLine, Version
from combat.models import Practice
from compendium.models import Entry
from quests.models import AskedCheck, Clear, Hunt, Notebook, Poster, Quest
from rules.games import GAMES
from storage.search import FoldedField
from tables.models import TYPED, Line
from zurpg_site.people import sentences
from zurpg_site.people.typed_words import steps_typed_by

Row = dict[str, Any]
_LEFT_OUT = {"invitation", "version"}  # a link that lets its reader in, and a count of saves


def _columns(row: Model) -> Row:
    fields = [
        each for each in row._meta.concrete_fields if not (each.is_relation or isinstance(each, FoldedField))
    ]
    return {field.name: getattr(row, field.name) for field in fields if field.name not in _LEFT_OUT}


def _entry(entry: Entry) -> Row:
    return {
        name: getattr(entry, name)
        for name in ("game", "key", "kind", "name", "data", "figure", "picture", "published", "retired")
    }


def _character(character: Character) -> Row:
    claim, rules = getattr(character, "claim", None), GAMES[character.game].content
    row = {
        **_columns(character),
        "sheet": character.fighter_sheet,
        "possessions": [
            {**_columns(each), **_entry(each.entry), "data": rules.for_players(each.entry.content)}
            for each in character.possessions.all()
        ],
        "ledger": [_columns(line) for line in character.ledger.all()],
        "requests": [_columns(each) for proposal in character.proposals.all() for each in proposal.versions.all()],
        "import": _columns(claim) if claim else None,
    }
    return character.part.for_its_player(character, row)


def _quests(user: User) -> list[Row]:
    quests = Quest.objects.filter(dm=user).order_by("id")
    return [
        {
            **_columns(quest),
            "follows": [earlier.public_title for earlier in quest.follows.all()],
            "issued": list(map(_entry, quest.issued.all())),
            "prizes": list(map(_entry, quest.prizes.all())),
            "sessions": list(map(_columns, quest.sessions.all())),
            "recaps": [
                {"number": each.number, "recap": each.recap} for each in quest.sessions.all() if each.number
            ],
            "adventure": quest.adventure_id,
            "rooms": list(map(_columns, quest.rooms.all())),
        }
        for quest in quests.prefetch_related("follows", "issued", "prizes", "sessions", "rooms")
    ]


def _adventures(user: User) -> list[Row]:
    """Returns those of their library, and the copies that their quests and jobs play."""
    theirs = Adventure.objects.filter(Q(owner=user) | Q(pk__in=user.jobs.values("adventure")))
    keys = Prefetch("entry_keys", EntryKey.objects.select_related("entry"))
    return [
        {
            **{name: getattr(each, name) for name in ("id", "standing", "is_a_quests", "changed_at", "data")},
            "entries": {named.key: _entry(named.entry) for named in each.entry_keys.all()},
            "pictures": sorted(each.content.pictures()),
        }
        for each in theirs.order_by("id").prefetch_related(keys)
    ]


def _clears(user: User) -> list[Row]:
    return [
        {
            **_columns(each),
            "job": each.job.title,
            "character": each.character.name,
            "at": each.run.quest.ended_at,
            "wipes": len(each.run.falls),
            "rounds": each.run.rounds,
            "purse": each.run.purse,
        }
        for each in Clear.objects.filter(player=user).select_related("job", "character", "run__quest")
    ]


def _as_a_judge(user: User) -> Row:
    others = Version.objects.exclude(proposal__character__owner=user).order_by("id")
    answered = [others.filter(decided_by=user), Claim.objects.filter(decided_by=user)]
    ledger = LedgerLine.objects.filter(by=user).exclude(character__owner=user)
    own = sentences.Wordings(sentences.IN_BLESSINGS, user.username, "")
    blessed = Character.objects.filter(own.may_be_in("blessing"))
    return {
        "write_ups": list(others.filter(author=user).values("proposal__character__name", "data", "message")),
        "replies": [each for rows in answered for each in rows.exclude(reply="").values("decided_at", "reply")],
        "blessings": [each for each in blessed.values("name", "blessing") if own.names_them(each["blessing"])],
        "awards": list(ledger.values("character__name", "at", "currency", "amount", "why")),
    }


def _in_battles(user: User) -> list[Row]:
    return [
        {"battle": title, "step": number, **words}
        for typed, steps in steps_typed_by(user)
        for title, number, commands in steps.order_by("id").values_list("battle__title", "number", "commands")
        if (words := {each.in_command: text for each in typed if (text := commands[0].get(each.in_command))})
    ]


def _account(user: User, characters: list[Character]) -> Row:
    said = Line.objects.filter(author=user, kind__in=TYPED).order_by("id")
    return {
        "format": 1,
        **{name: getattr(user, name) for name in ("username", "role", "time_zone", "email", "joined_at")},
        "characters": list(map(_character, characters)),
        "quests_run": _quests(user),
        "jobs": [{**_columns(each), "adventure": each.adventure_id} for each in user.jobs.order_by("id")],
        "clears": _clears(user),
        "adventures": _adventures(user),
        "own_notes": list(Notebook.objects.filter(player=user).order_by("id").values("quest__title", "text")),
        "entries": list(map(_entry, Entry.objects.filter(author=user))),
        "posters": [
            {**_columns(each), "name": str(each)}
            for each in Poster.objects.filter(dm=user).select_related("character")
        ],
        "claims": list(
            Hunt.objects.filter(hunter__owner=user).values("poster__name", "hunter__name", "account", "paid")
        ),
        "comments": list(Comment.objects.filter(author=user).values("at", "text")),
        **_as_a_judge(user),
        "checks_asked": list(
            AskedCheck.objects.filter(member__quest__dm=user).values("member__quest__title", "terms")
        ),
        "practices": [
            {"game": each.game, "title": each.title, "foes": [foe["name"] for foe in each.foes]}
            for each in Practice.objects.filter(host=user)
        ],
        "notices": list(user.notices.values("sent_at", "text")),
        "said": list(said.values("table", "at", "kind", "data")),
        "described": _in_battles(user),
    }


def _pictures(account: Row) -> set[str]:
    adventures = account["adventures"]
    entries = account["entries"] + [entry for each in adventures for entry in each["entries"].values()]
    names = {each["portrait"] for each in account["characters"]}
    names.update(name for each in adventures for name in each["pictures"])
    names.update(each["data"].get("picture", "") for each in entries)
    names.update(each["picture"] for each in entries + account["posters"])
    return names - {""}


def _files(user: User) -> Iterator[tuple[str, bytes | str]]:
    ledger = Prefetch("ledger", LedgerLine.objects.select_related("by"))
    whole = user.characters.with_sheets().defer(None).select_related("claim")
    characters = list(whole.prefetch_related("proposals__versions", "own_passives", ledger))
    account = _account(user, characters)
    yield "account.json", msgspec.json.format(msgspec.json.encode(account))
    storage: Any = default_storage  # either one of `zurpg_site.uploads`
    portraits = dict(storage.contents(each.portrait for each in characters if each.portrait))
    for character in characters:
        if text := character.part.as_file(character, portraits.get(character.portrait, b"")):
            yield f"characters/{character.pk}.json", text
    yield from storage.contents(_pictures(account))


def as_zip(user: User) -> bytes:
    with ZipFile(out := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in _files(user):
            archive.writestr(name, content)
    return out.getvalue()
