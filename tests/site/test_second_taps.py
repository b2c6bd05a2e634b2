"""A form that is sent twice acts once."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from urllib.parse import urlencode

import httpx
import pytest
from django.test import Client

from games.accounts import forms
from games.accounts.services import confirm_name
from games.models import Game, Message, Player, Report, Sanction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.tables.seating import lobby
from tests.moderation.test_access import url
from tests.support.cookies import CSRF, SESSION
from tests.support.pages import Page
from tests.support.programs import redis
from tests.support.servers import ServerProcess
from tests.support.tables import PASSWORD, seat_players

NEWCOMER = {"username": "Di", "password1": PASSWORD, "password2": PASSWORD}
NEW_PASSWORD = {"password1": "new straw", "password2": "new straw"}


@pytest.fixture
def browser(db):
    def browser(player=None):
        client = Client(enforce_csrf_checks=True)
        if player:
            client.force_login(player)
        return client

    return browser


def filled_in(client, path, fields):
    return urlencode(
        {**fields, "csrfmiddlewaretoken": Page(client.get(path).text).values("[name=csrfmiddlewaretoken]")[0]}
    )


def send(client, path, form):
    return client.post(path, form, content_type="application/x-www-form-urlencoded")


def twice(client, path, fields, is_heard=False):
    """The second answer. Unless the first `is_heard`, its cookies never reach the browser."""
    form = filled_in(client, path, fields)
    before = deepcopy(client.cookies)
    first = send(client, path, form)
    if not is_heard:
        client.cookies = before
    second = send(client, path, form)
    assert (second.status_code, second.url) == (302, first.url)
    return Page(client.get(second.url))


@pytest.mark.parametrize("is_heard", [False, True])
def test_signing_up_twice_leaves_me_signed_in(browser, is_heard):
    assert twice(browser(), "/accounts/signup/", NEWCOMER, is_heard).text("h1") == "Hello, Di"


@pytest.mark.parametrize("is_heard", [False, True])
def test_so_do_signing_in_a_reset_and_a_change_of_password(browser, bo, mod, is_heard):
    client = browser()
    form = client.get(players.reset_link(Ruling(mod, "Phoned"), bo)).url
    assert twice(client, form, NEW_PASSWORD, is_heard).text("h1") == "Hello, Bo"
    client = browser()
    assert (
        twice(client, "/accounts/login/", {"login": "Bo", "password": "new straw"}, is_heard).text("h1") == "Hello, Bo"
    )
    change = {"oldpassword": "new straw", "password1": PASSWORD, "password2": PASSWORD}
    page = twice(client, "/accounts/password/change/", change, is_heard)
    assert (page.text(".whoami"), page.has(".errorlist")) == ("Bo", False)


def test_each_form_makes_one_of_whatever_it_makes_and_complains_of_nothing(browser, ada, bo, mod):
    table = seat_players(ada).game.get_absolute_url()
    for player, path, fields, count in [
        (bo, "/", {"quick": ""}, Game.objects.count),
        (bo, "/games/new/", {"preset": "classic"}, Game.objects.count),
        (bo, table, {"join": ""}, bo.seats.count),
        (ada, table, {"add_bot": "easy"}, ada.hosted_games.get().seats.count),
        (ada, table, {"message": "Hello"}, Message.objects.count),
        (ada, "/players/Bo/report/", {"reason": "spam"}, Report.objects.count),
        (mod, url(bo), {"remedy": "mute", "reason": "Shh"}, Sanction.objects.count),
        (
            ada,
            "/accounts/delete/",
            {"password": PASSWORD, "is_sure": "on"},
            Player.objects.filter(is_deleted=True).count,
        ),
    ]:
        before = count()
        assert (path, twice(browser(player), path, fields).has(".error, #ruling .errornote"), count()) == (
            path,
            False,
            before + 1,
        )


def test_a_fresh_page_a_later_form_a_minute_or_a_program_acts_again(browser, ada, bo, time_machine):
    client = browser(ada)
    form = filled_in(client, "/", {"quick": ""})
    send(client, "/", form)
    send(client, "/", filled_in(client, "/", {"quick": ""}))
    send(client, "/", form)
    time_machine.move_to(Game.objects.last().created_at)
    time_machine.shift(62)
    send(client, "/", form)
    for _ in range(2):
        send(client, "/", urlencode({"quick": "", "csrfmiddlewaretoken": client.cookies[CSRF].value}))
    assert Game.objects.count() == 6


def test_another_browser_is_not_given_my_answer(browser):
    mine, theirs = browser(), browser()
    form = filled_in(mine, "/accounts/signup/", NEWCOMER)
    send(mine, "/accounts/signup/", form)
    theirs.get("/accounts/signup/")
    assert (send(theirs, "/accounts/signup/", form).status_code, SESSION in theirs.cookies) == (403, False)


def test_the_second_tap_waits_for_a_first_whose_connection_it_dropped(site, monkeypatch):
    is_working, may_finish, real = threading.Event(), threading.Event(), confirm_name
    monkeypatch.setattr(forms, "confirm_name", lambda player: (is_working.set(), may_finish.wait(20), real(player)))
    with httpx.Client(base_url=site.url, trust_env=False, follow_redirects=True, timeout=30) as client:
        form = filled_in(client, "/accounts/signup/", NEWCOMER)
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        request = client.build_request("POST", "/accounts/signup/", content=form, headers=headers)
        with socket.create_connection(("127.0.0.1", site.port)) as first:
            head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items())
            first.sendall(f"POST /accounts/signup/ HTTP/1.1\r\n{head}\r\n{form}".encode())
            assert is_working.wait(20)
        threading.Timer(0.3, may_finish.set).start()
        assert "Hello, Di" in client.send(request).text


@pytest.mark.slow
def test_taps_that_reach_different_workers_at_once_make_one_game(transactional_db, tmp_path, browse, ada):
    cookies = {SESSION: browse(ada).cookies[SESSION].value}
    with (
        redis() as shared,
        ServerProcess(tmp_path, REDIS_URL=shared.url) as one,
        ServerProcess(tmp_path, REDIS_URL=shared.url) as other,
        httpx.Client(cookies=cookies, trust_env=False, timeout=30) as client,
        ThreadPoolExecutor(6) as pool,
    ):
        form = filled_in(client, one.url, {"quick": ""})
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        answers = pool.map(lambda server: client.post(server.url, content=form, headers=headers), [one, other] * 3)
        assert {answer.headers["Location"] for answer in answers} == {Game.objects.get().get_absolute_url()}


def test_a_line_of_chat_sent_again_under_its_key_is_posted_once(site, ada):
    table = lobby.open_table(ada)
    for key in ("one", "one", "two"):
        sender = site.sit(table, ada)
        sender.send("message", "Hello", key=key)
        sender.next("done")
    sender.send("message", "Hello", key="\0")
    assert ("its key" in sender.refusal(), Message.objects.count()) == (True, 2)
