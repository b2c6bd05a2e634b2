"""Fifty people tap "Play people" within ten seconds, on PostgreSQL and Redis with two workers. Each taps twice."""

import asyncio
import json
import time
from collections import Counter
from random import Random

from tests.benchmarks.site import Visitor, in_own_process, percentile, running_site
from tests.support.programs import postgres, redis

PEOPLE, SECONDS = 50, 10


async def rush(server, sessions):
    from tests.support.servers import Reader

    async def come(visitor, after):
        await asyncio.sleep(after)
        began = time.perf_counter()
        path, again = await asyncio.gather(*(visitor.post("/", people="") for _tap in range(2)))
        assert path == again
        seated = time.perf_counter() - began
        await visitor.get(path)
        async with asyncio.timeout(120), visitor.socket(f"/ws{path}") as socket:
            reader = Reader()
            while 'data-status="playing"' not in reader.read(await socket.recv()).get("html", ""):
                pass
        return seated, time.perf_counter() - began

    visitors, random = [Visitor(server, session) for session in sessions], Random(1)
    for visitor in visitors:
        await visitor.get("/")
    return await asyncio.gather(*(come(visitor, random.uniform(0, SECONDS)) for visitor in visitors))


def run():
    with running_site("--workers", "2") as site:
        from django.test import Client

        from games.models import Player, Seat

        clients = [Client() for _person in range(PEOPLE)]
        for client, name in zip(clients, site.accounts(PEOPLE), strict=True):
            client.force_login(Player.objects.get(username=name))
        seated, dealt = zip(*site.measure(rush, [client.session.session_key for client in clients]), strict=True)
        seats = list(Seat.objects.values_list("player", "game"))
    return {
        "people_by_seats_held": Counter(Counter(player for player, _game in seats).values()),
        "tables_by_size": Counter(Counter(game for _player, game in seats).values()),
        "tap_p50_ms": percentile(seated, 50),
        "tap_max_ms": round(1000 * max(seated)),
        "longest_wait_for_tiles_s": round(max(dealt), 1),
    }


if __name__ == "__main__":
    with postgres() as database, redis() as layer:
        print(json.dumps(in_own_process(run, TEST_DATABASE_URL=database.url, TEST_REDIS_URL=layer.url)))
