"""Recording which people this worker has at which tables."""

from collections.abc import Set

from django.db import transaction
from django.db.models import Model, Sum
from django.utils import timezone

from games.models import Presence, Worker, rows
from games.queries.presence import this_worker
from games.services import notices


@transaction.atomic
def record(game_id: int, player_id: int, *, is_here: bool) -> None:
    _sign_worker()
    row = {"game_id": game_id, "player_id": player_id, "worker_id": this_worker.id}
    _put(Presence, row, gone_at=None if is_here else timezone.now())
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
    _put(Worker, {"id": this_worker.id}, seen_at=timezone.now())


def _put(model: type[Model], key: dict[str, object], **values: object) -> None:
    # No race: only this worker writes its rows, and it does one thing at a time.
    if not rows.update(model, key, **values):
        rows.insert(model, **key, **values)
