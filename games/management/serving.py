"""How a command starts and stops: the greeting, this machine's address, and leaving no drafts behind."""

import atexit
import gc
import io
import ipaddress
import os
import re
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import ifaddr
import segno
from django.conf import settings
from django.core.management.base import CommandError
from django.core.management.color import supports_color
from django.db import connection
from django.utils.termcolors import colorize

from games.common.site import is_this_machine_only
from games.hosting.housekeeping import checkpoint
from games.hosting.services import new_setup_link
from games.models import Player

# Bridges and tunnels, whose addresses a tablet on the Wi-Fi cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "bridge", "tun", "utun", "wg", "tailscale", "zt")
# Windows names an adapter by a GUID, and says what it is in its description.
_SOUNDS_VIRTUAL = re.compile(
    "virtual|vethernet|hyper-v|vmware|loopback|bluetooth|vpn|tap-|tunnel|wintun|wireguard|tailscale|zerotier|hamachi",
    re.IGNORECASE,
)


def greeting() -> Iterator[str]:
    url = settings.PUBLIC_URL or settings.LISTENING_URL
    yield f"Chicken Foot is at {url}/"
    yield f"Its data is in {settings.DATA_DIR}"
    if is_this_machine_only(url):
        how = 'make run ARGS="--host 0.0.0.0"' if "MAKELEVEL" in os.environ else "start it with --host 0.0.0.0"
        yield f"To let in other devices on your Wi-Fi: {how}"
    else:
        yield from ("", "Point a phone's or a tablet's camera at this to open it:", *_qr_code(f"{url}/"))
    if path := new_setup_link():
        yield "To become its host, open this link (or run createsuperuser). It works once, so keep it to yourself:"
        yield f"    {url}{path}"
    if other := settings.FIND_OTHER_SITE():
        yield from _about_other_site(other)
    yield "Press Ctrl+C to stop."


def _about_other_site(folder: Path) -> Iterator[str]:
    if Player.objects.exists():
        yield f"This computer has another site, which is not this one. Its data is in {folder}"
        return
    yield from ("", f"THIS SITE IS EMPTY, but this computer has one with players. Its data is in {folder}")
    yield "To go on with those games, press Ctrl+C and start the site the way you did before."
    yield f'Or copy them here: in place of "serve" and its flags, run: restore "{folder}"'


def _qr_code(url: str) -> list[str]:
    segno.make(url, micro=False).terminal(drawn := io.StringIO(), border=2, compact=True)
    # It draws the light squares, so on a white terminal it would be a negative.
    rows = drawn.getvalue().splitlines()
    return [*(colorize(row, fg="white", bg="black") if supports_color() else row for row in rows), ""]


def lan_address(adapters: Iterable[ifaddr.Adapter]) -> str | None:
    """The address most likely to be the one on the Wi-Fi, if there is any but loopback."""
    ranked = []
    for adapter in adapters:
        for ip in adapter.ips:
            if ip.is_IPv4 and not ((address := ipaddress.ip_address(str(ip.ip))).is_loopback or address.is_link_local):
                is_virtual = adapter.name.lower().startswith(_VIRTUAL) or bool(
                    _SOUNDS_VIRTUAL.search(f"{adapter.nice_name} {ip.nice_name}")
                )
                ranked.append(
                    (is_virtual, not str(address).startswith("192.168."), not address.is_private, str(address))
                )
    return min(ranked)[-1] if ranked else None


@contextmanager
def tidily_if_stopped() -> Iterator[None]:
    """By default these signals end the process on the spot. One that is ignored, as under nohup, stays so."""
    stops = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    taken = [each for each in stops if signal.getsignal(each) == signal.SIG_DFL]
    for each in taken:
        signal.signal(each, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        raise CommandError("Stopped before the end.") from None
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)


def leave_one_file_at_exit() -> None:
    # After a graceful stop uvicorn raises the signal again, which by default would end the process there and then.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:  # So not under nohup.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))  # The terminal was closed.
    atexit.register(_close_last)


def _close_last() -> None:
    """SQLite deletes its log when the last connection closes. Every other thread has ended by now."""
    gc.collect()  # Which closes those threads' connections.
    checkpoint()
    connection.close()
