"""Moves a second of `plain_site`, flat out. A machine's speed drifts, so ours is judged beside this."""

import asyncio
import os
import subprocess
import sys
import tempfile

import uvloop
from websockets.asyncio.client import connect

from tests.support.programs import ROOT, free_port, is_listening, wait_for

SITE = "tests.benchmarks.plain_site"


async def measure(port, tables, seconds):
    moves = 0

    async def play(sockets):
        nonlocal moves
        while True:
            await sockets[moves % 4].send("lay")
            for socket in sockets:
                await socket.recv()
            moves += 1

    seated = [
        [await connect(f"ws://127.0.0.1:{port}/{game}/{seat}", proxy=None, compression=None) for seat in range(4)]
        for game in range(1, tables + 1)
    ]
    playing = [asyncio.create_task(play(sockets)) for sockets in seated]
    await asyncio.sleep(3)
    before = moves
    await asyncio.sleep(seconds)
    assert not any(task.done() for task in playing)
    return round((moves - before) / seconds)


def moves_a_second(tables, seconds):
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        there = {"cwd": folder, "env": {"PATH": os.environ["PATH"], "PYTHONPATH": str(ROOT)}}
        subprocess.run([sys.executable, "-m", SITE], check=True, **there)
        options = ["--port", str(port), "--lifespan", "off", "--log-level", "warning"]
        with subprocess.Popen([sys.executable, "-m", "uvicorn", f"{SITE}:application", *options], **there) as server:
            try:
                wait_for(lambda: is_listening(port))
                return uvloop.run(measure(port, tables, seconds))
            finally:
                server.kill()
