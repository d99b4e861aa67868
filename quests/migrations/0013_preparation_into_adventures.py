"""Turns each quest's prepared list into its adventure: places into a chain of rooms, and the steps after each into its things."""

import secrets
from itertools import count, pairwise
from typing import Any

from django.db import migrations
from django.utils.text import slugify

START = "start"
ROOMS_ACROSS = 5
CHECK_TERMS = ("number", "reason", "dice", "hidden", "private", "with_tool", "quarry_hides", "noticed")


def given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def notes_of(step: Any) -> str:
    return paragraphs(step.notes, f"For session {step.session}." if step.session else "")


class Conversion:
    def __init__(self, quest: Any) -> None:
        self.quest = quest
        self.rooms: dict[str, dict[str, Any]] = {START: {"name": "Where the quest began"}}
        self.entries: dict[str, Any] = {}  # those with no key of their own
        self.used: list[tuple[Any, str]] = []
        self.set_aside: list[str] = []

    def key_of(self, entry: Any) -> str:
        if entry.key:
            return str(entry.key)
        key = f"{slugify(entry.name)[:60] or entry.kind}-{entry.pk}"
        self.entries[key] = entry
        return key

    def counts(self, parts: list[Any]) -> dict[str, int]:
        counts: dict[str, int] = {}
        for part in parts:
            counts[self.key_of(part.entry)] = counts.get(self.key_of(part.entry), 0) + part.count
        return counts

    def trial_and_loot(self, step: Any) -> dict[str, Any]:
        parts, terms = list(step.parts.select_related("entry").order_by("id")), step.terms
        if step.kind == "chest":
            return {"loot": given(rupees=step.rupees, items=self.counts(parts)), "figure": "chest"}
        if step.kind == "check":
            opponent = next(iter(self.counts(parts)), "")
            return {
                "check": given(
                    kind=terms["kind"], opponent=opponent, **{name: terms.get(name) for name in CHECK_TERMS}
                )
            }
        if step.kind == "encounter" and (
            foes := self.counts([each for each in parts if each.entry.kind != "map"])
        ):
            on = next(iter(self.counts([each for each in parts if each.entry.kind == "map"])), "")
            battle = given(
                foes=foes, map=on, scenery=step.scenery, veiled=terms.get("veiled"), surprise=terms.get("surprise")
            )
            if not terms.get("told_at_end", True):
                battle["told_at_end"] = False
            return {"battle": battle}
        if step.kind == "handout":  # one with no words still showed its title
            return {"figure": "scroll", "text": step.text or ("" if step.picture else step.title)}
        return {}

    def add_thing(self, room: str, step: Any) -> None:
        id = secrets.token_hex(4)
        thing = given(
            name=step.title or step.kind,
            text=step.text,
            notes=notes_of(step),
            picture=step.picture,
            dm_only=True,
            id=id,
        )
        self.rooms[room].setdefault("things", []).append(thing | given(**self.trial_and_loot(step)))
        if step.used_at:
            self.used.append((step.used_at, id))
        elif step.skipped:
            self.set_aside.append(id)

    def add_steps(self) -> None:
        room = START
        for step in self.quest.prepared.order_by("order", "id"):
            if step.kind != "place":
                self.add_thing(room, step)
                continue
            room, notes = (
                f"place-{step.pk}",
                paragraphs(notes_of(step), "You skipped this place." if step.skipped and not step.used_at else ""),
            )
            self.rooms[room] = given(
                name=step.title or "A place",
                text=step.text,
                notes=notes,
                picture=step.picture,
                scenery=step.scenery,
            )

    def add_visited(self, row: Any, has_start: bool) -> str:
        """Returns the key of a room that heroes have been in, and keeps what it read then, if that differs."""
        if row.prepared_id:
            key = f"place-{row.prepared_id}"
        elif not row.title and not has_start:
            key = START
        else:
            key = f"room-{row.pk}"
            self.rooms[key] = {"name": row.title[:120] or "A room"}
        room = self.rooms[key]
        if row.prepared_id and (row.title, row.text) != (room["name"], room.get("text", "")):
            room["notes"] = paragraphs(
                room.get("notes", ""), f"When the party came, this was “{row.title}”.", row.text
            )
        else:
            room |= given(text=row.text)
        if (newer := room.pop("picture", "")) not in ("", row.picture):  # the party has not been shown it
            handout = {"name": room["name"], "picture": newer, "figure": "scroll", "dm_only": True}
            room.setdefault("things", []).append(handout | {"id": secrets.token_hex(4)})
        room |= given(picture=row.picture, scenery=row.scenery or room.get("scenery"))
        return key

    def run(self, apps: Any) -> None:
        quest = self.quest
        self.add_steps()
        pairs = list(pairwise(self.rooms))
        visited: list[str] = []
        for row in quest.rooms.order_by("id"):
            row.key, row.ways = self.add_visited(row, START in visited), dict.fromkeys(row.ways, "")
            row.save()
            if visited and row.key.startswith("room-"):
                pairs.append((visited[-1], row.key))
            visited.append(row.key)
        for number, room in zip(count(), self.rooms.values()):
            y, x = divmod(number, ROOMS_ACROSS)
            room["at"] = [ROOMS_ACROSS - 1 - x if y % 2 else x, y]
        doors = [{"between": list(pair), "id": secrets.token_hex(4)} for pair in pairs]
        data = {
            "format": 1,
            "game": quest.game,
            "title": quest.title,
            "start": START,
            "rooms": self.rooms,
            "doors": doors,
        }
        quest.adventure = adventure = apps.get_model("adventures", "Adventure").objects.create(
            game=quest.game,
            title=quest.title,
            data=data,
            owner_id=quest.dm_id,
            is_a_quests=True,
        )
        quest.progress = given(
            opened=[door["id"] for door in doors if set(door["between"]) <= set(visited)],
            done=[id for _, id in sorted(self.used)],
            set_aside=self.set_aside,
        )
        quest.save(update_fields=["adventure", "progress"])
        for key, entry in self.entries.items():
            adventure.entry_keys.create(key=key, entry=entry)
        shown = [
            *self.rooms.values(),
            *(thing for room in self.rooms.values() for thing in room.get("things", ())),
        ]
        for name in sorted({each["picture"] for each in shown if "picture" in each}):
            adventure.pictures.create(name=name)


def convert(apps: Any, _: Any) -> None:
    for quest in apps.get_model("quests", "Quest").objects.order_by("id"):
        Conversion(quest).run(apps)


class Migration(migrations.Migration):
    dependencies = [("quests", "0012_adventures")]

    operations = [migrations.RunPython(convert)]
