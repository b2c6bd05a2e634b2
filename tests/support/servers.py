"""The real server, and clients that speak the browser's protocol to it."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

import httpx
import uvicorn
from django.conf import settings
from django.db import connection
from django.test import Client
from websockets.sync.client import connect

from chickenfoot_site.asgi import application
from games.live import tasks
from games.management import protocols
from games.management.commands.serve import MAX_SOCKET_MESSAGE_BYTES
from games.management.protocols import SocketProtocol
from games.tables import room
from tests.support.cookies import SESSION
from tests.support.pages import Page
from tests.support.programs import ROOT, free_port, is_listening, wait_for


class Reader:
    """Reads a socket's messages as the browser does, applying their patches."""

    def __init__(self):
        self.lines = {}

    def read(self, text):
        return self.apply(json.loads(text))

    def apply(self, message):
        if "parts" in message:
            parts = []
            for place, patch in enumerate(message["parts"]):
                old, new = self.lines.get((message["type"], place)), []
                for step in patch:
                    new += [step] if isinstance(step, str) else old[slice(*step)]
                self.lines[message["type"], place] = new
                parts += new
            message["html"] = "\n".join(parts)
        return message


class Socket:
    def __init__(self, websocket, client):
        self.websocket, self.client = websocket, client
        self.received, self.reader = [], Reader()
        self.page = self.chat = self.watchers = None

    def receive(self):
        self.received.append(self.websocket.recv(timeout=20))
        message = self.reader.read(self.received[-1])
        if message["type"] == "page":
            self.page = Page(message["html"])
        elif message["type"] in ("chat", "watchers"):
            setattr(self, message["type"], Page(message["html"]))
        return message

    def next(self, kind):
        beats = 0
        while (message := self.receive())["type"] != kind:
            beats += message["type"] == "beat"
            assert beats < 30 / tasks.HEARTBEAT_SECONDS, f"no {kind} came"
        return message

    def until(self, condition):
        """The first page, from the one now shown onwards, that meets the condition."""
        beats = 0
        while self.page is None or not condition(self.page):
            beats += self.receive()["type"] == "beat"
            assert beats < 30 / tasks.HEARTBEAT_SECONDS, "the page never came"
        return self.page

    def until_chat(self, text, shown=True):
        while self.chat is None or (text in self.chat.text()) != shown:
            self.next("chat")
        return self.chat

    def until_watchers(self, name, shown=True):
        while self.watchers is None or (name in self.watchers.text()) != shown:
            self.next("watchers")
        return self.watchers

    def at_version(self, version):
        return self.until(lambda page: page.version >= version)

    def send(self, action, value="", version=None, **more):
        version = self.at_version(0).version if version is None else version
        self.websocket.send(json.dumps({"action": action, "value": value, "version": version, **more}))

    def refusal(self):
        return self.next("refused")["reason"]


class Server:
    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.sockets = ExitStack()

    def connect(self, path, player=None, origin=None, headers=None):
        client, headers = Client(), dict(headers or {})
        if player:
            client.force_login(player)
            headers["Cookie"] = f"{SESSION}={client.cookies[SESSION].value}"
        websocket = connect(
            f"ws://127.0.0.1:{self.port}{path}",
            origin=self.url if origin is None else origin or None,
            additional_headers=headers,
            proxy=None,
            max_queue=None,
            close_timeout=1,
        )
        return Socket(self.sockets.enter_context(websocket), client)

    def sit(self, table, player=None, **options):
        """A socket at the table, which has had its first page."""
        seated = self.connect(f"/ws/games/{table.game.code}/", player, **options)
        seated.at_version(0)
        return seated

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *error):
        self.sockets.close()
        self.stop()


class ServerThread(Server):
    def start(self):
        options = {"loop": "asyncio", "log_config": None, "timeout_graceful_shutdown": 3}
        options |= {"http": protocols.RequestProtocol, "ws": SocketProtocol}
        self.server = uvicorn.Server(uvicorn.Config(application, ws_max_size=MAX_SOCKET_MESSAGE_BYTES, **options))
        listener = socket.create_server(("127.0.0.1", self.port))
        self.thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()
        wait_for(lambda: self.server.started)

    def stop(self):
        self.server.should_exit = True
        self.thread.join(20)
        assert not room.rooms, "a turn loop outlived its sockets"


def database_url():
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{database['NAME']}"
    return f"postgres://{database['USER']}@{database['HOST']}:{database['PORT']}/{database['NAME']}"


class ServerProcess(Server):
    def __init__(self, folder, *arguments, **environment):
        super().__init__()
        self.log = folder / f"server-{self.port}.log"
        self.command = [sys.executable, ROOT / "manage.py", "serve", "--port", str(self.port), *arguments]
        self.environment = {
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "chickenfoot_site.settings",
            "CHICKENFOOT_DATA_DIR": str(settings.DATA_DIR),  # For the same secret key, and so the same logins.
            "CHICKENFOOT_PACE": "0",
            **environment,
        }
        self.environment["DATABASE_URL"] = environment.get("DATABASE_URL") or database_url()

    def start(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, stdout=log, stderr=log, start_new_session=True
            )
        wait_for(
            lambda: self.process.poll() is not None or "Ctrl+C" in self.log.read_text().rpartition("killed")[2], 60
        )
        wait_for(lambda: self.process.poll() is not None or is_listening(self.port), 60)
        assert self.process.poll() is None, self.log.read_text()

    def wait_until_healthy(self):
        wait_for(lambda: httpx.get(f"{self.url}/healthz", trust_env=False, timeout=30).is_success)

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        with self.log.open("a") as log:
            log.write("killed\n")

    def stop(self):
        self.kill()
        assert "Traceback" not in self.log.read_text(), self.log.read_text()
