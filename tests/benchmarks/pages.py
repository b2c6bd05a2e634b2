"""How long the history pages take on a big site, and on one a tenth of the size."""

import multiprocessing
import os
import statistics
import sys
import time

SIZES = (10_000, 100_000)
REQUESTS = 21
LIMIT_MS, LIMIT_GROWTH = 100, 2


def serve_timings(games, pipe):
    """Builds a site of its own, then times each page that it is asked for."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client

    from tests.benchmarks.big_site import fill
    from tests.support.tables import BOT, finish_game, start_game

    call_command("migrate", verbosity=0)
    regular, rival = fill(games)
    code = finish_game(start_game(regular, rival, BOT)).game.code
    client = Client()
    client.force_login(regular)
    urls = {
        "history": "/history/",
        "history, a late page": f"/history/?page={games // 400}",
        "history, by opponent": f"/history/?opponent={rival}",
        "history, by rules, result and date": "/history/?rules=classic&result=won&since=2020-01-01",
        "player": regular.get_absolute_url(),
        "leaderboard": "/leaderboard/",
        "leaderboard, family, this month": "/leaderboard/?among=family&period=month",
        "leaderboard, top 100": "/leaderboard/?board=rating",
        "replay": f"/games/{code}/replay/?round=7&move=end",
        "record": f"/games/{code}/record.json",
        "history.csv": "/history.csv",
    }
    pipe.send(list(urls))
    for page in iter(pipe.recv, None):
        connection.close()  # As the server does after each request.
        start = time.perf_counter()
        response = client.get(urls[page])
        pipe.send(1000 * (time.perf_counter() - start))
        assert response.status_code == 200


def main():
    print(f"Building sites of {SIZES[0]:,} and {SIZES[1]:,} games ...", file=sys.stderr)
    context, pipes = multiprocessing.get_context("spawn"), []
    for games in SIZES:
        ours, theirs = context.Pipe()
        context.Process(target=serve_timings, args=(games, theirs)).start()
        theirs.close()
        pipes.append(ours)
    pages, _ = (pipe.recv() for pipe in pipes)

    def timed(pipe, page):
        pipe.send(page)
        return pipe.recv()

    print(f"{'median ms':<36}{SIZES[0]:>9,}{SIZES[1]:>9,}   growth")
    for page in pages:
        # The two sites take turns, so that a busy moment on the machine slows both alike.
        small, big = map(
            statistics.median, zip(*([timed(pipe, page) for pipe in pipes] for _ in range(REQUESTS)), strict=True)
        )
        verdict = "" if big <= LIMIT_MS and big / small <= LIMIT_GROWTH else "  over the target"
        print(f"{page:<36}{small:>9.1f}{big:>9.1f}{big / small:>8.2f}x{verdict}")
    for pipe in pipes:
        pipe.send(None)


if __name__ == "__main__":
    main()
