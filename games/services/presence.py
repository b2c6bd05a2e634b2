"""Recording which people this worker has at which tables."""

from collections.abc import Set

from django.db import transaction
from django.utils import timezone

from games._process import this_worker
from games.models import Presence, Worker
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
    for pair in set(stored.values_list("game", "player")) ^ connected:
        record(*pair, is_here=pair in connected)


def _sign_worker() -> None:
    _put(Worker, {"id": this_worker.id}, seen_at=timezone.now())


def _put(model: type[Presence | Worker], key: dict[str, object], **values: object) -> None:
    # No race: only this worker writes its rows, and it does one thing at a time.
    if not model.objects.filter(**key).update(**values):
        model.objects.create(**key, **values)
