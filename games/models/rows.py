"""The few statements that a move runs, with their SQL written once. Everything else uses the ORM.

The ORM composes a statement afresh each time, which for these costs several times what running them does.
Names here are columns, such as `game_id`, and any other raises FieldError. In a `where`, a list means any of its
values, and None raises ValueError.
"""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, TypeVar

from django.core.exceptions import FieldError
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
    database = connections[DEFAULT_DB_ALIAS]
    tests, matches = _split(model, where, database)
    sql = _select_sql(model, names, tests)
    if not all(count for _, count in tests):
        return []
    with database.cursor() as cursor:
        cursor.execute(sql, matches)
        found = [list(row) for row in cursor.fetchall()]
    for place, column, convert in _converters(model, names):
        for row in found:
            row[place] = convert(row[place], column, database)
    return found


def insert(model: type[models.Model], **values: Any) -> None:
    """A column that is left out gets its field's default."""
    defaults = {name: field.get_default() for name, field in _left_out(model, tuple(values))}
    _write(_insert_sql(model, (*values, *defaults)), model, {**values, **defaults})


def update(model: type[models.Model], where: Mapping[str, Any], **values: Any) -> bool:
    """Whether any row changed."""
    tests, matches = _split(model, where, connections[DEFAULT_DB_ALIAS])
    sql = _update_sql(model, tuple(values), tests)
    return bool(values) and all(count for _, count in tests) and _write(sql, model, values, matches) > 0


def _write(sql: str, model: type[models.Model], values: dict[str, Any], matches: Sequence[Any] = ()) -> int:
    database, fields = connections[DEFAULT_DB_ALIAS], _fields(model)
    prepared = [
        value if type(value) is int else fields[name].get_db_prep_save(value, database)
        for name, value in values.items()
    ]
    with database.cursor() as cursor:
        cursor.execute(sql, [*prepared, *matches])
        return int(cursor.rowcount)


def _split(model: type[models.Model], where: Mapping[str, Any], database: Any) -> tuple[_Tests, list[Any]]:
    if not where:
        raise ValueError(f"say which rows of {model.__name__} are meant, or use the ORM")
    tests, matches = [], []
    for name, value in where.items():
        choices = value if isinstance(value, list | tuple | set | frozenset) else [value]
        if None in choices:
            raise ValueError(f"{name}=None would match no row of {model.__name__}: use the ORM's isnull")
        tests.append((name, len(choices)))
        matches += [
            each if type(each) is int else _field(model, name).get_db_prep_value(each, database) for each in choices
        ]
    return tuple(tests), matches


@cache
def _fields(model: type[models.Model]) -> dict[str, Any]:
    return {field.attname: field for field in model._meta.concrete_fields}


def _field(model: type[models.Model], name: str) -> Any:
    """SQLite would take an unknown column's name for a string, and match nothing."""
    if name not in _fields(model):
        raise FieldError(f"{model.__name__} has no column {name!r}. It has {', '.join(_fields(model))}")
    return _fields(model)[name]


@cache
def _left_out(model: type[models.Model], names: tuple[str, ...]) -> list[tuple[str, Any]]:
    return [(name, field) for name, field in _fields(model).items() if name not in names and not field.primary_key]


@cache
def _converters(model: type[models.Model], names: tuple[str, ...]) -> list[tuple[int, Any, Any]]:
    database = connections[DEFAULT_DB_ALIAS]
    return [
        (place, column, convert)
        for place, column in enumerate(_field(model, name).cached_col for name in names)
        for convert in database.ops.get_db_converters(column) + column.get_db_converters(database)
    ]


@lru_cache(maxsize=512)
def _select_sql(model: type[models.Model], names: tuple[str, ...], tests: _Tests) -> str:
    ordering = [_order(model, str(name)) for name in model._meta.ordering or ()]
    order = f" ORDER BY {', '.join(ordering)}" if ordering else ""
    return f'SELECT {_listed(model, names)} FROM "{model._meta.db_table}" WHERE {_where(model, tests)}{order}'


@cache
def _insert_sql(model: type[models.Model], names: tuple[str, ...]) -> str:
    return f'INSERT INTO "{model._meta.db_table}" ({_listed(model, names)}) VALUES ({_slots(len(names))})'


@lru_cache(maxsize=512)
def _update_sql(model: type[models.Model], names: tuple[str, ...], tests: _Tests) -> str:
    changes = ", ".join(f"{_column(model, name)} = %s" for name in names)
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {_where(model, tests)}'


def _where(model: type[models.Model], tests: _Tests) -> str:
    return " AND ".join(f"{_column(model, name)} IN ({_slots(count)})" for name, count in tests)


def _order(model: type[models.Model], written: str) -> str:
    name = written.removeprefix("-")
    return _column(model, "id" if name == "pk" else name) + ("" if name == written else " DESC")


def _listed(model: type[models.Model], names: Sequence[str]) -> str:
    return ", ".join(_column(model, name) for name in names)


def _column(model: type[models.Model], name: str) -> str:
    return f'"{_field(model, name).column}"'


def _slots(count: int) -> str:
    return ", ".join(["%s"] * count)
