"""Games go on while things break. tests/test_faults.py runs a short version of this.

Two workers on PostgreSQL and Redis, with a lossy channel layer and a client that never reads.
"""

import argparse
import asyncio
import os
import tempfile
import time
from pathlib import Path

import psutil

from tests.support.programs import ROOT, postgres, redis


def kill_a_worker(server):
    children = psutil.Process(server.process.pid).children()
    max((child for child in children if "spawn_main" in " ".join(child.cmdline())), key=psutil.Process.num_fds).kill()


def restart(daemon):
    daemon.stop()
    time.sleep(0.5)
    daemon.start()


async def storm(server, parties, faults, think_seconds, seconds_between):
    from tests.support.crowd import Crowd

    crowd = Crowd(server.port, parties, think_seconds, remembers=True)
    deaf = await crowd.open(parties[0][0], parties[0][1][0])
    deaf.transport.pause_reading()
    playing = asyncio.create_task(crowd.play())
    crowd.go.set()
    for fault in faults:
        await asyncio.sleep(seconds_between)
        assert not playing.done(), "the games ended before every fault had been tried"
        await asyncio.to_thread(fault)
    await asyncio.wait_for(playing, 600)
    deaf.transport.abort()
    return crowd


def audit(crowd):
    """Every game finished, replays to its stored scores, and holds each position that anyone was shown."""
    from games.engine import Play, parse_move
    from games.engine.record import replay
    from games.models import Game, Move, Status
    from games.replays.records import records
    from games.tables.snapshot import load_table

    stored = {}
    for game in Game.objects.all():
        assert game.status == Status.FINISHED
        # A move stored twice, or lost, would make the record illegal or change its scores.
        played = replay(records(Game.objects.filter(pk=game.pk))[game.code])
        assert (played.is_over, played.scores) == (True, list(load_table(game.pk).scores.values()))
        assert sorted(game.results.values_list("total", flat=True)) == sorted(played.totals)
        for round_ in game.rounds.all():
            board = (f"{round_.double}-{round_.double}",)
            for version, text in round_.moves.values_list("version", "text"):
                if isinstance(move := parse_move(text), Play):
                    board += (str(move.tile),)
                stored[game.code, version] = board
    after_a_move = [(code, version, board) for code, version, board in crowd.shown if len(board) > 1]
    assert [shown for shown in after_a_move if stored.get(shown[:2]) != shown[2]] == []
    games, moves = Game.objects.count(), Move.objects.count()
    return f"{games} games finished; {moves} moves stored; {len(after_a_move)} shown positions matched"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--short", action="store_true")
    tables, preset, laps, think_seconds, seconds_between = (
        (4, "quick", 1, 0.15, 1) if parser.parse_args().short else (30, "classic", 3, 0.4, 5)
    )
    with postgres() as database, redis() as layer, tempfile.TemporaryDirectory() as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", TEST_DATABASE_URL=database.url)
        import django

        django.setup()
        from django.core.management import call_command
        from django.db import connection

        from tests.support.crowd import seat_parties
        from tests.support.servers import ServerProcess

        call_command("migrate", verbosity=0)
        parties = seat_parties(tables, preset_name=preset)
        connection.close()
        connection.close_pool()
        lossy = {"DJANGO_SETTINGS_MODULE": "tests.support.lossy_settings", "PYTHONPATH": str(ROOT)}
        server = ServerProcess(Path(folder), "--workers", "2", REDIS_URL=layer.url, **lossy)
        server.start()
        try:
            server.wait_until_healthy()
            faults = [lambda: kill_a_worker(server), lambda: restart(layer), lambda: restart(database)] * laps
            crowd = asyncio.run(storm(server, parties, faults, think_seconds, seconds_between))
            server.wait_until_healthy()
        finally:
            server.kill()
        print(f"{len(faults)} faults, {crowd.reconnects} reconnects: {audit(crowd)}")
        connection.close()
        connection.close_pool()


if __name__ == "__main__":
    main()
