"""Whatever else the server is doing, a move goes through."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import jinja2
import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.db import connections
from django.db.backends.utils import CursorWrapper
from django.template import Template

from chickenfoot_site import asgi_middleware
from chickenfoot_site.settings import PASSWORD_HASHERS
from games.models import Player, Seat
from games.tables.chat.messages import say
from games.tables.render import screen
from games.tables.room import Room
from tests.support.cookies import CSRF
from tests.support.programs import wait_for
from tests.support.tables import PASSWORD, seat_players, start_game


@contextmanager
def stuck(monkeypatch, owner, name, when=lambda *args: True):
    """Calls of this function do not return until the block ends. Yields a list of those that have begun."""
    begun, may_end, work = [], threading.Event(), getattr(owner, name)

    def slowly(*args, **kwargs):
        if when(*args):
            begun.append(args)
            may_end.wait(30)
        return work(*args, **kwargs)

    monkeypatch.setattr(owner, name, slowly)
    try:
        yield begun
    finally:
        may_end.set()


def rendering(name):
    return lambda template, context: template.name == name


def assert_a_move_goes_through(socket, table):
    socket.send("move", "6-2@6-6")
    assert socket.at_version(table.game.version + 1).board == ["6-6", "6-2"]


def test_while_another_board_is_slow_to_lay_out(site, table, ada, bo, cy, monkeypatch):
    other = start_game(ada, cy, hands="5-5 5-1 4-1 | 5-2 5-4 2-0")
    mine, slow = site.sit(table, bo), site.sit(other, cy)
    with stuck(monkeypatch, screen, "lay_out", when=lambda tiles, *rest: tiles.opener.high == 5) as begun:
        slow.send("move", "5-2@5-5")
        wait_for(lambda: begun)
        assert_a_move_goes_through(mine, table)
    assert slow.at_version(other.game.version + 1).board == ["5-5", "5-2"]


def test_while_a_home_page_is_slow_to_render(site, table, bo, cy, monkeypatch):
    mine = site.sit(table, bo)
    seat_players(cy, is_public=True)
    with stuck(monkeypatch, Template, "render", when=rendering("tables/listing.html")) as begun:
        home = site.connect("/ws/lobby/")
        wait_for(lambda: begun)
        assert_a_move_goes_through(mine, table)
    assert "Cy" in home.next("page")["html"]


def test_while_its_own_tables_chat_is_slow_to_render(site, table, bo, cy, monkeypatch):
    mine = site.sit(table, bo)
    with stuck(monkeypatch, Template, "render", when=rendering("tables/chat/watchers.html")) as begun:
        say(table, cy, "Hello")
        wait_for(lambda: begun)
        assert_a_move_goes_through(mine, table)
    assert "Hello" in mine.until_chat("Hello").text()


def test_while_pages_queue_and_past_the_limit_they_are_refused(site, table, bo, monkeypatch):
    def get(path):
        return httpx.get(site.url + path, trust_env=False, timeout=30)

    mine = site.sit(table, bo)
    monkeypatch.setattr(asgi_middleware, "MOST_UNANSWERED", 6)
    with ThreadPoolExecutor(7) as browsers:
        with stuck(monkeypatch, Template, "render", when=rendering("lesson/rules.html")) as begun:
            pages = [browsers.submit(get, "/rules/") for _ in range(7)]
            refused = wait_for(lambda: [page.result() for page in pages if page.done()])
            wait_for(lambda: len(begun) == 4)
            assert_a_move_goes_through(mine, table)
            assert (get("/healthz").status_code, get("/static/common/icons/hen.svg").status_code) == (200, 200)
            assert len(begun) == 4
        assert "very busy" in refused[0].text
        assert sorted(page.result().status_code for page in pages) == [*[200] * 6, 503]


def test_while_a_crowd_signs_in_one_password_at_a_time(site, table, bo, settings, monkeypatch):
    def sign_in():
        with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as browser:
            token = browser.get("/accounts/login/").cookies[CSRF]
            form = {"login": "Di", "password": PASSWORD, "csrfmiddlewaretoken": token}
            return browser.post("/accounts/login/", data=form).status_code

    mine = site.sit(table, bo)
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    assert "$m=102400,t=2,p=8$" in Player.objects.create_user("Di", PASSWORD).password
    with ThreadPoolExecutor(6) as browsers:
        with stuck(monkeypatch, Argon2PasswordHasher, "verify") as begun:
            answers = [browsers.submit(sign_in) for _ in range(6)]
            wait_for(lambda: begun)
            assert_a_move_goes_through(mine, table)
            assert httpx.get(f"{site.url}/leaderboard/", trust_env=False).is_success
            assert len(begun) == 1
        assert [answer.result() for answer in answers] == [302] * 6


def test_no_template_is_rendered_on_the_event_loop(site, ada, bo, cy, monkeypatch):
    threads = {Template: set(), jinja2.Template: set()}

    def noted(render, found):
        return lambda *args: found.add(threading.current_thread()) or render(*args)

    for engine, found in threads.items():
        monkeypatch.setattr(engine, "render", noted(engine.render, found))
    table = seat_players(ada, bo)
    host, watcher, home = site.sit(table, ada), site.sit(table, cy), site.connect("/ws/lobby/", ada)
    host.send("start")
    host.send("message", "Hello")
    watcher.until_chat("Hello"), watcher.until(lambda page: page.board), home.next("page")
    assert all(found and site.thread not in found for found in threads.values())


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


def test_no_query_runs_on_the_event_loop(site, table, bo, monkeypatch):
    threads, execute = set(), CursorWrapper.execute
    monkeypatch.setattr(
        CursorWrapper, "execute", lambda *args: threads.add(threading.current_thread()) or execute(*args)
    )
    assert_a_move_goes_through(site.sit(table, bo), table)
    assert any(thread.name.startswith("writes") for thread in threads)
    assert site.thread not in threads


@pytest.mark.parametrize(
    ("head_start", "order"), [(60, "a began, a ended, b began, b ended"), (0, "a began, b began, a ended, b ended")]
)
def test_a_page_starts_beside_another_only_if_that_is_slow(monkeypatch, head_start, order):
    monkeypatch.setattr(asgi_middleware, "_HEAD_START_SECONDS", head_start)
    happened = []

    async def page(scope, receive, send):
        happened.append(f"{scope['path']} began")
        for _ in range(20):
            await asyncio.sleep(0)
        happened.append(f"{scope['path']} ended")

    async def both():
        queued = asgi_middleware.in_turn(page)
        await asyncio.gather(*(queued({"method": "GET", "path": path}, None, None) for path in "ab"))

    asyncio.run(both())
    assert ", ".join(happened) == order
