"""The three statements that every move runs. docs/performance.md has what the ORM would cost."""

from typing import Any

from django.db import connections
from django.utils import timezone

from games.models import Game, Move

_FIELDS = {field.attname: field for field in Game._meta.concrete_fields}


def raise_version(game: Game) -> bool:
    """False if it is no longer at this one."""
    return _run("UPDATE games_game SET version = version + 1 WHERE id = %s AND version = %s", game.pk, game.version) > 0


def save_columns(game: Game, names: list[str]) -> None:
    if names:
        database = connections["default"]
        values = [_FIELDS[name].get_db_prep_save(getattr(game, name), database) for name in names]
        columns = ", ".join(f'"{name}" = %s' for name in names)
        _run(f"UPDATE games_game SET {columns} WHERE id = %s", *values, game.pk)


def add_move(game: Game, round_id: int, seat: int, text: str, by: Move.By) -> None:
    now = connections["default"].ops.adapt_datetimefield_value(timezone.now())
    columns = 'game_id, version, round_id, seat, text, "by", made_at'
    values = game.pk, game.version, round_id, seat, text, by.value, now
    _run(f"INSERT INTO games_move ({columns}) VALUES (%s, %s, %s, %s, %s, %s, %s)", *values)


def _run(sql: str, *values: Any) -> int:
    with connections["default"].cursor() as cursor:
        cursor.execute(sql, values)
        return int(cursor.rowcount)
