"""Importing 5,000 games while tables play. docs/performance.md has the method."""

import asyncio
import gc
import json
import time
from datetime import date, timedelta
from random import Random

from django.conf import settings

from tests.benchmarks.site import Visitor, in_own_process, percentile, running_site, until

GAMES, PLAYERS = 5_000, 5
TABLES, THINK_SECONDS = 40, 1


def paper(games):
    random, rows = Random(games), []
    for number in range(games):
        rows += [[str(date(2000, 1, 1) + timedelta(number))], ["Name", *"0123456", "Total"]]
        for player in random.sample(range(8), PLAYERS):
            points = [random.randrange(30) for _ in range(7)]
            rows.append([f"Player {player:02}", *map(str, points), str(sum(points))])
        rows.append([])
    return rows


class Keeper:
    def __init__(self, server, session, club_path):
        self.http, self.path = Visitor(server, session).http, f"{club_path}import/"
        self.page = None

    async def post(self, path, form, **options):
        from tests.support.pages import Page

        await self.http.get("/pads/new/")
        form = {**form, "csrfmiddlewaretoken": self.http.cookies[settings.CSRF_COOKIE_NAME]}
        return Page((await self.http.post(path, data=form, follow_redirects=True, **options)).raise_for_status().text)

    async def look(self, content):
        self.page = await self.post(self.path, {}, files={"file": ("scores", content)})
        assert len(self.page.texts("#read li")) > 1

    async def save(self):
        from tests.support.imports import fields

        (address,) = self.page.values("#preview", "action")
        assert (await self.post(address, {**fields(self.page), "confirm": ""})).has("#saving")
        while (await self.http.get(address)).status_code == 200:  # noqa: ASYNC110
            await asyncio.sleep(2)

    async def undo(self):
        from games.models import Batch, Pad

        assert await Pad.objects.acount() == GAMES
        await self.post(self.path, {"undo": (await Batch.objects.aget()).pk})
        while await Batch.objects.aexists():  # noqa: ASYNC110
            await asyncio.sleep(0.5)


async def measure(server, parties, session, club_path, files):
    from tests.support.crowd import Crowd

    crowd, keeper = Crowd(server.port, parties, THINK_SECONDS, is_steady=True), Keeper(server, session, club_path)
    playing = asyncio.create_task(crowd.play())
    await until(lambda: crowd.connected == 4 * len(parties))
    gc.disable()  # The clients' own pauses would count as the server's delay.
    crowd.go.set()
    await asyncio.sleep(4)
    stages = {
        "no import": lambda: asyncio.sleep(10),
        "preview .xlsx": lambda: keeper.look(files["xlsx"]),
        "preview CSV": lambda: keeper.look(files["csv"]),
        "save": keeper.save,
        "preview again": lambda: keeper.look(files["csv"]),
        "undo": keeper.undo,
    }
    for name, stage in stages.items():
        crowd.reset()
        began = time.perf_counter()
        await stage()
        delays = {"p50_ms": percentile(crowd.delays, 50), "p99_ms": percentile(crowd.delays, 99)}
        figures = {"seconds": round(time.perf_counter() - began, 1), "moves": len(crowd.delays), **delays}
        print(name, json.dumps(figures), flush=True)
    playing.cancel()


def run():
    with running_site() as site:
        from django.test import Client

        from tests.support.clubs import club_of, crowd
        from tests.support.sheets import as_text, workbook

        rows, people, client = paper(GAMES), crowd(8), Client()
        client.force_login(people[0])
        session, files = (
            client.cookies[settings.SESSION_COOKIE_NAME].value,
            {"csv": as_text(rows), "xlsx": workbook(("Scores", rows))},
        )
        parties = site.seat(TABLES, preset_name="double_twelve")
        site.measure(measure, parties, session, club_of(*people).get_absolute_url(), files)


if __name__ == "__main__":
    in_own_process(run)
