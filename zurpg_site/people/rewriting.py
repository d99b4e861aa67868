"""This module changes the text in stored rows, however deep in their JSON it lies."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

import msgspec
from django.db.models import Model, QuerySet

from combat.models import Step
from storage.search import FoldedField
from tables import log
from tables.models import Line

Row = TypeVar("Row", bound=Model)
Change = Callable[[str, str], str]  # from a text's column or key, and the text
GONE = "(deleted)"


def erased(keys: Collection[str], texts: Collection[str] | None = None) -> Change:
    """Returns a change that erases these texts under these keys, or with none named, any text."""
    return lambda key, text: GONE if text and key in keys and (texts is None or text in texts) else text


def cut(pattern: re.Pattern[str], rest: str, _: str, text: str) -> str:
    return pattern.sub(rest, text)


def as_stored(text: str) -> str:
    """Returns the text as it stands inside a JSON column."""
    return msgspec.json.encode(text).decode()[1:-1]


def changed(value: Any, change: Change, key: str = "") -> Any:
    match value:
        case str():
            return change(key, value)
        case list():
            return [changed(each, change, key) for each in value]
        case dict():
            return {name: changed(each, change, name) for name, each in value.items()}
        case msgspec.Raw():  # a battle's sheet
            before = msgspec.json.decode(value)
            after = changed(before, change, key)
            return value if after == before else after
    return value


def texts_in(values: Iterable[Any], keys: Collection[str]) -> set[str]:
    found: set[str] = set()

    def collect(key: str, text: str) -> str:
        if key in keys:
            found.add(text)
        return text

    changed(list(values), collect)
    return found - {""}


def rewrite(rows: QuerySet[Row], columns: Iterable[str], change: Change) -> list[int]:
    """Applies the change to every text in these columns, and returns the ids of the rows that it changed."""
    changes = {}
    for row in rows.order_by().values("pk", *columns).iterator(200):
        if new := {name: value for name, value in changed(row, change).items() if value != row[name]}:
            changes[row["pk"]] = new
    searched = [field.name for field in rows.model._meta.fields if isinstance(field, FoldedField)]
    for pk, new in changes.items():
        stored = rows.model._base_manager.filter(pk=pk)
        stored.update(**new)
        if searched:  # copies of the text, which only `save` writes
            stored.get().save(update_fields=searched)
    return list(changes)


def redraw(line_ids: Iterable[int], step_ids: Iterable[int] = ()) -> None:
    """Makes open pages get these lines again, and those of these steps."""
    by_table: dict[int, list[Line]] = {}
    steps = Step.objects.only("line").in_bulk(set(step_ids)).values()
    for line in Line.objects.only("table").in_bulk({*line_ids, *(step.line_id for step in steps)}).values():
        by_table.setdefault(line.table_id, []).append(line)
    for table_id, lines in sorted(by_table.items()):
        log.invalidate_panels(table := log.locked_table(table_id))
        for line in lines:
            line.revised_at = table.last_number
        Line.objects.bulk_update(lines, ["revised_at"], 500)
