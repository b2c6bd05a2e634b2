"""Who is at a table."""

import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import BooleanField, ExpressionWrapper, Q
from django.utils import timezone

from games.models import Presence

LEASE = timedelta(seconds=15)  # A worker silent for this long is dead, and so are its sockets.


@dataclass
class ThisWorker:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    # What came before this moment may have been an outage, so it is held against nobody.
    awake_since: datetime = field(default_factory=timezone.now)


this_worker = ThisWorker()


@dataclass
class Company:
    """The people who have, or lately had, one table open."""

    here: set[int] = field(default_factory=set)
    last_seen: dict[int, datetime] = field(default_factory=dict)

    def has(self, player_id: int | None) -> bool:
        return player_id in self.here

    def away_since(self, player_id: int | None) -> datetime | None:
        return None if player_id is None or self.has(player_id) else self.last_seen.get(player_id)


def is_here() -> Q:
    alive = Q(worker=this_worker.id)
    if settings.REDIS_URL:  # Without Redis there is one worker, and any other is from before a restart.
        alive |= Q(worker__seen_at__gt=timezone.now() - LEASE)
    return alive & Q(gone_at=None)


def company(game_ids: Collection[int]) -> dict[int, Company]:
    companies = {game_id: Company() for game_id in game_ids}
    rows = Presence.objects.filter(game__in=game_ids).annotate(here=ExpressionWrapper(is_here(), BooleanField()))
    for game_id, player_id, here, gone_at, worker_seen_at in rows.values_list(
        "game", "player", "here", "gone_at", "worker__seen_at"
    ):
        found, seen_at = companies[game_id], gone_at or worker_seen_at
        found.last_seen[player_id] = max(seen_at, found.last_seen.get(player_id, seen_at))
        if here:
            found.here.add(player_id)
    return companies


def company_at(game_id: int) -> Company:
    return company([game_id])[game_id]
