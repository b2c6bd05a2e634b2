"""A client that reaches a live page by plain HTTP, as a browser does where WebSockets are blocked."""

import secrets
import time
from collections import Counter, defaultdict, deque
from itertools import cycle

import httpx
from django.test import Client

from tests.support.servers import Reader, Socket


class Closed(Exception):
    pass


class Polling:
    """In the place of a WebSocket. Its requests go to each of the servers in turn."""

    def __init__(self, servers, path, cookies):
        self.servers, self.path, self.cookies = cycle(servers), f"/poll{path}", cookies
        self.token, self.counts, self.readers = secrets.token_hex(16), Counter(), defaultdict(Reader)
        self.waiting, self.close_code = deque(), None

    def post(self, **fields):
        url = next(self.servers).url
        options = {"cookies": self.cookies, "headers": {"Origin": url}, "trust_env": False, "timeout": 20}
        return httpx.post(url + self.path, json={"token": self.token, "read": self.counts, **fields}, **options).json()

    def send(self, text):
        answer = self.post(send=text)
        link, self.close_code = answer["link"], answer["close"]
        new = answer["messages"][self.counts[link] - answer["first"] :]
        self.counts[link] += len(new)
        self.waiting += map(self.readers[link].read, new)

    def recv(self, timeout):
        deadline = time.monotonic() + timeout
        while not self.waiting:
            assert time.monotonic() < deadline, "nothing came"
            if self.close_code:
                raise Closed(self.close_code)
            self.send(None)
        return self.waiting.popleft()

    def read(self, message):
        """Its patches have been applied, since each link has lines of its own."""
        return message

    def close(self):
        self.post(close=True)


def poll(path, player, *servers):
    client = Client()
    if player:
        client.force_login(player)
    socket = Socket(Polling(servers, path, {name: each.value for name, each in client.cookies.items()}), client)
    socket.reader = socket.websocket
    return socket
