import errno
import io
import os
import socket
import sys
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

import ifaddr
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, connections

from games.common.outages import is_disk_full
from games.common.site import http_url
from games.hosting import backups
from games.management.protocols import RequestProtocol, SocketProtocol
from games.management.restoring import refuse_a_backup_put_in_place, serving
from games.management.serving import greeting, lan_address, leave_one_file_at_exit

MAX_SOCKET_MESSAGE_BYTES = 16 * 1024
# A proxy must be the one to drop an idle connection, or a request that it sends as we hang up gets a 502.
# Caddy keeps one for 120 s, and Tailscale and cloudflared for 90 s.
_IDLE_SECONDS_BEHIND_A_PROXY = 130
_IDLE_SECONDS = 10  # Each browser would keep six open, and a home computer may allow only 256 files.


class Command(BaseCommand):
    help = "Bring the database up to date, then serve pages, static files and WebSockets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices on your network in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="more than one needs REDIS_URL")
        # chickenfoot_site/cli.py acts on it.
        parser.add_argument("--public-url", help="the address that a tunnel or proxy gives the site")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port, workers = options["host"].strip().strip("[]") or "::", options["port"], options["workers"]
        if options["public_url"] and options["public_url"] != os.environ.get("CHICKENFOOT_PUBLIC_URL"):
            raise CommandError("--public-url works only on the command line, spelt in full.")
        if not port:
            raise CommandError("--port must be from 1 to 65535.")
        if settings.DATABASES["default"]["NAME"] == ":memory:":
            raise CommandError("DATABASE_URL names a database in memory, where every game would be lost.")
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("Several workers need REDIS_URL: without Redis, one would not hear of another's moves.")
        check_port(host, port)
        with serving():
            self.serve(host, port, workers)

    def serve(self, host: str, port: int, workers: int) -> None:
        try:
            refuse_a_backup_put_in_place()
            call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            if is_disk_full(error):
                raise  # cli.py words it, for every command.
            raise CommandError(f"The database cannot be opened: {error}. Check DATABASE_URL, if you set it.") from None
        call_command("collectstatic", interactive=False, verbosity=0)

        reachable = (lan_address(ifaddr.get_adapters()) or "127.0.0.1") if host in ("0.0.0.0", "::") else host
        # The setting is for this process; workers start afresh, from the environment.
        settings.LISTENING_URL = os.environ["CHICKENFOOT_LISTENING_URL"] = http_url(reachable, port)
        self.greet()
        connections.close_all()
        leave_one_file_at_exit()
        with suppress(KeyboardInterrupt), backups.made_daily():
            # Alone, uvicorn takes "::" for IPv6 only. Its workers share one socket, which takes IPv4 as well.
            _run("" if host == "::" and workers == 1 else host, port, workers)

    def greet(self) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # A pipe on Windows would refuse the QR code's blocks.
        self.stdout.write("\n".join(greeting()))
        self.stdout.flush()


def _run(host: str, port: int, workers: int) -> None:
    uvicorn.run(
        settings.ASGI_APPLICATION.replace(".application", ":application"),
        host=host,
        port=port,
        workers=workers,
        log_config=None,  # Ours, which keeps secrets out.
        log_level="warning",
        http=RequestProtocol,
        timeout_keep_alive=_IDLE_SECONDS_BEHIND_A_PROXY if settings.PUBLIC_URL else _IDLE_SECONDS,
        ws=SocketProtocol,
        ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
        ws_per_message_deflate=False,  # Updates are small patches, and zlib would cost 50 KB a socket.
        ws_ping_interval=13,  # A tablet that has lost its Wi-Fi shows as away within 25 s.
        ws_ping_timeout=12,  # As long as the browser itself waits.
        timeout_graceful_shutdown=3,
    )


def check_port(host: str, port: int) -> None:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family, dualstack_ipv6=host == "::").close()
    except (OSError, OverflowError, ValueError) as error:
        is_taken = getattr(error, "errno", None) == errno.EADDRINUSE
        why = "something else has it. Is the site running in another window?" if is_taken else f"{error}."
        raise CommandError(f"Cannot listen on {host} port {port}: {why} Try another --host or --port.") from None
