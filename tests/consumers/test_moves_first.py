"""What keeps other work from holding up a move."""

import asyncio
import gc
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from django.db import connection, connections

from games.consumers import collector, flusher, lulls
from games.consumers.live import LiveConsumer
from games.consumers.room import Room
from games.layout import arrange
from games.models import Seat
from games.presenters.board import LiveBoard
from tests.support.loops import run
from tests.support.programs import wait_for
from tests.support.tables import moves, start_game


async def chores(done, *names):
    async def chore(name):
        await lulls.lull()
        done.append(name)

    return [asyncio.create_task(chore(name)) for name in names]


async def move():
    lulls.note_busy()
    await asyncio.sleep(0)


def test_chores_wait_for_a_lull_and_then_go_in_order_without_any_that_gave_up(monkeypatch):
    monkeypatch.setattr(lulls, "PATIENCE_SECONDS", 60)
    done = []

    async def play():
        first, quitter, last = await chores(done, "first", "quitter", "last")
        for _ in range(5):
            done.append("move")
            await move()
        quitter.cancel()
        await asyncio.gather(first, last)

    run(play())
    assert done == [*["move"] * 5, "first", "last"]


def test_chores_are_done_even_if_no_lull_ever_comes():
    done = []

    async def play():
        waiting = await chores(done, *range(100))
        while not waiting[-1].done():
            await move()

    run(play())
    assert done == list(range(100))


def test_a_board_that_is_slow_to_lay_out_holds_up_no_other_table(site, table, ada, bo, cy, monkeypatch):
    began, may_end, get_ready = threading.Event(), threading.Event(), LiveBoard.get_ready

    def slowly(self, board, rules):
        while board.opener.high == 6 and not may_end.is_set():
            yield began.set()
        yield from get_ready(self, board, rules)

    other = start_game(ada, cy, hands="5-5 5-1 4-1 | 5-2 5-4 2-0")
    slow, quick = site.sit(table, bo), site.sit(other, cy)
    monkeypatch.setattr(LiveBoard, "get_ready", slowly)
    try:
        slow.send("move", "6-2@6-6")
        wait_for(began.is_set)
        quick.send("move", "5-2@5-5")
        assert quick.at_version(other.game.version + 1).board == ["5-5", "5-2"]
    finally:
        may_end.set()
    assert slow.at_version(table.game.version + 1).board == ["6-6", "6-2"]


def test_a_room_that_opens_in_mid_round_lays_it_out_in_slices_too(site, table, ada, monkeypatch):
    monkeypatch.setattr(arrange, "_lay_out", None)  # The way that does not pause.
    assert site.sit(moves(table, "6-2@6-6"), ada).page.board == ["6-6", "6-2"]


def test_two_tabs_that_arrive_together_take_a_seat_back_from_the_clock(site, table, ada, monkeypatch):
    Seat.objects.filter(player=ada).update(stand_in=Seat.StandIn.TIMED_OUT)
    check = Room.check

    async def once_both_are_in(room):
        while room.tabs[ada.pk] < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        await check(room)

    monkeypatch.setattr(Room, "check", once_both_are_in)
    with ThreadPoolExecutor(1) as other_tab:
        other_tab.submit(site.sit, table, ada)
        site.sit(table, ada)
        other_tab.submit(connections.close_all)
    assert Seat.objects.get(player=ada).stand_in == ""


@pytest.mark.parametrize(("sockets", "is_collected"), [(2000, False), (0, True)])
def test_all_objects_are_walked_only_for_growth_that_no_crowd_explains(monkeypatch, sockets, is_collected):
    generations = []
    monkeypatch.setattr(collector, "SECONDS", 0)
    monkeypatch.setattr(gc, "collect", lambda generation=2: generations.append(generation))
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 350_000)

    async def grow():
        collecting = asyncio.create_task(collector.keep_collecting())
        await asyncio.sleep(0)
        monkeypatch.setattr(sys, "getallocatedblocks", lambda: 1_600_000)
        monkeypatch.setattr(LiveConsumer, "open_sockets", sockets)
        for _ in range(200):
            await asyncio.sleep(0)
        collecting.cancel()

    run(grow())
    assert generations.count(2) == is_collected


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL flushes each commit")
def test_a_move_is_flushed_to_the_disk_and_an_idle_log_is_left_alone(transactional_db, table, monkeypatch):
    flushed, log = [], Path(f"{connection.settings_dict['NAME']}-wal")
    monkeypatch.setattr(flusher, "SECONDS", 0.001)
    monkeypatch.setattr(os, "fsync", lambda file: flushed.append(file.name))
    moves(table, "6-2@6-6")

    async def watch():
        flushing = asyncio.create_task(flusher.keep_flushing())
        for count in (1, 2):
            while len(flushed) < count:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            await asyncio.sleep(0.05)
            assert flushed == [str(log)] * count
            os.utime(log)
        flushing.cancel()

    run(watch())
