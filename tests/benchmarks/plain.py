"""`plain_site`, played flat out in short spells. A machine's speed drifts, so ours takes turns with it."""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager

from websockets.asyncio.client import connect

from tests.support.programs import ROOT, free_port, is_listening, wait_for

SITE = "tests.benchmarks.plain_site"
RUN_UP_SECONDS = 1


async def moves_a_second(seated, seconds):
    moves, is_over = 0, False

    async def play(sockets):
        nonlocal moves
        while not is_over:
            await sockets[moves % 4].send("lay")
            for socket in sockets:
                await socket.recv()
            moves += 1

    playing = asyncio.gather(*map(play, seated))
    await asyncio.sleep(RUN_UP_SECONDS)
    before, began = moves, time.perf_counter()
    await asyncio.sleep(seconds)
    rate, is_over = (moves - before) / (time.perf_counter() - began), True
    await playing
    return rate


@contextmanager
def serving():
    """Yields its port."""
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        there = {"cwd": folder, "env": {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT)}}
        subprocess.run([sys.executable, "-m", SITE], check=True, **there)
        options = ["--port", str(port), "--lifespan", "off", "--log-level", "warning"]
        with subprocess.Popen([sys.executable, "-m", "uvicorn", f"{SITE}:application", *options], **there) as server:
            try:
                wait_for(lambda: is_listening(port))
                yield port
            finally:
                server.kill()


async def seat(port, tables):
    return [
        [await connect(f"ws://127.0.0.1:{port}/{game}/{seat}", proxy=None, compression=None) for seat in range(4)]
        for game in range(1, tables + 1)
    ]
