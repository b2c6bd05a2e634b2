"""Live pages over plain HTTP."""

import httpx
import pytest

from games.common import rate_limits
from games.live import polling
from games.models import Move
from games.tables import room
from tests.support.polling import Closed, poll
from tests.support.programs import redis, wait_for
from tests.support.servers import ServerProcess
from tests.support.tables import BOT, seat_players, start_game
from tests.tables.test_presence import seats


def sit(table, player, *servers):
    seated = poll(table.game.get_absolute_url(), player, *servers)
    seated.at_version(0)
    return seated


def test_moves_chat_and_presence_pass_between_a_poll_and_a_socket(site, table, ada, bo):
    socket, polled = site.sit(table, ada), sit(table, bo, site)
    socket.until(lambda page: seats(page) == ["here", "here"])
    polled.send("move", "4-1@6-6")
    assert "equal numbers" in polled.refusal()
    polled.send("move", "6-2@6-6")
    socket.at_version(table.game.version + 1)
    socket.send("move", "6-1@6-6")
    socket.send("message", "Your go")
    assert polled.at_version(table.game.version + 2).board == ["6-6", "6-2", "6-1"]
    assert polled.until_chat("Your go").texts(".said") == ["Ada Your go"]
    polled.websocket.close()
    socket.until(lambda page: seats(page) == ["here", "away"])


def test_bots_take_their_turns_with_no_socket_open(site, ada):
    table = start_game(ada, BOT, hands="6-6 6-1 5-4 | 6-2 4-1 3-0")
    assert sit(table, ada, site).until(lambda page: page.moves).board == ["6-6", "6-2"]


def test_the_home_page_is_live_too(site, ada, bo):
    home = poll("/lobby/", ada, site)
    home.until(lambda page: not page.has("#open-tables"))
    seat_players(bo, is_public=True)
    assert "Bo" in home.until(lambda page: page.has("#open-tables li")).text("#open-tables")


def test_an_answer_that_was_lost_comes_again(site, table, bo):
    polled = poll(table.game.get_absolute_url(), bo, site)
    polled.websocket.post()
    assert polled.at_version(0).board == ["6-6"]


def test_a_browser_that_stops_asking_is_away_and_its_room_closes(site, table, bo, monkeypatch):
    polled = sit(table, bo, site)
    monkeypatch.setattr(polling, "LINGER_SECONDS", 0.05)
    polled.send("start")
    wait_for(lambda: not room.rooms)
    assert polled.refusal()


def test_a_sign_out_ends_it(site, table, bo):
    polled = sit(table, bo, site)
    polled.client.post("/accounts/logout/")
    with pytest.raises(Closed, match="4401"):
        polled.next("done")


def test_someone_elses_token_shows_nothing_of_their_hand(site, table, bo):
    mine, thief = sit(table, bo, site), poll(table.game.get_absolute_url(), None, site)
    thief.websocket.token = mine.websocket.token
    assert not thief.at_version(0).has(".hand")
    thief.send("move", "6-2@6-6")
    assert ("sign in" in thief.refusal(), Move.objects.exists()) == (True, False)


def test_it_counts_as_a_socket_and_an_unknown_table_is_refused(site, table, bo, monkeypatch):
    with pytest.raises(Closed, match="1008"):
        poll("/games/NOSUCHONE/", None, site).receive()
    monkeypatch.setattr(rate_limits, "SOCKETS_AN_ACCOUNT", 1)
    site.sit(table, bo)
    assert "which is the limit" in poll("/lobby/", bo, site).refusal()


@pytest.mark.parametrize(
    ("method", "origin", "body", "status"),
    [
        ("GET", None, b"", 405),
        ("POST", "http://other.test", b'{"token": "0123456789abcdef", "read": {}}', 403),
        ("POST", None, b"", 400),
        ("POST", None, b"[" * 5000, 400),
        ("POST", None, b'{"token": "short", "read": {}}', 400),
        ("POST", None, b'{"token": "0123456789abcdef", "read": {"a": "b"}}', 400),
        ("POST", None, b'{"token": "0123456789abcdef", "read": {}, "send": 1}', 400),
    ],
)
def test_a_bad_request_is_told_why(site, method, origin, body, status):
    headers = {"Origin": origin or site.url}
    answer = httpx.request(method, f"{site.url}/poll/lobby/", content=body, headers=headers, trust_env=False)
    assert (answer.status_code, "must" in answer.json()["error"]) == (status, True)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_each_request_may_reach_a_different_worker(tmp_path, table, ada, bo):
    with (
        redis() as layer,
        ServerProcess(tmp_path, REDIS_URL=layer.url) as one,
        ServerProcess(tmp_path, REDIS_URL=layer.url) as other,
    ):
        socket, polled = one.sit(table, ada), sit(table, bo, one, other)
        polled.send("move", "6-2@6-6")
        polled.send("message", "Your go")
        polled.next("done")
        socket.at_version(table.game.version + 1), socket.until_chat("Your go")
        socket.send("move", "6-1@6-6")
        assert polled.at_version(table.game.version + 2).board == ["6-6", "6-2", "6-1"]
