"""The table's socket, on the real server."""

import gc
import weakref

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.live import consumers
from games.live.threads import background
from games.models import Move, Player
from games.players import logins
from games.players.notifications import tell
from games.tables import changes, room
from games.tables.consumers import TableConsumer
from games.tables.play import turns
from games.tables.sitters import change_settings
from tests.support.programs import wait_for
from tests.support.tables import BOT, finish_round, fresh, moves, seat_players, start_game


def test_a_move_is_saved_and_then_reaches_every_tab(site, table, ada, bo):
    mover, second_tab, other, watcher = (site.sit(table, player) for player in (bo, bo, ada, None))
    assert (mover.page.moves, other.page.moves) == (["6-2@6-6", "6-3@6-6"], [])
    mover.send("move", "6-2@6-6")
    for socket in (other, mover, second_tab, watcher):
        assert socket.at_version(table.game.version + 1).board == ["6-6", "6-2"]
        assert Move.objects.count() == 1
    assert (other.page.moves, second_tab.page.moves, watcher.page.moves) == (["6-1@6-6"], [], [])


def test_a_double_tap_moves_once(site, table, bo):
    socket = site.sit(table, bo)
    socket.send("move", "6-2@6-6")
    socket.send("move", "6-2@6-6")
    assert "moved on" in socket.refusal()
    assert Move.objects.count() == 1


def test_a_bad_message_gets_a_reason_and_the_table_and_changes_nothing(site, table, ada, bo):
    socket, other = site.sit(table, bo), site.sit(table, ada)
    version = table.game.version
    for message, why in [
        ("cluck", "JSON object"),
        (b"\x00\xff", "JSON object"),
        ("[" * 1500, "JSON object"),
        ('{"action": ["move"]}', "nothing nested"),
        ('{"action": "fly"}', "no known action"),
        ('{"action": "move", "value": "6-2@6-6"}', "version must be a whole number"),
        ('{"action": "move", "value": "6-2@6-6", "version": 1e999}', "version must be a whole number"),
        ('{"action": "remove", "value": "²"}', "value must be a whole number"),
        (f'{{"action": "move", "value": "\\ud800", "version": {version}}}', "not a move"),
        (f'{{"action": "move", "value": "6-1@6-6", "version": {version}, "seat": 0}}', "not in your hand"),
        (" " * 4001, "at most 4000"),
    ]:
        socket.websocket.send(message)
        assert why in socket.refusal()
        assert socket.next("page")["version"] == version

    socket.send("move", "6-2@6-6")
    other.at_version(version + 1)
    assert not any('"refused"' in message for message in other.received)


def test_an_oversized_message_closes_the_socket(site, table, bo):
    socket = site.sit(table, bo)
    socket.websocket.send(" " * 20_000)
    with pytest.raises(ConnectionClosed, match="1009"):
        socket.refusal()


def test_those_without_a_seat_cannot_move(site, table, cy):
    for player, why in ((cy, "do not have a seat"), (None, "sign in")):
        socket = site.sit(table, player)
        socket.send("move", "6-2@6-6")
        assert why in socket.refusal()


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null", ""])
def test_a_socket_from_another_origin_is_refused(site, table, bo, origin):
    with pytest.raises(InvalidStatus, match="403"):
        site.sit(table, bo, origin=origin)


@pytest.mark.parametrize("path", ["/ws/games/NOSUCHONE/", "/ws/games/%00/", "/ws/nowhere/"])
def test_a_socket_to_nothing_is_refused(site, path):
    with pytest.raises(InvalidStatus, match="403"):
        site.connect(path)


def test_signing_out_closes_the_socket(site, table, bo):
    socket = site.sit(table, bo)
    socket.client.post("/accounts/logout/")
    with pytest.raises(ConnectionClosed, match=str(consumers.RELOAD)):
        socket.refusal()


def test_the_login_is_checked_on_every_action(site, table, bo):
    socket = site.sit(table, bo)
    Player.objects.filter(pk=bo.pk).update(is_active=False)
    socket.send("move", "6-2@6-6")
    assert "sign in" in socket.refusal()
    assert not Move.objects.exists()


