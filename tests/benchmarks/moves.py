"""Moves a second, delay and memory, against a server in its own process. docs/performance.md has the method."""

import argparse
import asyncio
import gc
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.programs import postgres, redis

WARM_UP_SECONDS = 3


def family(server):
    parent = psutil.Process(server.process.pid)
    return [parent, *parent.children(recursive=True)]


def cpu_seconds(server):
    return sum(sum(process.cpu_times()[:2]) for process in family(server))


def megabytes(server):
    return sum(process.memory_info().rss for process in family(server)) / 2**20


async def drain(socket):
    async for _ in socket:
        pass


async def measure(server, parties, seconds, client_rate, watched):
    from games.models import Move
    from tests.support.crowd import Crowd

    idle = megabytes(server)
    crowd = Crowd(server.port, parties, client_rate and len(parties) / client_rate, plays_on=True)
    sessions = [session for _, party in watched for session in party]
    spectators = [await crowd.open(watched[0][0], session) for session in sessions for _ in range(10)]
    reading = [asyncio.create_task(drain(socket)) for socket in spectators]
    playing = asyncio.create_task(crowd.play())
    async with asyncio.timeout(300):
        while crowd.connected < 4 * len(parties):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    await asyncio.sleep(2)
    gc.disable()  # The clients' own pauses would count as the server's delay.
    crowd.go.set()
    await asyncio.sleep(WARM_UP_SECONDS)

    def moves_made():
        return Move.objects.order_by("-pk").values_list("pk", flat=True).first()

    first = await asyncio.to_thread(moves_made)
    crowd.reset()
    began, cpu, memory = time.perf_counter(), cpu_seconds(server), []
    psutil.cpu_times_percent()
    for _ in range(10):
        await asyncio.sleep(seconds / 10)
        memory.append(round(megabytes(server)))
    moves = await asyncio.to_thread(moves_made) - first
    took, cpu, delays = time.perf_counter() - began, cpu_seconds(server) - cpu, sorted(crowd.delays)
    assert not playing.done(), playing.exception()
    for task in (playing, *reading):
        task.cancel()
    return {
        "moves_per_s": round(moves / took),
        "client_moves_per_s": round(len(delays) / took),
        "cpu_ms_a_move": round(1000 * cpu / moves, 2),
        "p50_ms": round(1000 * delays[len(delays) // 2], 1),
        "p99_ms": round(1000 * delays[len(delays) * 99 // 100], 1),
        "wire_bytes_an_update": crowd.wire_bytes // crowd.updates,
        "kb_a_socket": round(1024 * (memory[-1] - idle) / (4 * len(parties) + len(spectators))),
        "megabytes": memory,
        "games_ended": crowd.games_ended,
        "reconnects": crowd.reconnects,
        "stolen_percent": getattr(psutil.cpu_times_percent(), "steal", 0),  # Time that a shared host kept from us.
    }


def run_one(tables, seconds, client_rate, workers, stored, spectators):
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    import django

    django.setup()
    import httpx
    import uvloop
    from django.core.management import call_command

    from tests.benchmarks.big_site import fill
    from tests.support.crowd import seat_parties
    from tests.support.servers import ServerProcess

    call_command("migrate", verbosity=0)
    if stored:
        fill(stored)
    parties, watched = seat_parties(tables, staggered=True), seat_parties(spectators // 40)
    with tempfile.TemporaryDirectory() as folder, ServerProcess(Path(folder), "--workers", str(workers)) as server:
        httpx.get(f"{server.url}/games/{parties[0][0]}/", trust_env=False, timeout=60)
        print(json.dumps(uvloop.run(measure(server, parties, seconds, client_rate, watched))))


def run(title, tables, seconds, client_rate=0, workers=1, stored=0, spectators=0, **environment):
    """In a fresh process, since Django's settings are fixed once loaded."""
    arguments = (tables, seconds, client_rate, workers, stored, spectators)
    call = f"from tests.benchmarks.moves import run_one; run_one{arguments}"
    output = subprocess.run(
        [sys.executable, "-c", call], env=os.environ | environment, stdout=subprocess.PIPE, check=True
    )
    figures = json.loads(output.stdout)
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
    top = run("SQLite, 50 tables flat out for a minute", 50, 60)
    half = run("SQLite, 500 tables at half the top rate", 500, options.soak, top["client_moves_per_s"] / 2)
    print(json.dumps({"moves_per_s": top["moves_per_s"], "p99_ms": half["p99_ms"]}))


if __name__ == "__main__":
    main()
