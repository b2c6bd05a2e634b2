"""What forty posts of 5 MiB to a club's import address cost the server, and everyone else's pages."""

import asyncio
import time
from collections import Counter
from contextlib import suppress

from django.conf import settings

from tests.benchmarks.site import Visitor, in_own_process, megabytes, running_site

POSTS, SIZE, TOKEN = 40, 5 * 2**20 - 999, "a" * 32
_PART = '--b\r\nContent-Disposition: form-data; name="{}"\r\n\r\n{}\r\n'
BODIES = {
    "form-encoded": ("application/x-www-form-urlencoded", "pasted=" + "%41" * (SIZE // 3)),  # The dearest to decode.
    "multipart": (
        "multipart/form-data; boundary=b",
        _PART.format("csrfmiddlewaretoken", TOKEN) + _PART.format("pasted", "A" * SIZE) + "--b--\r\n",
    ),
}
CASES = [
    ("signed out", "form-encoded"),
    ("signed out, chunked", "form-encoded"),
    ("forty keepers", "form-encoded"),
    ("members", "multipart"),
    ("forty keepers", "multipart"),
]


async def post(server, path, session, kind, body, is_chunked):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    length = "Transfer-Encoding: chunked" if is_chunked else f"Content-Length: {len(body)}"
    head = (
        f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Cookie: {settings.CSRF_COOKIE_NAME}={TOKEN}; {settings.SESSION_COOKIE_NAME}={session}\r\n"
        f"Content-Type: {kind}\r\n{length}\r\n\r\n"
    )
    writer.writelines([head.encode(), *([b"%x\r\n" % len(body), body, b"\r\n0\r\n\r\n"] if is_chunked else [body])])
    status = "reset"
    with suppress(ConnectionError, IndexError):
        status = (await reader.readline()).split()[1].decode()
    writer.transport.abort()
    return status


async def flood(server, senders, *what):
    async def watch_memory():
        while not posts.done():
            sizes.append(megabytes(server))
            await asyncio.sleep(0.02)

    await (visitor := Visitor(server)).get("/rules/")  # Its first rendering is slow anyway.
    sizes, waits = [megabytes(server)], []
    posts = asyncio.gather(*(post(server, *sender, *what) for sender in senders))
    watching = asyncio.create_task(watch_memory())
    async with asyncio.timeout(300):
        while not posts.done():
            start = time.perf_counter()
            await visitor.get("/rules/")
            waits.append(time.perf_counter() - start)
    await watching
    return sizes[0], max(sizes), 1000 * max(waits), dict(Counter(posts.result()))


def measure(case, encoding):
    with running_site() as site:
        from django.test import Client

        from tests.support.clubs import club_of, crowd

        def sender(club, player):
            (client := Client()).force_login(player)
            return f"{club.get_absolute_url()}import/", client.cookies[settings.SESSION_COOKIE_NAME].value

        keeper, *others = crowd(1 + POSTS)
        club = club_of(keeper, *others)
        if case == "forty keepers":
            senders = [sender(club_of(each), each) for each in others]
        elif case == "members":
            senders = [sender(club, each) for each in others]
        else:
            senders = [(f"{club.get_absolute_url()}import/", "")] * POSTS
        kind, body = BODIES[encoding]
        return site.measure(flood, senders, kind, body.encode(), "chunked" in case)


def main():
    print(f"{'senders':20}{'body':14}{'MB before':>10}{'peak MB':>9}{'slowest page ms':>17}  answers")
    for case, encoding in CASES:
        before, peak, slowest, answers = in_own_process(measure, case, encoding)
        print(f"{case:20}{encoding:14}{before:>10.0f}{peak:>9.0f}{slowest:>17.0f}  {answers}", flush=True)


if __name__ == "__main__":
    main()
