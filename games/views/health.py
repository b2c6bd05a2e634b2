import asyncio
import errno
import logging
import os
import secrets
import shutil
from collections.abc import Awaitable, Callable
from pathlib import Path

from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer
from django.db import connection, transaction
from django.http import HttpRequest, JsonResponse
from django.utils import timezone

from games._disk import is_disk_full
from games._process import this_worker
from games.models import Worker

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 3
_ROOM = 256 * 1024
_PROBE_ROWS = 3000  # Which take about that many bytes.


async def health(request: HttpRequest) -> JsonResponse:
    report = {"database": await _state(_database), "channel_layer": await _state(_channel_layer)}
    return JsonResponse(report, status=200 if set(report.values()) == {"ok"} else 503)


async def _state(probe: Callable[[], Awaitable[None]]) -> str:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await probe()
    except Exception as error:
        logger.warning("A health check failed: %r", error)
        return "disk full" if is_disk_full(error) else "down"
    return "ok"


@sync_to_async
def _database() -> None:
    """A write, since reads go on working on a full disk."""
    Worker.objects.update_or_create(id="healthz", defaults={"seen_at": timezone.now()})
    # So small a write can fit in the room that a larger one has just failed to fill.
    if connection.vendor == "sqlite" and shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < _ROOM:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if this_worker.has_run_out_of_room:  # Free space says nothing of a quota, or of PostgreSQL's disk.
        _write_more_than_a_move()
        this_worker.has_run_out_of_room = False


@transaction.atomic
def _write_more_than_a_move() -> None:
    now, prefix = timezone.now(), f"{secrets.token_hex(4)}-"
    Worker.objects.bulk_create(Worker(id=f"{prefix}{number}", seen_at=now) for number in range(_PROBE_ROWS))
    Worker.objects.filter(id__startswith=prefix).delete()


async def _channel_layer() -> None:
    await get_channel_layer().group_send("health", {"type": "health.probe"})
