"""Moves at a human pace, alone and among an evening's other traffic. docs/performance.md has the method."""

import argparse
import asyncio
import gc
import itertools
import json
import time
from random import Random

from tests.benchmarks.site import Visitor, drain, in_own_process, percentile, running_site, until

# Tables, a player's mean seconds a move, the rules, and whether the daily deal follows. Quick players need a long game.
RUNS = {"overload": (80, 0.1, "double_twelve", False), "busy": (40, 2, "classic", True)}
IDLE_HOME_PAGES, SPECTATORS, CHAT_BEHIND = 200, 50, 96
PAGES_A_SECOND, SIGN_INS_A_SECOND, SECONDS_BETWEEN_LINES = 5, 0.5, 20
DAILY_PLAYERS, DAILY_SECONDS = 200, 60
PAGES = ["/", "/history/", "/leaderboard/"]


class Traffic:
    """Everything that is not a move. Each request is made on time, whether or not the last has been answered."""

    def __init__(self, server, crowd, names, tasks):
        self.server, self.crowd, self.names, self.tasks = server, crowd, names, tasks
        self.random, self.page_seconds, self.unanswered, self.sign_ins = Random(1), [], set(), 0
        self.daily_players = 0

    async def begin(self):
        sessions = itertools.cycle(session for table in self.crowd.tables for session in table.sessions)
        watched = f"/ws/games/{self.crowd.tables[0].code}/"
        idlers = [(Visitor(self.server, next(sessions) if n % 2 else ""), "/ws/lobby/") for n in range(IDLE_HOME_PAGES)]
        for visitor, path in idlers + [(Visitor(self.server), watched) for _ in range(SPECTATORS)]:
            self.start(drain(await visitor.socket(path)))
        self.start(self.repeat(self.load_page, PAGES_A_SECOND))
        self.start(self.repeat(self.sign_in, SIGN_INS_A_SECOND))
        self.start(self.repeat(self.chat, len(self.crowd.tables) / SECONDS_BETWEEN_LINES))

    def start(self, coroutine):
        self.tasks.append(asyncio.create_task(coroutine))

    async def repeat(self, job, rate):
        while True:
            self.start(job())
            await asyncio.sleep(1 / rate)

    async def timed(self, request):
        self.unanswered.add(began := time.perf_counter())
        answer = await request
        self.unanswered.remove(began)
        self.page_seconds.append(time.perf_counter() - began)
        return answer

    def pages(self):
        """Since it was last asked."""
        seconds, self.page_seconds = self.page_seconds + [time.perf_counter() - began for began in self.unanswered], []
        return {
            "pages": len(seconds),
            "page_p99_ms": percentile(seconds, 99),
            "page_max_ms": round(1000 * max(seconds)),
        }

    async def load_page(self):
        table = self.random.choice(self.crowd.tables)
        visitor = Visitor(self.server, self.random.choice(table.sessions))
        await self.timed(visitor.get(self.random.choice([f"/games/{table.code}/", *PAGES])))

    async def start_daily_deals(self, crowd):
        for _ in range(DAILY_PLAYERS):
            self.start(self.play_daily_deal(crowd))
            await asyncio.sleep(DAILY_SECONDS / DAILY_PLAYERS)

    async def play_daily_deal(self, crowd):
        """A visitor, who plays on at the crowd's pace."""
        from django.conf import settings

        from tests.support.crowd import Party

        visitor = Visitor(self.server)
        await self.timed(visitor.get("/daily/"))
        path = await self.timed(visitor.post("/daily/", daily=""))
        await self.timed(visitor.get(path))
        self.daily_players += 1
        session = visitor.http.cookies[settings.SESSION_COOKIE_NAME]
        await Party(crowd, path.split("/")[2], [session], visitor.headers).play()

    async def sign_in(self):
        await Visitor(self.server).sign_in(self.random.choice(self.names))
        self.sign_ins += 1

    async def chat(self):
        sockets = self.random.choice(self.crowd.tables).sockets
        await self.random.choice(sockets).send(json.dumps({"action": "message", "value": "Who has the double five?"}))


async def window(crowd, seconds, settle_seconds=4):
    await asyncio.sleep(settle_seconds)
    crowd.reset()
    await asyncio.sleep(seconds)
    return summary(crowd)


def summary(crowd):
    delays = crowd.delays
    return {"moves": len(delays), "p50_ms": percentile(delays, 50), "p99_ms": percentile(delays, 99)}


async def measure(server, parties, names, seconds, think_seconds, has_daily):
    from tests.support.crowd import Crowd

    crowd = Crowd(server.port, parties, think_seconds, is_steady=True)
    tasks = [asyncio.create_task(crowd.play())]
    await until(lambda: crowd.connected == 4 * len(parties))
    gc.disable()  # The clients' own pauses would count as the server's delay.
    crowd.go.set()
    alone = await window(crowd, seconds)
    traffic = Traffic(server, crowd, names, tasks)
    await traffic.begin()
    evening = await window(crowd, seconds) | traffic.pages() | {"sign_ins": traffic.sign_ins}
    found = {"moves_alone": alone, "evening": evening}
    if has_daily:
        daily = Crowd(server.port, [], think_seconds, is_steady=True)
        daily.go.set()
        traffic.start(traffic.start_daily_deals(daily))
        found["with_daily_deal"] = await window(crowd, DAILY_SECONDS + 1, 0) | traffic.pages()
        found["daily_players"] = {"started": traffic.daily_players, "updates": daily.updates, **summary(daily)}
    for task in tasks:
        if not task.cancel():
            task.result()  # A page that failed fails the benchmark.
    return found


def run(seconds, tables, think_seconds, preset, has_daily):
    with running_site() as site:
        parties = site.seat(20, preset_name=preset, is_public=True, clock_seconds=120) + site.seat(
            tables - 20, preset_name=preset
        )
        for code, _sessions in parties:
            site.add_chat(code, CHAT_BEHIND)
        site.deal_ahead()
        return site.measure(measure, parties, site.accounts(10), seconds, think_seconds, has_daily)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=30, help="the length of each phase")
    parser.add_argument("--only", choices=RUNS)
    options = parser.parse_args()
    for name in [options.only] if options.only else RUNS:
        print(name, json.dumps(in_own_process(run, options.seconds, *RUNS[name])), flush=True)


if __name__ == "__main__":
    main()
