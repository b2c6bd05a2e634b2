"""Closing what people have walked away from. Any number of workers may do this at once."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from games.models import Game, Presence, Worker
from games.models.games import OPEN, Closing
from games.queries.table import load_table
from games.services import results
from games.services.changes import changing
from games.services.refusals import Stale

ABANDONED_AFTER = timedelta(days=30)
BATCH = 20  # Live games wait for each batch, so a backlog is closed a little at a time.


def tidy() -> bool:
    """Returns whether there may be more to do."""
    now = timezone.now()
    untouched = Game.objects.filter(status__in=OPEN, touched_at__lt=now - ABANDONED_AFTER)
    batch = list(untouched.values_list("pk", flat=True)[:BATCH])
    for game_id in batch:
        seen = load_table(game_id)
        if seen.game.touched_at < now - ABANDONED_AFTER:
            with suppress(Stale), changing(seen, only_as_seen=True) as table:
                results.end_game(table, Closing.ABANDONED)
    Presence.objects.filter(gone_at__lt=now - timedelta(days=1)).delete()
    Worker.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()
    SessionStore.clear_expired()
    return len(batch) == BATCH
