"""Closing what people have walked away from. Any number of workers may do this at once."""

from contextlib import suppress
from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from games._features import FEATURES
from games.models import Game, Move, Player, Presence, Seat, Status, Worker
from games.models.games import ABANDONED_AFTER, OPEN, Closing
from games.models.players import Kind
from games.queries.table import load_table
from games.services import accounts, results
from games.services.changes import changing
from games.services.refusals import Stale

CALL_LAPSES_AFTER = timedelta(hours=12)
IDLE_GUEST_AFTER = timedelta(days=7)
RETURNING_GUEST_AFTER = timedelta(days=365)
BATCH = 20  # Live games wait for each batch, so a backlog is closed a little at a time.


def tidy() -> bool:
    """Returns whether there may be more to do."""
    now = timezone.now()
    untouched = Game.objects.filter(status__in=OPEN, touched_at__lt=now - ABANDONED_AFTER)
    batch = list(untouched.exclude(pk__in=untouched.kept()).values_list("pk", flat=True)[:BATCH])
    for game_id in batch:
        seen = load_table(game_id)
        if seen.game.touched_at < now - ABANDONED_AFTER:
            with suppress(Stale), changing(seen, only_as_seen=True) as table:
                results.end_game(table, Closing.ABANDONED)
    # Or a table that was never finished would draw its players away from every page for ever.
    stale = Game.objects.filter(status__in=OPEN, created_at__lt=now - CALL_LAPSES_AFTER)
    Player.objects.filter(called_to__in=stale.values("code")).update(called_to="")
    Presence.objects.filter(gone_at__lt=now - timedelta(days=1)).delete()
    Worker.objects.filter(seen_at__lt=now - timedelta(days=1)).delete()
    SessionStore.clear_expired()
    return BATCH in (len(batch), _forget_idle_guests())


def _forget_idle_guests() -> int:
    """Those who never made a move, once no table is waiting for one and they have stopped coming."""
    moved = Move.objects.filter(game=OuterRef("game"), seat=OuterRef("index"), by=Move.By.PLAYER)
    # Someone who has the server draw and play for them may finish a short game with no move of their own.
    kept = Q(game__status__in=(*OPEN, Status.FINISHED)) | Exists(moved)
    guests = Player.objects.filter(kind=Kind.GUEST, is_deleted=False, date_joined__lt=timezone.now() - IDLE_GUEST_AFTER)
    guests = guests.filter(~Exists(Seat.objects.filter(kept, player=OuterRef("pk"))), dependants=None)
    guests = guests.exclude(came_back_on__gt=timezone.now() - RETURNING_GUEST_AFTER)
    for feature in FEATURES:
        guests = guests.exclude(feature.guests_to_keep())
    batch = list(guests.filter(~Exists(Presence.objects.filter(player=OuterRef("pk"))))[:BATCH])
    for guest in batch:
        accounts.erase(guest)
        with suppress(IntegrityError), transaction.atomic():  # A game or a report may still need the row.
            guest.delete()
    return len(batch)
