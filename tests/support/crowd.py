"""Many signed-in clients playing four-person games over the browser's own protocol."""

import asyncio
import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random

from django.db import transaction
from django.test import Client
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from games.models import Game, Player
from tests.support.cookies import SESSION
from tests.support.servers import Reader
from tests.support.tables import start_game, step

BUTTON = re.compile(r'name="(move|ready|rematch)"(?:\s+value="([^"]+)")?')
STEPS_IN_A_GAME = 230  # Roughly, counting each player's "ready".
LOOKER = ThreadPoolExecutor(1)  # One thread, so one database connection.
TILE = re.compile(r'data-tile="([^"]+)"')


@transaction.atomic
def seat_parties(tables, staggered=False, **options):
    """A started game for each table, as (code, the four players' session keys).

    Staggered games are spread evenly from first move to last, as on a site that has been busy for a while.
    """
    parties = []
    for number in range(tables):
        first = Player.objects.count()
        players = [Player.objects.create_user(f"Player {first + seat}") for seat in range(4)]
        clients = [Client() for _ in players]
        for client, player in zip(clients, players, strict=True):
            client.force_login(player)
        table = start_game(*players, **options)
        for _ in range(2 * STEPS_IN_A_GAME * number // tables if staggered else 0):
            table = step(table)
            if table.game.ended_at:
                table = start_game(*players, **options)
        parties.append((table.game.code, [client.session.session_key for client in clients]))
    return parties


def rematch_of(code):
    return Game.objects.filter(rematch_of__code=code, status="playing").values_list("code", flat=True).first()


class Crowd:
    def __init__(self, port, parties, think_seconds=0, plays_on=False, remembers=False, is_steady=False):
        self.port, self.think_seconds, self.plays_on, self.remembers = port, think_seconds, plays_on, remembers
        self.is_steady = is_steady
        self.tables = [Party(self, *party) for party in parties]
        self.random = Random(1)
        self.go = asyncio.Event()
        self.connecting = asyncio.Semaphore(16)
        self.connected = self.reconnects = 0
        self.shown = set()  # (code, position, tiles on the board)
        self.reset()

    def reset(self):
        self.delays, self.updates, self.wire_bytes, self.games_ended = [], 0, 0, 0

    def think(self):
        """In seconds. A steady crowd's moves vary less, so that a short window's count means more."""
        mean = self.think_seconds
        return self.random.uniform(mean / 2, mean * 1.5) if self.is_steady else self.random.expovariate(1 / mean)

    def open(self, code, session, headers=None):
        return connect(
            f"ws://127.0.0.1:{self.port}/ws/games/{code}/",
            origin=f"http://127.0.0.1:{self.port}",
            additional_headers={"Cookie": f"{SESSION}={session}", **(headers or {})},
            proxy=None,
            ping_interval=None,
            open_timeout=30,
            close_timeout=1,
        )

    async def play(self):
        await asyncio.gather(*(table.play() for table in self.tables))


class Party:
    def __init__(self, crowd, code, sessions, headers=None):
        self.crowd, self.code, self.sessions, self.headers = crowd, code, sessions, headers
        self.sockets = [None] * len(sessions)

    async def play(self):
        while True:
            self.positions, self.in_flight = [0] * len(self.sessions), []
            await asyncio.gather(*map(self.sit, range(len(self.sessions))))
            self.crowd.games_ended += 1
            if not self.crowd.plays_on:
                return
            while not (code := await asyncio.wrap_future(LOOKER.submit(rematch_of, self.code))):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            self.code = code

    async def sit(self, seat):
        while True:
            with suppress(OSError, WebSocketException, TimeoutError):
                async with self.crowd.connecting:
                    socket = self.sockets[seat] = await self.crowd.open(self.code, self.sessions[seat], self.headers)
                self.count_bytes(socket)
                self.crowd.connected += 1
                try:
                    return await self.follow(seat, socket)
                finally:
                    self.crowd.connected -= 1
                    await socket.close()
            self.crowd.reconnects += 1
            await asyncio.sleep(0.3)

    def count_bytes(self, socket):
        feed = socket.protocol.receive_data

        def counting(data):
            self.crowd.wire_bytes += len(data)
            feed(data)

        socket.protocol.receive_data = counting

    async def follow(self, seat, socket):
        reader, acted_on, acting = Reader(), None, None
        try:
            while True:
                message = json.loads(await socket.recv())
                if message["type"] != "page":
                    continue
                if not self.crowd.remembers:
                    del message["parts"][:-1]  # The tray has the buttons, and clients share the server's machine.
                html, position = reader.apply(message)["html"], message["position"]
                self.note(seat, position, html)
                name, value = found.groups() if (found := BUTTON.search(html)) else (None, None)
                if name == "rematch":
                    if self.crowd.plays_on:
                        await socket.send(json.dumps({"action": name}))
                    return
                # The server passes, and runs off the draws, by itself.
                if name and position != acted_on and value != "pass" and "drawn out" not in html:
                    acted_on = position
                    acting = asyncio.create_task(self.act(socket, name, value, message["version"]))
        finally:
            if acting:
                acting.cancel()

    async def act(self, socket, name, value, version):
        await self.crowd.go.wait()
        if name == "move":
            if self.crowd.think_seconds:
                await asyncio.sleep(self.crowd.think())
            self.in_flight.append((version, time.perf_counter()))
        with suppress(WebSocketException):
            await socket.send(json.dumps({"action": name, "value": value, "version": version}))

    def note(self, seat, position, html):
        crowd = self.crowd
        crowd.updates += 1
        self.positions[seat] = position
        while self.in_flight and self.in_flight[0][0] < min(self.positions):
            crowd.delays.append(time.perf_counter() - self.in_flight.pop(0)[1])
        if crowd.remembers:
            crowd.shown.add((self.code, position, tuple(TILE.findall(html))))
