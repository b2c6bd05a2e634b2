"""The few statements that play runs over and over, with their SQL written once.

The ORM composes a statement afresh each time, which for these costs several times what running them does.
"""

from collections.abc import Sequence
from copy import copy
from functools import cache
from typing import Any, TypeVar

from django.db import connections, models

M = TypeVar("M", bound=models.Model)


def twin(row: M) -> M:
    """As `copy.copy`, without the detour through pickling."""
    other = object.__new__(type(row))
    vars(other).update(vars(row))
    other._state = copy(row._state)
    other._state.fields_cache = dict(row._state.fields_cache)
    return other


def insert(model: type[models.Model], **values: Any) -> None:
    _run(_insert_sql(model, tuple(values)), model, values)


def update(model: type[models.Model], where: dict[str, Any], **values: Any) -> bool:
    """Whether any row changed. Names are columns, such as `game_id`."""
    return (
        bool(values) and _run(_update_sql(model, tuple(values), tuple(where)), model, values, list(where.values())) > 0
    )


@cache
def _insert_sql(model: type[models.Model], names: tuple[str, ...]) -> str:
    columns = ", ".join(f'"{name}"' for name in names)
    return f'INSERT INTO "{model._meta.db_table}" ({columns}) VALUES ({", ".join(["%s"] * len(names))})'


@cache
def _update_sql(model: type[models.Model], names: tuple[str, ...], where: tuple[str, ...]) -> str:
    changes, tests = (glue.join(f'"{name}" = %s' for name in part) for glue, part in ((", ", names), (" AND ", where)))
    return f'UPDATE "{model._meta.db_table}" SET {changes} WHERE {tests}'


def _run(sql: str, model: type[models.Model], values: dict[str, Any], more: Sequence[Any] = ()) -> int:
    database, field = connections["default"], model._meta.get_field
    prepared = [field(name).get_db_prep_save(value, database) for name, value in values.items()]  # type: ignore[union-attr]
    with database.cursor() as cursor:
        cursor.execute(sql, [*prepared, *more])
        return int(cursor.rowcount)
