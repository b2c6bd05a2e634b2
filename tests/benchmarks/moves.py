"""Moves a second, delay and memory, against a server in its own process. docs/performance.md has the method."""

import argparse
import asyncio
import gc
import json
import time
from contextlib import nullcontext
from statistics import fmean

import psutil

from tests.benchmarks import plain
from tests.benchmarks.site import cpu_seconds, drain, in_own_process, megabytes, percentile, running_site, until
from tests.support.programs import postgres, redis

WARM_UP_SECONDS = 3
SPELLS = 10


async def measure(server, parties, seconds, client_rate, watched, plain_port=None):
    from games.models import Move
    from tests.support.crowd import Crowd

    idle, yardstick = megabytes(server), plain_port and await plain.seat(plain_port, len(parties))
    crowd = Crowd(server.port, parties, client_rate and len(parties) / client_rate, plays_on=True)
    sessions = [session for _, party in watched for session in party]
    spectators = [await crowd.open(watched[0][0], session) for session in sessions for _ in range(10)]
    reading = [asyncio.create_task(drain(socket)) for socket in spectators]
    playing = asyncio.create_task(crowd.play())
    await until(lambda: crowd.connected == 4 * len(parties))
    await asyncio.sleep(2)
    gc.disable()  # The clients' own pauses would count as the server's delay.
    crowd.go.set()
    await asyncio.sleep(WARM_UP_SECONDS)

    def moves_made():
        return Move.objects.order_by("-pk").values_list("pk", flat=True).first()

    async def readings():
        return await asyncio.to_thread(moves_made), time.perf_counter(), cpu_seconds(server), len(crowd.delays)

    spells, delays, memory, plain_rates = [], [], [], []
    crowd.reset()
    psutil.cpu_times_percent()
    last = await readings()
    for _ in range(SPELLS):
        await asyncio.sleep(seconds / SPELLS)
        first, last = last, await readings()
        spells.append([end - start for start, end in zip(first, last, strict=True)])
        delays += crowd.delays[first[-1] : last[-1]]
        memory.append(round(megabytes(server)))
        if yardstick:
            crowd.go.clear()
            plain_rates.append(await plain.moves_a_second(yardstick, seconds / SPELLS / 2))
            crowd.go.set()
            await asyncio.sleep(plain.RUN_UP_SECONDS)
            last = await readings()
    moves, took, cpu, _ = map(sum, zip(*spells, strict=True))
    assert not playing.done(), playing.exception()
    for task in (playing, *reading):
        task.cancel()
    return {
        "moves_per_s": round(moves / took),
        **({"plain_moves_per_s": round(fmean(plain_rates))} if yardstick else {}),
        "client_moves_per_s": round(len(delays) / took),
        "cpu_ms_a_move": round(1000 * cpu / moves, 2),
        "p50_ms": percentile(delays, 50),
        "p99_ms": percentile(delays, 99),
        "wire_bytes_an_update": crowd.wire_bytes // crowd.updates,
        "kb_a_socket": round(1024 * (memory[-1] - idle) / (4 * len(parties) + len(spectators))),
        "megabytes": memory,
        "games_ended": crowd.games_ended,
        "reconnects": crowd.reconnects,
        "stolen_percent": getattr(psutil.cpu_times_percent(), "steal", 0),  # Time that a shared host kept from us.
    }


def run_one(tables, seconds, client_rate, workers, stored, spectators, is_compared):
    with running_site("--workers", str(workers)) as site, plain.serving() if is_compared else nullcontext() as port:
        from tests.benchmarks.big_site import fill

        if stored:
            fill(stored)
        parties, watched = site.seat(tables, staggered=True), site.seat(spectators // 40)
        return site.measure(measure, parties, seconds, client_rate, watched, port)


def run(title, tables, seconds, client_rate=0, workers=1, stored=0, spectators=0, is_compared=False, **environment):
    figures = in_own_process(
        run_one, tables, seconds, client_rate, workers, stored, spectators, is_compared, **environment
    )
    print(f"{title}\n    " + ", ".join(f"{name} {value}" for name, value in figures.items()), flush=True)
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--soak", type=int, default=30, help="seconds at 500 tables; 600 is the full soak")
    parser.add_argument("--short", action="store_true", help="only the two headline runs")
    options = parser.parse_args()

    if not options.short:
        run("SQLite, 50 tables flat out", 50, 15)
        run("SQLite, 500 tables flat out", 500, 15)
        run("SQLite, 50 tables flat out, 20,000 games stored", 50, 15, stored=20_000)
        run("SQLite, 50 tables flat out, 1,000 spectators elsewhere", 50, 15, spectators=1000)
        for workers in (1, 2):
            with postgres() as database, redis() as layer:
                services = {"TEST_DATABASE_URL": database.url, "TEST_REDIS_URL": layer.url}
                run(
                    f"PostgreSQL and Redis, {workers} worker(s), 50 tables flat out",
                    50,
                    15,
                    workers=workers,
                    **services,
                )
    # For a whole minute, and just before the run that it sets the rate of, since a shared machine's speed drifts.
    top = run("SQLite, 50 tables flat out for a minute, in turns with plain Channels", 50, 60, is_compared=True)
    half = run("SQLite, 500 tables at half the top rate", 500, options.soak, top["client_moves_per_s"] / 2)
    times_plain = round(top["moves_per_s"] / top["plain_moves_per_s"], 1)
    print(json.dumps({"moves_per_s": top["moves_per_s"], "times_plain": times_plain, "p99_ms": half["p99_ms"]}))


if __name__ == "__main__":
    main()
