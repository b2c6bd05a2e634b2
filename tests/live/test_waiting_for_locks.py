"""What sockets do while another writer holds the database, which on SQLite has their work run again."""

import time
from contextlib import contextmanager

import httpx
import pytest
from channels.layers import get_channel_layer
from django.db import connection, transaction
from django.db.models import F

from games.live import broadcasts
from games.models import Game, Move, Presence
from games.tables import room
from games.tables.changes import game_group
from tests.support.programs import wait_for
from tests.support.tables import start_game


@contextmanager
def another_writer():
    with transaction.atomic():
        Game.objects.update(version=F("version"))
        Presence.objects.update(gone_at=F("gone_at"))
        yield
        time.sleep(0.2)  # For the server to run into the lock. If it is too slow to, the test is only easier.


def test_a_move_waits_its_turn_while_pages_go_on_answering(site, table, bo):
    socket = site.sit(table, bo)
    with another_writer():
        socket.send("move", "6-2@6-6")
        assert all(httpx.get(f"{site.url}/rules/", trust_env=False).is_success for _ in range(3))
        assert not Move.objects.exists()
    assert socket.at_version(table.game.version + 1).board == ["6-6", "6-2"]
    assert Move.objects.count() == 1


def test_a_login_that_has_ended_is_not_let_in_on_the_second_try(site, table, bo):
    socket = site.sit(table, bo)
    bo.set_password("new straw")
    bo.save()
    with another_writer():
        socket.send("move", "6-2@6-6")
    assert "sign in" in socket.refusal()
    assert not Move.objects.exists()


def test_the_last_two_players_can_leave_at_once(site, table, ada, bo, caplog):
    sockets = site.sit(table, ada), site.sit(table, bo)
    with another_writer():
        for socket in sockets:
            socket.websocket.close()
        wait_for(lambda: not room.rooms)
        # A broadcast that is being heard as they go, from outside this transaction.
        broadcasts._give_to_sender(game_group(table.game.pk), {"type": "chat.changed", "version": 1})
    assert wait_for(lambda: not get_channel_layer().groups)
    assert not [record for record in caplog.records if record.exc_info]


@pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one lock for all games")
def test_a_game_that_is_locked_holds_up_no_other(site, table, ada, bo, cy):
    other = start_game(ada, cy, hands="6-6 6-1 5-1 | 6-2 6-5 2-0")
    stuck, free = site.sit(table, bo), site.sit(other, cy)
    with transaction.atomic():
        Game.objects.filter(pk=table.game.pk).update(version=F("version"))
        stuck.send("move", "6-2@6-6")
        wait_for(room.rooms[table.game.pk]._busy.locked)
        free.send("move", "6-2@6-6")
        assert free.at_version(other.game.version + 1).board == ["6-6", "6-2"]
    assert stuck.at_version(table.game.version + 1).board == ["6-6", "6-2"]
