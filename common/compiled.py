"""For the queries at every request or redraw, which the ORM takes five times as long to write as to run."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Model, QuerySet
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)
_STAND_IN = 1_234_567_000


@cache
def _attributes(model: type[Model]) -> list[str]:
    return [each.attname for each in model._meta.concrete_fields]


def _made(model: type[M], values: list[Any]) -> M:
    """As `from_db`, in a fifth of the time, the way that unpickling does it: no `__init__`, and no signals."""
    row = model.__new__(model)
    row._state = ModelState()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    row.__dict__.update(zip(_attributes(model), values, strict=True))
    return row


class Compiled(Generic[M]):
    """A query for whole rows of one model by whole numbers, whose SQL is written once."""

    def __init__(self, query: Callable[..., QuerySet[M]]) -> None:
        self._query = query

    @cached_property
    def _compiled(self) -> tuple[type[M], str, list[Any], dict[int, Any]]:
        query = self._query(*(_STAND_IN + n for n in range(self._query.__code__.co_argcount)))
        compiler: Any = query.query.get_compiler(connection=connection)
        sql, parameters = compiler.as_sql()
        return query.model, sql, parameters, compiler.get_converters([column for column, *_ in compiler.select])

    def __call__(self, *numbers: int) -> list[M]:
        model, sql, parameters, converters = self._compiled
        given = {_STAND_IN + n: number for n, number in enumerate(numbers)}
        with connection.cursor() as cursor:
            cursor.execute(sql, [given.get(each, each) for each in parameters])
            rows = [list(row) for row in cursor.fetchall()]
        database = connections[DEFAULT_DB_ALIAS]
        for place, (steps, column) in converters.items():
            for row in rows:
                for convert in steps:
                    row[place] = convert(row[place], column, database)
        return [_made(model, row) for row in rows]

    def first(self, *numbers: int) -> M | None:
        return next(iter(self(*numbers)), None)


@cache
def _writing(model: type[Model], names: tuple[str, ...] | None) -> tuple[str, list[Any]]:
    quoted, meta = connection.ops.quote_name, model._meta
    fields = [each for each in meta.concrete_fields if (each.name in names if names else not each.primary_key)]
    table, columns = quoted(meta.db_table), [quoted(each.column or "") for each in fields]
    if names:
        return f"UPDATE {table} SET {', '.join(f'{each} = %s' for each in columns)} WHERE id = %s", fields
    return f"INSERT INTO {table} ({', '.join(columns)}) VALUES ({', '.join(['%s'] * len(fields))})", fields


def insert(row: M) -> M:
    """As `row.save()` for a new one."""
    (sql, fields), database = _writing(type(row), None), connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        values = [each.get_db_prep_save(each.pre_save(row, True), database) for each in fields]
        if database.vendor == "sqlite":  # which has no RETURNING before 3.35
            cursor.execute(sql, values)
            row.pk = cursor.lastrowid
        else:
            cursor.execute(f"{sql} RETURNING id", values)
            (row.pk,) = cursor.fetchone()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS
    return row


def insert_all(rows: Sequence[M]) -> None:
    """As `bulk_create`, which leaves the rows without their ids on SQLite before 3.35."""
    if rows and connection.features.can_return_rows_from_bulk_insert:
        type(rows[0])._base_manager.bulk_create(rows)
    else:
        for row in rows:
            insert(row)


def update(row: Model, names: tuple[str, ...]) -> None:
    """As `row.save(update_fields=names)`."""
    (sql, fields), database = _writing(type(row), names), connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(
            sql, [*(each.get_db_prep_save(each.pre_save(row, False), database) for each in fields), row.pk]
        )
