"""Gives each Skirmish Trait a key, and ties to it what had only its name."""

import re
import secrets
from typing import Any

from django.db import migrations, models
from django.db.models import F

Json = dict[str, Any]
FORMS = ("edge", "blunt", "point", "fire", "frost", "storm", "fear", "charm", "sound", "illusion")


class Keys:
    """By name, as the first release matched them."""

    def __init__(self) -> None:
        self.known: dict[str, tuple[str, str]] = {}

    def of(self, name: str, own: str = "") -> str:
        return self.known.setdefault(name.casefold(), (name, own or secrets.token_hex(8)))[1]

    def trait(self, data: Json) -> Json:
        return {**data, "key": self.of(data["name"])}

    def _weakness(self, typed: str) -> Json:
        if typed.casefold() not in FORMS and typed.casefold() in self.known:
            name, key = self.known[typed.casefold()]
            return {"name": name, "trait": key}
        return {"name": typed}

    def weaknesses(self, typed: str) -> list[Json]:
        """“fire, frost” is two. A name that means nothing is kept as it is."""
        parts = [
            name for part in re.split(r"[,;/&+]|\band\b|\bor\b", typed, flags=re.I) if (name := part.strip(" ."))
        ]
        is_one = typed.casefold() in self.known or not any(p.casefold() in (*FORMS, *self.known) for p in parts)
        return [self._weakness(name) for name in ([typed] if is_one else parts)]


def save(row: Any, **columns: Any) -> None:
    type(row).objects.filter(pk=row.pk).update(**columns)


def key_traits(entries: Any, versions: Any, keys: Keys) -> None:
    taken: set[str] = set()
    for entry in entries.filter(kind="trait").order_by("-published", "retired", "id"):
        of_its_name = keys.of(entry.name, entry.key)
        key = entry.key or of_its_name
        # Two in the compendium are two Traits, whatever they are called. Any other is one hero's copy.
        if entry.key or entry.author_id or entry.published:
            if key in taken:
                key = entry.key or secrets.token_hex(8)
            taken.add(key)
        save(entry, data={**entry.data, "key": key})
    for entry in entries.filter(kind__in=["enemy", "hero"]):
        if traits := [{**each, "trait": keys.trait(each["trait"])} for each in entry.data.get("traits", ())]:
            save(entry, data={**entry.data, "traits": traits})
    for version in versions.filter(proposal__kind="trait"):
        save(version, data=keys.trait(version.data))


def tie_enemies(entries: Any, keys: Keys) -> None:
    for entry in entries.filter(kind="enemy"):
        found: Json = {}
        for each in (each for typed in entry.data.get("weaknesses", ()) for each in keys.weaknesses(typed)):
            found.setdefault(each["name"].casefold(), each if "trait" in each else each["name"])
        if found:
            save(entry, data={**entry.data, "weaknesses": list(found.values())})


def tie_heroes(apps: Any, entries: Any, versions: Any, keys: Keys) -> None:
    Entry, Possession = apps.get_model("characters", "Entry"), apps.get_model("characters", "Possession")
    for entry in entries.filter(kind="weakness"):
        first, *others = keys.weaknesses(entry.name)
        entry.name, entry.data = first["name"], first
        entry.save()
        for held in Possession.objects.filter(entry=entry):
            theirs = Possession.objects.filter(character=held.character_id, entry__kind="weakness")
            for other in others:
                if other["name"].casefold() not in (each.entry.name.casefold() for each in theirs.all()):
                    made = Entry.objects.create(game="skirmish", kind="weakness", name=other["name"], data=other)
                    Possession.objects.create(character_id=held.character_id, entry=made)
    for version in versions.filter(proposal__kind="weakness"):
        if len(found := keys.weaknesses(version.data["name"])) == 1:
            save(version, data=found[0])


def renew_requests(apps: Any, versions: Any) -> None:
    """A Trait that was edited while it waited is shown at the desk as it now stands."""
    for version in versions.filter(proposal__kind="trait", status="waiting"):
        held = apps.get_model("characters", "Possession").objects.filter(pk=version.proposal.slot).first()
        if held and {**held.entry.data, "key": ""} != {**version.data, "key": ""}:
            save(version, status="replaced")
            versions.create(
                proposal=version.proposal,
                number=version.number + 1,
                author_id=held.entry.author_id,
                data=held.entry.data,
                message="This was changed in the compendium while it waited.",
            )


def note_starting_items(apps: Any) -> None:
    """They were the first that a character got."""
    for hero in apps.get_model("characters", "Character").objects.filter(game="skirmish", has_quested=False):
        items = hero.possessions.filter(entry__kind="item").order_by("id").values_list("pk", flat=True)
        save(hero, build_data={**hero.build_data, "items": list(items[:2])})


def mark_turned_down(versions: Any) -> None:
    """Only an offer is judged before it is sent, and only its player can decline it."""
    versions.filter(status="declined", decided_at__lte=F("submitted_at")).update(status="turned_down")


def upgrade(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("characters", "Entry").objects.filter(game="skirmish")
    versions, keys = apps.get_model("characters", "Version").objects.all(), Keys()
    key_traits(entries, versions, keys)
    tie_enemies(entries, keys)
    tie_heroes(apps, entries, versions, keys)
    renew_requests(apps, versions)
    note_starting_items(apps)
    mark_turned_down(versions)


def status_field() -> Any:
    return models.CharField(
        choices=[
            ("waiting", "Waiting for a DM"),
            ("offered", "Waiting for the player"),
            ("approved", "Approved"),
            ("sent_back", "Changes asked for"),
            ("declined", "Declined"),
            ("turned_down", "Turned down by the player"),
            ("replaced", "Replaced by a newer version"),
        ],
        default="waiting",
        max_length=20,
    )


class Migration(migrations.Migration):
    dependencies = [("characters", "0003_secret_things")]

    operations = [
        migrations.AlterField(model_name="claim", name="status", field=status_field()),
        migrations.AlterField(model_name="version", name="status", field=status_field()),
        migrations.RunPython(upgrade),
    ]