def test_a_table_waits_until_someone_opens_it_and_then_the_bot_moves(site, ada):
    table = start_game(ada, BOT, hands="6-6 6-1 1-0 | 6-2 6-5 3-0")
    assert not Move.objects.exists()
    assert site.sit(table, ada).until(lambda page: page.moves).board == ["6-6", "6-5"]


def test_a_lost_broadcast_is_made_good_by_the_heartbeat(quick_beats, site, table, ada, monkeypatch):
    monkeypatch.setattr(changes, "game_changed", lambda *broadcast: None)
    socket = site.sit(table, ada)
    version = moves(table, "6-2@6-6").game.version
    assert socket.at_version(version).moves == ["6-1@6-6"]
    assert socket.next("beat")["version"] == version


def test_a_turn_that_fails_is_logged_and_tried_again(site, ada, monkeypatch, caplog):
    do_due, failures = turns.do_due, [RuntimeError("the disk hiccuped")]

    def flaky(*arguments):
        if failures:
            raise failures.pop()
        return do_due(*arguments)

    monkeypatch.setattr(room, "RETRY_SECONDS", 0)
    monkeypatch.setattr(turns, "do_due", flaky)
    site.sit(start_game(ada, BOT, hands="6-6 6-1 1-0 | 6-2 6-5 3-0"), ada).until(lambda page: page.moves)
    assert "the disk hiccuped" in caplog.text


def test_the_loop_deals_when_the_wait_for_ready_runs_out(site, ada, bo, time_machine):
    socket = site.sit(finish_round(start_game(ada, bo)), ada)
    socket.send("ready", "1")
    socket.until(lambda page: "Waiting for Bo" in page.text())
    time_machine.move_to(ada.seats.get().game.due_at)
    assert "Round 2 of 7" in socket.until(lambda page: page.status == "playing").text()


def test_the_waiting_room_is_live(site, ada, bo):
    table = seat_players(ada)
    host, guest = site.sit(table, ada), site.sit(table, bo)
    guest.send("join")
    host.until(lambda page: "Bo" in page.text(".sitters"))
    host.send("remove", fresh(table).seats[1].pk)
    assert not guest.until(lambda page: "removed you" in page.text()).has("[name=join]")


def test_a_lost_notification_or_setting_is_made_good_by_the_check_up(quick_beats, site, table, bo, monkeypatch):
    monkeypatch.setattr(logins, "publish", lambda *broadcast: None)
    socket = site.sit(table, bo)
    socket.next("beat")
    tell(bo, "hide_message", "Be kind")
    assert "Be kind" in socket.next("letter")["html"]
    change_settings(bo, numerals=True)
    assert socket.until(lambda page: page.has("#table.numerals"))


def test_news_that_comes_while_a_socket_is_being_let_in_is_told_once_it_is(site, table, bo, monkeypatch):
    monkeypatch.setattr(logins, "publish", lambda *broadcast: None)
    enter = TableConsumer.open_page

    def make_news():
        tell(bo, "hide_message", "Be kind")
        Player.objects.filter(pk=bo.pk).update(called_to=table.game.code)

    async def enter_as_news_comes(consumer):
        is_in = await enter(consumer)
        await background.run(make_news)
        await consumer.dispatch({"type": "login.changed"})
        return is_in

    monkeypatch.setattr(TableConsumer, "open_page", enter_as_news_comes)
    socket = site.connect(f"/ws/games/{table.game.code}/", bo)
    assert "Be kind" in socket.next("letter")["html"]
    assert socket.next("go")["path"] == table.game.get_absolute_url()


def test_a_closed_table_is_freed(site, table, ada, bo):
    sockets = site.sit(table, ada), site.sit(table, bo)
    sockets[1].send("move", "6-2@6-6")
    sockets[0].at_version(table.game.version + 1)
    kept = [weakref.ref(thing) for thing in gc.get_objects() if type(thing) in (room.Room, TableConsumer)]
    mine = [thing for thing in kept if getattr(thing(), "room", thing()) is room.rooms[table.game.pk]]
    site.sockets.close()
    assert wait_for(lambda: [thing() for thing in mine] == [None] * 3)
