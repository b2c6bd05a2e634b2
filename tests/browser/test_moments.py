"""Undo, the camera, chat by the seats, long hands and the result, as a player meets them."""

import pytest
from playwright.sync_api import expect

from games.models import Move, Player
from games.tables.chat.messages import say
from tests.browser.test_every_page import long_hand
from tests.browser.test_handling import middle, touch
from tests.browser.visitors import PHONE, SIDEWAYS, TABLET, WIDE_TABLET, lay
from tests.support.family import family, my_turn, seeded
from tests.support.programs import wait_for
from tests.support.tables import finish_round, fresh, moves, start_game, step, won_by

TILE_LENGTH = "2 * document.querySelector('.board').getScreenCTM().a"
OUT_OF_VIEW = """(selector) => { const lens = document.querySelector(".lens").getBoundingClientRect();
    return [...document.querySelectorAll(selector)].map((part) => part.getBoundingClientRect()).filter((box) =>
        box.left < lens.left || box.right > lens.right || box.top < lens.top || box.bottom > lens.bottom).length; }"""


def overlap(one, other):
    sides = (("x", "width"), ("y", "height"))
    return all(one[at] < other[at] + other[size] and other[at] < one[at] + one[size] for at, size in sides)


@pytest.fixture
def late_in_a_round(transactional_db):
    with seeded(8):
        return my_turn(start_game(*family(8), preset_name="double_twelve"), 40)


def test_a_play_that_is_undone_never_leaves_the_browser(site, visitors, table, bo):
    Player.objects.filter(pk=bo.pk).update(undo=True)
    page, sent = visitors.open(site, "/rules/", bo, TABLET), []
    page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    page.clock.install()
    page.goto(table.game.get_absolute_url())
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.locator("[data-pick='6-3']").click()
    page.get_by_role("button", name="Play 6-3 on 6-6").press("Enter")
    page.clock.run_for(1900)
    expect(page.locator("#undo")).to_have_css("background-color", "rgb(255, 251, 242)")  # It hides the hand.
    page.get_by_role("button", name="Undo").press("Enter")
    page.clock.run_for(500)
    assert sent == []

    page.locator("[data-pick='6-2']").click()
    page.get_by_role("button", name="Play 6-2 on 6-6").press("Enter")
    page.clock.run_for(2000)
    expect(page.locator("[data-tile]")).to_have_count(2)
    assert [move.text for move in Move.objects.all()] == ["6-2@6-6"]


def test_a_phone_follows_the_play_at_a_readable_size_and_one_tap_shows_it_all(site, still, visitors, late_in_a_round):
    page = visitors.open(site, late_in_a_round.game.get_absolute_url(), family(1)[0], PHONE, reduced_motion="reduce")
    page.locator(".fits").first.click()
    assert page.evaluate(OUT_OF_VIEW, ".last, .lit") == 0
    moves(late_in_a_round, str(late_in_a_round.position.legal[0]))
    expect(page.locator("[data-my-turn]")).to_have_count(0)
    assert (round(page.evaluate(TILE_LENGTH)), page.evaluate(OUT_OF_VIEW, ".last")) == (44, 0)
    page.get_by_role("button", name="Fit the board").click()
    assert page.evaluate(OUT_OF_VIEW, "[data-tile]") == 0
    page.get_by_role("button", name="Fit the board").click()
    assert round(page.evaluate(TILE_LENGTH)) == 44


