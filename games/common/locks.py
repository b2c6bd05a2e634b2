"""Locks in the database, each held until its transaction ends."""

from typing import Literal

from django.db import connection
from django.db.models import F

from games.models import Player

_LOCKS = {"results": 0xC41C, "names": 0xC41D, "rulings": 0xC41E}


def lock_player(player: Player) -> None:
    """Until the transaction ends, so that two tabs cannot both slip under one of the player's limits."""
    Player.objects.filter(pk=player.pk).update(is_active=F("is_active"))


def lock_site(job: Literal["results", "names", "rulings"]) -> None:
    """Until the transaction ends, nobody else on the site does this job. SQLite has one writer anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCKS[job]])


def lock_results() -> None:
    """Until the transaction ends, nobody else adds to or rebuilds ratings and sums."""
    lock_site("results")
