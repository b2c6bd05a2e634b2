import os
import shlex
import socket
import sys
from argparse import ArgumentParser
from typing import Any

import ifaddr
import uvicorn
from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.db import OperationalError, connections

from games.management._requests import RequestProtocol
from games.management.network import lan_address
from games.management.sockets import SocketProtocol
from games.models import Player
from games.services.addresses import http_url, is_this_machine_only

MAX_SOCKET_MESSAGE_BYTES = 16 * 1024


class Command(BaseCommand):
    help = "Bring the database up to date, then serve pages, static files and WebSockets."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices on your network in")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--workers", type=int, default=1, help="more than one needs REDIS_URL")

    def handle(self, *args: Any, **options: Any) -> None:
        host, port, workers = options["host"].strip(), options["port"], options["workers"]
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError("Several workers need REDIS_URL: without Redis, one would not hear of another's moves.")
        check_port(host, port)
        try:
            call_command("migrate", interactive=False, verbosity=0)
        except OperationalError as error:
            raise CommandError(f"The database cannot be opened: {error}") from None
        call_command("collectstatic", interactive=False, verbosity=0)

        reachable = (lan_address(ifaddr.get_adapters()) or "127.0.0.1") if host in ("0.0.0.0", "::") else host
        # The setting is for this process; workers start afresh, from the environment.
        settings.LISTENING_URL = os.environ["CHICKENFOOT_LISTENING_URL"] = http_url(reachable, port)
        self.greet()
        connections.close_all()
        uvicorn.run(
            settings.ASGI_APPLICATION.replace(".application", ":application"),
            host=host,
            port=port,
            workers=workers,
            log_config=None,  # Ours, which keeps secrets out.
            log_level="warning",
            http=RequestProtocol,
            ws=SocketProtocol,
            ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # Updates are small patches, and zlib would cost 50 KB a socket.
            ws_ping_interval=13,  # A tablet that has lost its Wi-Fi shows as away within 25 s.
            ws_ping_timeout=12,  # As long as the browser itself waits.
            timeout_graceful_shutdown=3,
        )

    def greet(self) -> None:
        url = settings.PUBLIC_URL or settings.LISTENING_URL
        lines = [f"Chicken Foot is at {url}/", f"Its data is in {settings.DATA_DIR}"]
        if is_this_machine_only(url):
            how = 'make run ARGS="--host 0.0.0.0"' if "MAKELEVEL" in os.environ else "chickenfoot serve --host 0.0.0.0"
            lines.append(f"To let in other devices on your Wi-Fi: {how}")
        if not Player.objects.filter(is_superuser=True).exists():
            lines.append(f"To create an admin: {shlex.quote(sys.argv[0])} createsuperuser")
        self.stdout.write("\n".join([*lines, "Press Ctrl+C to stop."]))
        self.stdout.flush()


def check_port(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on {host} port {port}: {error}. Try another --host or --port.") from None
