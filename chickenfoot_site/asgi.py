import gc
import os
from typing import Any

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application
from django.urls import path, re_path

from chickenfoot_site.asgi_middleware import in_turn, limit_body, no_forgotten_tunnel

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chickenfoot_site.settings")
pages = get_asgi_application()

# These import models, which Django must have loaded first.
from games.clubs.consumers import ClubConsumer  # noqa: E402
from games.daily.services import keep_dealing_ahead  # noqa: E402
from games.evenings.consumers import ByCodeConsumer, EveningConsumer  # noqa: E402
from games.home.consumers import LobbyConsumer  # noqa: E402
from games.hosting.housekeeping import (  # noqa: E402
    check_database,
    checkpoint,
    keep_tidy,
)
from games.live import broadcasts, polling, tasks  # noqa: E402
from games.live.consumers import Nowhere  # noqa: E402
from games.live.threads import ordered_writes  # noqa: E402
from games.moderation.alerts import keep_alerting  # noqa: E402
from games.pads.consumers import PadConsumer  # noqa: E402
from games.pads.views.imports import importer  # noqa: E402
from games.reminders.sending import keep_reminding  # noqa: E402
from games.tables.consumers import TableConsumer  # noqa: E402
from games.tables.room import keep_rooms_current  # noqa: E402

BACKGROUND_TASKS = [
    broadcasts.keep_sending,
    check_database,
    keep_alerting,
    keep_dealing_ahead,
    keep_reminding,
    keep_rooms_current,
    keep_tidy,
]

sockets = URLRouter(
    [
        path("ws/lobby/", LobbyConsumer.as_asgi()),
        path("ws/games/<str:code>/", TableConsumer.as_asgi()),
        path("ws/clubs/<str:club>/", ClubConsumer.as_asgi()),
        path("ws/clubs/<str:club>/evenings/<int:evening_id>/", EveningConsumer.as_asgi()),
        path("ws/evenings/<str:evening>/", ByCodeConsumer.as_asgi()),
        path("ws/evenings/<str:evening>/keep/<str:key>/", ByCodeConsumer.as_asgi()),
        path("ws/pads/<str:pad>/screen/", PadConsumer.as_asgi(), {"is_screen": True}),
        path("ws/pads/<str:pad>/", PadConsumer.as_asgi()),
        re_path("", Nowhere.as_asgi()),
    ]
)
_polls, _pages = polling.polled(sockets), in_turn(pages)


async def _http(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await (_polls if scope["path"].startswith(polling.PREFIX) else _pages)(scope, receive, send)


async def _lifespan(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await polling.close_all()
    tasks.stop()
    await ordered_writes.run(checkpoint)  # So that the database's own file holds everything.
    await send({"type": "lifespan.shutdown.complete"})


router = ProtocolTypeRouter(
    {
        "http": no_forgotten_tunnel(limit_body(_http, importer)),
        "websocket": no_forgotten_tunnel(sockets),
        "lifespan": _lifespan,
    }
)

gc.freeze()  # What is loaded by now stays for good, so no collection need walk it.
# A full collection stops every table for 0.1 s or more. Left to itself, Python runs one every 12 s on a busy evening.
# The middle generation is collected often, so that each of its pauses is short.
gc.set_threshold(700, 1, 1000)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    tasks.start(BACKGROUND_TASKS)  # Not left to the lifespan event, which some servers never send.
    await router(scope, receive, send)
