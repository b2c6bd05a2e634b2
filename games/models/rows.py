"""The few statements that play runs over and over, with their SQL written once.

The ORM composes a statement afresh each time, which for these costs several times what running them does.
Names here are columns, such as `game_id`. In a `where`, a list means any of its values.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)
_Tests = tuple[tuple[str, int], ...]  # Each column, and how many values it may match.


def twin(row: M) -> M:
    """As `copy.copy`, without the detour through pickling."""
    other = object.__new__(type(row))
    vars(other).update(vars(row), _state=ModelState())
    vars(other._state).update(vars(row._state), fields_cache=dict(row._state.fields_cache))
    return other


def select(model: type[M], **where: Any) -> list[M]:
    """In the model's own order."""
    names = tuple(_fields(model))
    return [model.from_db(DEFAULT_DB_ALIAS, names, row) for row in values(model, *names, **where)]


def values(model: type[models.Model], *names: str, **where: Any) -> list[Any]:
    """As `values_list`, in the model's own order."""
    tests, matches = _split(where)
    if not all(count for _, count in tests):
        return []
    database = connections[DEFAULT_DB_ALIAS]
    with database.cursor() as cursor:
        cursor.execute(_select_sql(model, names, tests), matches)
        found = [list(row) for row in cursor.fetchall()]
    for place, column, convert in _converters(model, names):
        for row in found:
            row[place] = convert(row[place], column, database)
    return found


def insert(model: type[models.Model], **values: Any) -> None:
    _write(_insert_sql(model, tuple(values)), model, values)


def update(model: type[models.Model], where: Mapping[str, Any], **values: Any) -> bool:
    """Whether any row changed."""
    tests, matches = _split(where)
    return bool(values) and _write(_update_sql(model, tuple(values), tests), model, values, matches) > 0


def _write(sql: str, model: type[models.Model], values: dict[str, Any], matches: Sequence[Any] = ()) -> int:
    database, fields = connections[DEFAULT_DB_ALIAS], _fields(model)
    prepared = [
        value if type(value) is int else fields[name].get_db_prep_save(value, database)
        for name, value in values.items()
    ]
    with database.cursor() as cursor:
        cursor.execute(sql, [*prepared, *matches])
        return int(cursor.rowcount)


def _split(where: Mapping[str, Any]) -> tuple[_Tests, list[Any]]:
    tests, matches = [], []
    for name, value in where.items():
        choices = value if isinstance(value, list) else [value]
        tests.append((name, len(choices)))
        matches += choices
    return tuple(tests), matches


@cache
def _fields(model: type[models.Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


@cache
def _converters(model: type[models.Model], names: tuple[str, ...]) -> list[tuple[int, Any, Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    return [
        (place, column, convert)
        for place, column in enumerate(_fields(model)[name].cached_col for name in names)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]


@lru_cache(maxsize=512)
def _select_sql(model: type[models.Model], names: tuple[str, ...], tests: _Tests) -> str:
    ordering = ["id" if name == "pk" else name for name in model._meta.ordering or ()]
    order = f" ORDER BY {_listed(ordering)}" if ordering else ""
    return f'SELECT {_listed(names)} FROM "{model._meta.db_table}" WHERE {_where(tests)}{order}'


@cache
def _insert_sql(model: type[models.Model], names: tuple[str, ...]) -> str:
    return f'INSERT INTO "{model._meta.db_table}" ({_listed(names)}) VALUES ({_slots(len(names))})'


@lru_cache(maxsize=512)
def _update_sql(model: type[models.Model], names: tuple[str, ...], tests: _Tests) -> str:
    changes = ", ".join(f'"{name}" = %s' for name in names)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {_where(tests)}'


def _where(tests: _Tests) -> str:
    return " AND ".join(f'"{name}" IN ({_slots(count)})' for name, count in tests)


def _listed(names: Sequence[Any]) -> str:
    return ", ".join(f'"{name}"' for name in names)


def _slots(count: int) -> str:
    return ", ".join(["%s"] * count)
