import asyncio
import logging
from collections.abc import Awaitable, Callable

from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer
from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache

from games.models import Worker
from games.services._outages import is_disk_full

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 3


@never_cache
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


async def _channel_layer() -> None:
    await get_channel_layer().group_send("health", {"type": "health.probe"})
