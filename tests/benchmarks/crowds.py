"""What a crowd costs: idle home pages, a long chat, and everyone signing in at once."""

import asyncio
import json
import time

from tests.benchmarks.site import (
    Visitor,
    cpu_seconds,
    drain,
    in_own_process,
    megabytes,
    percentile,
    running_site,
    until,
)

IDLE_SECONDS = 60  # As long as the time between one socket's checks of its login.
WATCHERS = 50


async def idle(server, sessions):
    visitors = [Visitor(server, session) for session in sessions] + [Visitor(server) for _ in sessions]
    reading = [asyncio.create_task(drain(await visitor.socket("/ws/lobby/"))) for visitor in visitors]
    await asyncio.sleep(5)
    before = cpu_seconds(server)
    await asyncio.sleep(IDLE_SECONDS)
    assert not any(task.done() for task in reading)
    return {"pages": len(visitors), "percent_of_a_core": round(100 * (cpu_seconds(server) - before) / IDLE_SECONDS, 1)}


def idle_home_pages():
    with running_site() as site:
        parties = site.seat(125, is_public=True)
        return site.measure(idle, [session for _code, sessions in parties for session in sessions])


async def chat(server, parties):
    """A few lines at each table in turn, so that a short chat stays short."""

    async def hear(socket, text):
        while text not in await socket.recv():
            pass

    delays = []
    for code, seated in parties:
        watching = [session for other, sessions in parties if other != code for session in sessions][:WATCHERS]
        sockets = [await Visitor(server, session).socket(f"/ws/games/{code}/") for session in seated + watching]
        await asyncio.gather(*(hear(socket, '"type":"chat"') for socket in sockets))  # What was said before.
        await asyncio.sleep(1)
        for number, speaker in enumerate(sockets[:4]):
            text, began = f"Cluck {number}!", time.perf_counter()
            await speaker.send(json.dumps({"action": "message", "value": text}))
            await asyncio.gather(*(hear(socket, text) for socket in sockets))
            delays.append(time.perf_counter() - began)
        await asyncio.gather(*(socket.close() for socket in sockets))
    return {"viewers": len(sockets), "lines": len(delays), "p50_ms": percentile(delays, 50)}


def a_chat_line(lines_behind):
    with running_site() as site:
        parties = site.seat(14)
        for code, _sessions in parties:
            site.add_chat(code, lines_behind)
        return site.measure(chat, parties)


async def rush(server, parties, names):
    from tests.support.crowd import Crowd

    crowd = Crowd(server.port, parties, think_seconds=1, is_steady=True)
    playing = asyncio.create_task(crowd.play())
    await until(lambda: crowd.connected == 4 * len(parties))
    crowd.go.set()
    await asyncio.sleep(5)
    crowd.reset()
    began, peak = time.perf_counter(), 0
    signing_in = asyncio.gather(*(Visitor(server).sign_in(name) for name in names))
    while not signing_in.done():
        peak = max(peak, megabytes(server))
        await asyncio.sleep(0.05)
    await signing_in
    playing.cancel()
    return {
        "seconds": round(time.perf_counter() - began, 1),
        "peak_mb": round(peak),
        "moves": len(crowd.delays),
        "move_p99_ms": percentile(crowd.delays, 99),
    }


def sign_ins(count):
    with running_site() as site:
        return site.measure(rush, site.seat(40), site.accounts(count))


def main():
    print("Idle home pages:", in_own_process(idle_home_pages), flush=True)
    for lines in (5, 5000):
        print(f"A chat line with {lines} behind it:", in_own_process(a_chat_line, lines), flush=True)
    for count in (40, 100):
        print(f"{count} sign-ins at once:", in_own_process(sign_ins, count), flush=True)


if __name__ == "__main__":
    main()
