"""What `serve` says as it starts, to someone who may never have run a server."""

import io
import os
from collections.abc import Iterator

import segno
from django.conf import settings
from django.core.management.color import supports_color
from django.utils.termcolors import colorize

from games.hosting._services import hosts
from games.services.addresses import is_this_machine_only


def lines() -> Iterator[str]:
    url = settings.PUBLIC_URL or settings.LISTENING_URL
    yield f"Chicken Foot is at {url}/"
    yield f"Its data is in {settings.DATA_DIR}"
    if is_this_machine_only(url):
        how = 'make run ARGS="--host 0.0.0.0"' if "MAKELEVEL" in os.environ else "start it with --host 0.0.0.0"
        yield f"To let in other devices on your Wi-Fi: {how}"
    else:
        yield from ("", "Point a phone's or a tablet's camera at this to open it:", *_qr_code(f"{url}/"))
    if path := hosts.new_link():
        yield "To become its host, open this link (or run createsuperuser). It works once, so keep it to yourself:"
        yield f"    {url}{path}"
    yield "Press Ctrl+C to stop."


def _qr_code(url: str) -> list[str]:
    segno.make(url, micro=False).terminal(drawn := io.StringIO(), border=2, compact=True)
    # It draws the light squares, so on a white terminal it would be a negative.
    rows = drawn.getvalue().splitlines()
    return [*(colorize(row, fg="white", bg="black") if supports_color() else row for row in rows), ""]
