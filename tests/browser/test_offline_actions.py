"""Nothing that is pressed at a table is dropped in silence, or ends on the browser's error page."""

from playwright.sync_api import expect

from games.models import Move, Status
from tests.browser.visitors import PHONE, expect_status, lay
from tests.support.tables import fresh, moves, seat_players, won_by

UNSENT = "did not go through"


def cut_off(visitors, site, table, player):
    page = visitors.open(site, table.game.get_absolute_url(), player, PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    expect(page.locator("[data-presence=here]")).to_have_count(1)
    page.context.set_offline(True)
    expect(page.locator("#offline")).to_be_visible()
    return page


def is_refused(page, name, role="button"):
    page.locator("#refusal").evaluate("(notice) => (notice.hidden = true)")
    page.get_by_role(role, name=name).last.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text(UNSENT)
    banner, notice = (page.locator(part).bounding_box() for part in ("#offline", "#refusal"))
    return notice["y"] >= banner["y"] + banner["height"]


def test_the_menu_says_so_and_nothing_happens_later(site, visitors, table, bo):
    page = cut_off(visitors, site, table, bo)
    lay(page, "6-3@6-6")
    expect(page.get_by_role("alert")).to_contain_text("Your move is not sent yet")
    page.get_by_role("button", name="Menu").tap()
    assert is_refused(page, "Large numerals", "switch")
    assert is_refused(page, "How to play", "link")
    for name in ("Pause the game", "Leave the game", "Français"):
        assert is_refused(page, name)
    page.context.set_offline(False)
    expect(page.locator("[data-tile]")).to_have_count(2)
    assert (fresh(table).game.status, fresh(table).left) == (Status.PLAYING, set())
    page.get_by_role("button", name="Pause the game").tap()
    expect_status(page, "paused")


def test_the_waiting_room_and_the_result_say_so(site, visitors, ada, bo):
    page = cut_off(visitors, site, seat_players(ada, bo), ada)
    for name in ("Start the game", "Add a bot", "Leave the table"):
        assert is_refused(page, name)
    assert is_refused(cut_off(visitors, site, won_by(ada, bo), ada), "Rematch")


def test_a_kept_move_that_comes_too_late_is_said_to(site, visitors, table, bo):
    page = cut_off(visitors, site, table, bo)
    lay(page, "6-3@6-6")
    moves(table, "6-2@6-6")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("The table had already moved on")
    assert Move.objects.get().text == "6-2@6-6"


def test_leaving_stays_on_the_page_though_the_dead_link_is_not_yet_noticed(site, visitors, table, ada):
    page = visitors.open(site, table.game.get_absolute_url(), ada, PHONE)
    page.on("dialog", lambda dialog: dialog.accept())
    page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Leave the game").tap()
    expect(page.get_by_role("alert")).to_contain_text(UNSENT)
    assert fresh(table).left == set()


def test_an_action_whose_link_drops_before_the_answer_is_in_doubt(site, visitors, table, ada):
    page = visitors.open(site, "/rules/", ada, PHONE)
    page.add_init_script("WebSocket.prototype.send = function () { this.close(); }")
    with page.expect_websocket() as opened:
        page.goto(table.game.get_absolute_url())
    page.get_by_role("button", name="Menu").tap()
    opened.value.wait_for_event("framereceived")
    page.get_by_role("button", name="Pause the game").tap()
    expect(page.get_by_role("alert")).to_contain_text("may not have gone through")