def test_zoomed_in_the_last_play_is_brought_into_view(site, still, visitors, late_in_a_round):
    page = visitors.open(site, late_in_a_round.game.get_absolute_url(), None, WIDE_TABLET, reduced_motion="reduce")
    for _ in range(4):
        page.get_by_role("button", name="Zoom in").click()
    zoomed, play = page.evaluate(TILE_LENGTH), late_in_a_round.position.legal[0]
    moves(late_in_a_round, str(play))
    expect(page.locator(".last")).to_have_attribute("data-tile", str(play.tile))
    assert (page.evaluate(TILE_LENGTH), page.evaluate(OUT_OF_VIEW, ".last")) == (pytest.approx(zoomed, rel=0.01), 0)


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, TABLET, WIDE_TABLET])
def test_a_line_of_chat_shows_by_its_speaker_and_covers_no_tile_or_log(site, still, visitors, late_in_a_round, size):
    people = family(8)
    page = visitors.open(site, late_in_a_round.game.get_absolute_url(), people[0], size)
    for index in (1, 7):
        say(fresh(late_in_a_round), people[index], f"Seat {index} wants to know who has been sitting on the twos")
        expect(page.locator("#bubble")).to_contain_text(f"Seat {index}")
        bubble, seat = page.locator("#bubble").bounding_box(), page.locator(".seat").nth(index).bounding_box()
        assert not any(overlap(bubble, page.locator(tiles).bounding_box()) for tiles in (".lens", ".hand", "#log"))
        assert overlap(bubble, {**seat, "y": seat["y"] - 10, "height": seat["height"] + 20})


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, TABLET, WIDE_TABLET])
def test_a_bubble_with_little_room_keeps_off_the_log_as_it_comes_back(site, still, visitors, table, ada, bo, size):
    between = finish_round(table)
    page = visitors.open(site, "/rules/", ada, size)
    page.clock.install()
    page.goto(table.game.get_absolute_url())
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    say(between, bo, "W" * 100)
    expect(page.locator("#bubble")).to_be_visible()
    step(step(between))
    expect(page.locator("#log")).to_be_visible()
    bubble = page.locator("#bubble").bounding_box()
    assert bubble["y"] >= 0
    assert not overlap(bubble, page.locator("#log").bounding_box())


def test_a_swipe_on_a_tile_that_fits_scrolls_a_long_hand(site, still, visitors, ada, bo):
    table = my_turn(long_hand(ada, bo), 0)
    page = visitors.open(site, table.game.get_absolute_url(), ada, SIDEWAYS)
    x, y = middle(page.locator(".fits").first)
    touch(page, ((x, y), (x, y - 90)))
    wait_for(lambda: page.locator(".hand").evaluate("(hand) => hand.scrollTop") > 30)
    expect(page.locator(".dragged")).to_have_count(0)


def test_a_drawn_tile_travels_from_the_yard(site, visitors, ada, bo):
    table = start_game(ada, bo, hands="6-6 6-1 1-0 | 5-2 5-3 3-0", yard="6-2")
    page = visitors.open(site, table.game.get_absolute_url(), bo, WIDE_TABLET)
    page.evaluate("""new MutationObserver(() => (window.flew ||= Boolean(document.querySelector(".flying.face-down"))))
        .observe(document.body, {childList: true})""")
    page.get_by_role("button", name="Draw a tile").click()
    expect(page.locator(".drawn .new")).to_have_text("new")
    assert page.evaluate("window.flew")
    lay(page, "6-2@6-6")
    expect(page.locator("[data-tile]")).to_have_count(2)
    expect(page.locator(".flying")).to_have_count(0)


def test_the_result_gives_way_to_the_board_and_prints_whole(site, visitors, ada, bo):
    page = visitors.open(site, won_by(ada, bo).game.get_absolute_url(), ada, PHONE, color_scheme="dark")
    page.get_by_role("button", name="See the board").click()
    expect(page.locator("#result")).to_be_hidden()
    page.emulate_media(media="print")
    expect(page.locator("#result .sheet")).to_be_visible()
    expect(page.locator("#rematch")).to_be_hidden()
    expect(page.locator("#result")).to_have_css("color", "rgb(0, 0, 0)")
    assert page.locator("#result").evaluate("(result) => result.scrollHeight <= result.clientHeight")


def test_without_scripts_every_move_is_a_button(site, visitors, table, bo):
    page = visitors.open(site, table.game.get_absolute_url(), bo, PHONE, java_script_enabled=False)
    page.get_by_role("button", name="Play 6-3 on 6-6").tap()
    expect(page.locator("[data-tile]")).to_have_count(2)
    expect(page.get_by_role("link", name="Refresh it")).to_be_visible()
