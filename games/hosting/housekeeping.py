"""Closing what people have walked away from. Any number of workers may do this at once."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.utils import timezone

from games.accounts.deletion import forget_idle_guests
from games.live.threads import ordered_writes
from games.models import Closing, Game, Player, Presence, Worker
from games.models.tables import ABANDONED_AFTER, OPEN
from games.tables.changes import Stale, changing
from games.tables.play import ending
from games.tables.snapshot import load_table

CALL_LAPSES_AFTER = timedelta(hours=12)
BATCH = 20  # Live games wait for each batch, so a backlog is closed a little at a time.
TIDY_SECONDS = 3600.0


async def keep_tidy() -> float:
    return 1 if await ordered_writes.run(tidy) else TIDY_SECONDS


def tidy() -> bool:
    """Returns whether there may be more to do."""
    now = timezone.now()
    untouched = Game.objects.filter(status__in=OPEN, touched_at__lt=now - ABANDONED_AFTER)
    batch = list(untouched.exclude(pk__in=untouched.kept()).values_list("pk", flat=True)[:BATCH])
    for game_id in batch:
        seen = load_table(game_id)
        if seen.game.touched_at < now - ABANDONED_AFTER:
            with suppress(Stale), changing(seen, only_as_seen=True) as table:
                ending.end_game(table, Closing.ABANDONED)
    # Or a table that was never finished would draw its players away from every page for ever.
    stale = Game.objects.filter(status__in=OPEN, created_at__lt=now - CALL_LAPSES_AFTER)
    Player.objects.filter(called_to__in=stale.values("code")).update(called_to="")
    Presence.objects.filter(gone_at__lt=now - timedelta(days=1)).delete()
    Worker.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()
    SessionStore.clear_expired()
    return BATCH in (len(batch), forget_idle_guests(BATCH))
