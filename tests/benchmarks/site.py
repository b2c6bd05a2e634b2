"""A throwaway site for a benchmark to measure, and visitors to it."""

import asyncio
import itertools
import multiprocessing
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from functools import cache
from pathlib import Path

import django
import httpx
import psutil
import uvloop
from django.conf import settings
from websockets.asyncio.client import connect

PASSWORD = "seven speckled hens"


def in_own_process(work, *args, **environment):
    """Django's settings are fixed once loaded, so each measurement gets a new process."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _set_environment, [environment]) as process:
        return process.submit(work, *args).result()


def _set_environment(environment):
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="tests.settings")


@contextmanager
def running_site(*arguments):
    django.setup()
    from django.core.management import call_command

    from tests.support.servers import ServerProcess

    call_command("migrate", verbosity=0)
    with tempfile.TemporaryDirectory() as folder:
        yield Site(ServerProcess(Path(folder), *arguments))


class Site:
    def __init__(self, server):
        self.server = server

    def seat(self, tables, **options):
        from tests.support.crowd import seat_parties

        return seat_parties(tables, **options)

    def accounts(self, count):
        """Names that can sign in, with passwords hashed as on a real site."""
        from django.contrib.auth.hashers import make_password

        from games.models import Player

        hashed = make_password(PASSWORD, hasher="argon2")
        return [Player.objects.create(username=f"Cousin {number}", password=hashed).username for number in range(count)]

    def add_chat(self, code, lines):
        from django.utils import timezone

        from games.models import Game, Message

        game, earlier = Game.objects.get(code=code), timezone.now() - timedelta(hours=1)
        authors = itertools.cycle(game.seats.values_list("player", flat=True))
        said = (Message(game=game, author_id=next(authors), text=f"Line {n}", sent_at=earlier) for n in range(lines))
        Message.objects.bulk_create(said)
        Game.objects.filter(pk=game.pk).update(chat_version=lines)

    def deal_ahead(self):
        """As a site does on the day before."""
        from django.utils import timezone

        from games.daily.services import deal_for

        deal_for(timezone.localdate())

    def measure(self, measure, *args):
        with self.server:
            for path in ("/healthz", "/"):
                httpx.get(self.server.url + path, trust_env=False, timeout=60).raise_for_status()
            return uvloop.run(measure(self.server, *args))


class Visitor:
    """A browser at an address of its own, so that no limit takes a crowd for one household."""

    _numbers = itertools.count()

    def __init__(self, server, session=""):
        self.url, (street, house) = server.url, divmod(next(self._numbers), 250)
        self.headers = {"X-Forwarded-For": f"198.18.{street}.{house + 1}"}
        self.http = httpx.AsyncClient(base_url=self.url, headers=self.headers, transport=_transport(), timeout=120)
        if session:
            self.http.cookies.set(settings.SESSION_COOKIE_NAME, session)
            self.headers["Cookie"] = f"{settings.SESSION_COOKIE_NAME}={session}"  # For its sockets.

    async def get(self, path):
        (await self.http.get(path)).raise_for_status()

    async def post(self, path, **form):
        """After a page with a form. Returns where it leads."""
        form["csrfmiddlewaretoken"] = self.http.cookies[settings.CSRF_COOKIE_NAME]
        response = await self.http.post(path, data=form)
        assert response.status_code == 302
        return response.headers["Location"]

    async def sign_in(self, name):
        await self.get("/accounts/login/")
        await self.post("/accounts/login/", login=name, password=PASSWORD)

    def socket(self, path):
        address = self.url.replace("http", "ws") + path
        return connect(address, origin=self.url, additional_headers=self.headers, proxy=None, ping_interval=None)


@cache
def _transport():
    return httpx.AsyncHTTPTransport(limits=httpx.Limits(max_connections=None, max_keepalive_connections=0))


async def drain(socket):
    async for _ in socket:
        pass


async def until(condition):
    async with asyncio.timeout(300):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.1)


def percentile(seconds, rank):
    """In milliseconds."""
    return round(1000 * sorted(seconds)[len(seconds) * rank // 100], 1)


def _family(server):
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(server):
    return sum(sum(process.cpu_times()[:2]) for process in _family(server))


def megabytes(server):
    return sum(process.memory_info().rss for process in _family(server)) / 2**20
