"""Two taps where one was meant, over a slow link and a fast one."""

import time

import pytest
from playwright.sync_api import expect

from games.common import rate_limits
from games.models import Game, Message, Sanction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.tables.play import turns
from tests.browser.test_handling import middle
from tests.browser.visitors import PHONE, expect_status
from tests.moderation.test_access import url
from tests.support.slow_link import slow_link
from tests.support.tables import PASSWORD, fresh, moves, seat_players, start_game


def stop_the_clock(page):
    """So that a busy machine cannot stretch the gap between two taps."""
    page.clock.install()
    page.clock.pause_at(time.time() + 2)


def tap_twice(page, control, gap, *, is_clock_stopped=False):
    """As a finger does it: at one spot, whatever is there by then, and without waiting for the page."""
    control.scroll_into_view_if_needed()
    (x, y), device = middle(control), page.context.new_cdp_session(page)
    for pause in (gap, 0):
        device.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]})
        device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        time.sleep(pause)
        if is_clock_stopped:
            page.clock.run_for(round(1000 * (pause or 2)))  # After the second tap, until the shield has gone.


@pytest.mark.parametrize(("has_scripts", "gap"), [(True, 0.4), (True, 0.6), (False, 0.4)])
def test_over_a_slow_link_each_form_acts_once(site, visitors, bo, mod, has_scripts, gap):
    with slow_link(site, 0) as link:

        def submit(path, player, fields, button):
            link.delay = 0
            page = visitors.open(link, path, player, PHONE, java_script_enabled=has_scripts)
            for label, text in fields.items():
                page.get_by_label(label, exact=True).fill(text) if text else page.get_by_label(label).check()
            link.delay = 0.8
            tap_twice(page, page.get_by_role("button", name=button), gap)
            link.delay = 0
            return page

        page = submit(
            "/accounts/signup/", None, {"Your name": "Di", "Password": PASSWORD, "Password again": PASSWORD}, "Sign up"
        )
        expect(page.get_by_text("Hello, Di")).to_be_visible()

        reset = players.reset_link(Ruling(mod, "Phoned"), bo)
        page = submit(reset, None, {"New password": "new straw", "New password again": "new straw"}, "Save")
        expect(page.get_by_text("Hello, Bo")).to_be_visible()

        expect_status(submit("/", mod, {}, "Play bots now"), "playing")
        page = submit(url(bo), mod, {"Mute Bo": None, "Why:": "Shh"}, "Do it")
        expect(page.get_by_text("Done: Mute Bo")).to_be_visible()
        assert (Game.objects.count(), Sanction.objects.count()) == (1, 1)


@pytest.mark.parametrize(("rounds", "status"), [(2, "between"), (1, "finished")])
def test_a_second_tap_after_my_last_tile_does_not_skip_the_result(site, visitors, ada, bo, rounds, status):
    table = start_game(ada, bo, hands="6-6 6-1 6-2 | 1-0 2-0 3-0", yard="0-0 1-1", rules={"rounds": rounds})
    page = visitors.open(site, moves(table, "draw pass 6-1@6-6 draw pass").game.get_absolute_url(), ada, PHONE)
    expect(page.get_by_role("img", name="connected")).to_be_visible()
    stop_the_clock(page)
    tap_twice(page, page.get_by_role("button", name="Play 6-2 on 6-6"), 0.18, is_clock_stopped=True)
    page.clock.resume()
    expect_status(page, status)
    page.wait_for_timeout(800)
    expect(page.locator("#result")).to_be_visible()
    assert not fresh(table).seats[0].is_ready


def test_a_slow_second_tap_on_ready_plays_nothing_in_the_new_round(site, visitors, ada, bo):
    table = start_game(ada, bo, hands="6-6 6-1 6-2 | 1-0 2-0 3-0", yard="0-0 1-1", rules={"rounds": 2})
    table = turns.ready(moves(table, "draw pass 6-1@6-6 draw pass 6-2@6-6"), bo, 1)
    page = visitors.open(site, table.game.get_absolute_url(), ada, PHONE)
    expect(page.locator("[data-presence=here]")).to_be_attached()
    stop_the_clock(page)
    page.locator("#ready").tap()
    expect_status(page, "playing")
    tile = page.locator(".held").first
    page.clock.run_for(600)
    expect(tile).to_have_css("pointer-events", "none")
    page.clock.run_for(200)
    expect(tile).to_have_css("pointer-events", "auto")


def test_on_a_fast_link_no_button_is_undone_or_done_again(site, visitors, ada, bo):
    table = seat_players(ada)
    page = visitors.open(site, table.game.get_absolute_url(), ada, PHONE)
    expect(page.get_by_role("img", name="connected")).to_be_visible()
    stop_the_clock(page)
    for role, name in [
        ("button", "Add a bot Chick"),
        ("button", "Chat"),
        ("button", "Hello!"),
        ("button", "Chat"),
        ("button", "Start the game"),
        ("button", "Menu"),
        ("switch", "Large numerals"),
    ]:
        control = page.get_by_role(role, name=name)
        control.tap(trial=True)
        tap_twice(page, control, 0.2, is_clock_stopped=True)
    expect(page.get_by_role("switch", name="Large numerals")).to_be_checked()
    page.goto("/players/Bo/")
    tap_twice(page, page.get_by_role("button", name="Block"), 0.6, is_clock_stopped=True)
    expect(page.get_by_role("button", name="Unblock")).to_be_visible()
    ada.refresh_from_db()
    assert (len(fresh(table).seats), Message.objects.count(), ada.numerals, ada.blocks.count()) == (2, 1, True, 1)


@pytest.mark.parametrize("lost", ["the line", "the reply"])
def test_chat_over_a_link_that_drops_is_posted_once_and_the_box_cleared(site, visitors, table, ada, lost):
    page, links = visitors.open(site, "/rules/", ada), []

    def drop_the_first(link):
        server = link.connect_to_server()
        if not links and lost == "the line":
            link.on_message(lambda message: link.close())
        elif not links:
            server.on_message(lambda message: link.close() if '"done"' in message else link.send(message))
        links.append(link)

    page.route_web_socket("**/ws/**", drop_the_first)
    page.goto(table.game.get_absolute_url())
    box = page.locator("input[name=message]")
    moves(table, "6-2@6-6")
    expect(page.get_by_text("Your turn", exact=True)).to_be_visible()  # So the socket is open.
    box.fill("Anyone?")
    box.press("Enter")
    expect(box).to_have_value("")
    expect(page.locator(".said")).to_have_text(["Ada Anyone?"])
    assert (len(links), Message.objects.count()) == (2, 1)


def test_a_refused_socket_says_why_stops_trying_and_comes_back_at_a_tap(site, visitors, ada, monkeypatch):
    monkeypatch.setattr(rate_limits, "SOCKETS_AN_ACCOUNT", 0)
    page, tries = visitors.open(site, "/rules/", ada), []
    page.on("websocket", lambda socket: tries.append(socket))
    page.clock.install()
    page.goto("/")
    banner = page.locator("#offline")
    expect(banner).to_contain_text("Please close some. Then tap anywhere")
    page.clock.run_for(60_000)
    monkeypatch.setattr(rate_limits, "SOCKETS_AN_ACCOUNT", 20)
    page.locator("h1").click()
    expect(banner).to_be_hidden()
    assert len(tries) == 2
    page.context.set_offline(True)
    expect(banner).to_have_text("You are offline. Reconnecting…")
