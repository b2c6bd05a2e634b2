"""Working beside other writers: locks, steady reads, and rows that may already exist."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, TypeVar

from django.db import connection
from django.db.models import F, Model

from games.models import Player

M = TypeVar("M", bound=Model)
_LOCKS = {"results": 0xC41C, "names": 0xC41D, "rulings": 0xC41E, "pickup": 0xC41F}


def lock_player(player: Player) -> None:
    """Until the transaction ends, so that two tabs cannot both slip under one of the player's limits."""
    Player.objects.filter(pk=player.pk).update(is_active=F("is_active"))


def lock_site(job: Literal["results", "names", "rulings", "pickup"]) -> None:
    """Until the transaction ends, nobody else on the site does this job. SQLite has one writer anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCKS[job]])


@contextmanager
def reading() -> Iterator[None]:
    """Every query sees the site as it stood at the first. Nothing may be written.

    `atomic` will not do: on SQLite it takes the one write lock.
    """
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("ROLLBACK")


def upsert(model: type[M], rows: Sequence[M], key: Sequence[str]) -> None:
    """Each replaces any stored row that has the same values for `key`."""
    others = [each.name for each in model._meta.fields if not {each.name, each.attname} & {"id", *key}]
    model._default_manager.bulk_create(rows, 500, update_conflicts=True, unique_fields=key, update_fields=others)
