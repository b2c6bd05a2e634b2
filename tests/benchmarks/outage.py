"""How soon the site is back once PostgreSQL is."""

import asyncio
import os
import time

from tests.benchmarks.site import Visitor, in_own_process, running_site
from tests.support.programs import postgres

OUTAGES = (0.5, 80)
WATCH_SECONDS = 25


async def outage(server, database, seconds):
    """Five pages are asked for each second. The site is back when the last that fails or hangs has been answered."""
    answers = []

    async def load_page():
        began = time.perf_counter()
        response = await Visitor(server).http.get("/leaderboard/")
        answers.append((began, time.perf_counter(), response.is_success))

    async def keep_loading(group):
        while True:
            group.create_task(load_page())
            await asyncio.sleep(0.2)

    await asyncio.gather(*(load_page() for _ in range(20)))  # So that the pool has many connections to lose.
    async with asyncio.TaskGroup() as group:
        loading = group.create_task(keep_loading(group))
        await asyncio.to_thread(database.stop)
        await asyncio.sleep(seconds)
        await asyncio.to_thread(database.start)
        is_up = time.perf_counter()
        await asyncio.sleep(WATCH_SECONDS)
        loading.cancel()
    troubled = [ended for began, ended, is_ok in answers if not is_ok or ended - began > 1]
    return round(max(is_up, *troubled) - is_up, 1) if troubled else 0


def run(seconds):
    with postgres() as database:
        os.environ["TEST_DATABASE_URL"] = database.url
        with running_site() as site:
            server = site.server
            server.stop = server.kill  # Its log is expected to hold errors.
            return site.measure(outage, database, seconds)


if __name__ == "__main__":
    for length in OUTAGES:
        print(f"After {length} s without PostgreSQL, back in {in_own_process(run, length)} s", flush=True)
