"""Recording which people this worker has at which tables."""

from collections.abc import Set

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from games.models import Presence, Worker
from games.queries.presence import this_worker
from games.services import notices


@transaction.atomic
def record(game_id: int, player_id: int, *, is_here: bool) -> None:
    _sign_worker()
    row = Presence(worker_id=this_worker.id, game_id=game_id, player_id=player_id)
    row.gone_at = None if is_here else timezone.now()
    Presence.objects.bulk_create(
        [row], update_conflicts=True, unique_fields=["game", "player", "worker"], update_fields=["gone_at"]
    )
    notices.presence_changed(game_id)


def renew(connected: Set[tuple[int, int]]) -> None:
    """Renew this worker's lease, and mend any arrival or departure that the database missed."""
    if connected:  # An idle site has nothing to vouch for, and lets its disk sleep.
        _sign_worker()
    stored = Presence.objects.filter(worker=this_worker.id, gone_at=None)
    # Sums first, since reading thousands of rows every few seconds would hold up moves.
    sums = stored.aggregate(games=Sum("game", default=0), players=Sum("player", default=0))
    if sums != {"games": sum(game for game, _ in connected), "players": sum(player for _, player in connected)}:
        for pair in set(stored.values_list("game", "player")) ^ connected:
            record(*pair, is_here=pair in connected)


def _sign_worker() -> None:
    worker = Worker(this_worker.id, timezone.now())
    Worker.objects.bulk_create([worker], update_conflicts=True, unique_fields=["id"], update_fields=["seen_at"])
