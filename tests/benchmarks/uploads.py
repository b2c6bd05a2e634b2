"""What forty posts of 5 MiB to a club's import address cost the server, and everyone else's pages."""

import asyncio
import time
from collections import Counter
from contextlib import suppress

from tests.benchmarks.site import Visitor, in_own_process, megabytes, percentile, running_site

POSTS = 40
BODY = b"pasted=" + b"%41" * (5 * 2**20 // 3 - 3)  # The dearest kind to decode.
CASES = ("signed out", "signed out, chunked", "members", "one keeper", "forty keepers")


async def post(server, path, session, is_chunked):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    length = "Transfer-Encoding: chunked" if is_chunked else f"Content-Length: {len(BODY)}"
    head = (
        f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: csrftoken={'a' * 32}; sessionid={session}\r\n"
        f"Content-Type: application/x-www-form-urlencoded\r\n{length}\r\n\r\n"
    )
    writer.writelines([head.encode(), *([b"%x\r\n" % len(BODY), BODY, b"\r\n0\r\n\r\n"] if is_chunked else [BODY])])
    status = "reset"
    with suppress(ConnectionError, IndexError):
        status = (await reader.readline()).split()[1].decode()
    writer.transport.abort()
    return status


async def flood(server, senders, is_chunked):
    async def watch_memory():
        while not posts.done():
            sizes.append(megabytes(server))
            await asyncio.sleep(0.02)

    visitor, sizes, waits = Visitor(server), [megabytes(server)], []
    posts = asyncio.gather(*(post(server, *sender, is_chunked) for sender in senders))
    watching = asyncio.create_task(watch_memory())
    async with asyncio.timeout(300):
        while not posts.done():
            start = time.perf_counter()
            await visitor.get("/rules/")
            waits.append(time.perf_counter() - start)
    await watching
    return sizes[0], max(sizes), percentile(waits, 50), 1000 * max(waits), dict(Counter(posts.result()))


def measure(case):
    with running_site() as site:
        from django.test import Client

        from tests.support.clubs import club_of, crowd

        def sender(club, player):
            (client := Client()).force_login(player)
            return f"{club.get_absolute_url()}import/", client.cookies["sessionid"].value

        keeper, *others = crowd(1 + POSTS)
        club = club_of(keeper, *others)
        if case == "forty keepers":
            senders = [sender(club_of(each), each) for each in others]
        elif case == "members":
            senders = [sender(club, each) for each in others]
        else:
            path, session = sender(club, keeper)
            senders = [(path, session if case == "one keeper" else "")] * POSTS
        return site.measure(flood, senders, "chunked" in case)


def main():
    print(f"{'senders':20}{'MB before':>10}{'peak MB':>9}{'page p50 ms':>13}{'slowest ms':>12}  answers")
    for case in CASES:
        before, peak, usual, slowest, answers = in_own_process(measure, case)
        print(f"{case:20}{before:>10.0f}{peak:>9.0f}{usual:>13.0f}{slowest:>12.0f}  {answers}", flush=True)


if __name__ == "__main__":
    main()
