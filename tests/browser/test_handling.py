"""Touch, drag, keyboard and zoom."""

import pytest
from playwright.sync_api import expect

from games.models import Move
from tests.browser.visitors import PHONE, TABLET, lay, offered, status
from tests.support.programs import wait_for
from tests.support.tables import BOT, fresh, moves, start_game


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def touch(page, *paths):
    """Each finger goes down at the start of its path and lifts at the end."""
    device = page.context.new_cdp_session(page)
    for step in range(11):
        points = [{"x": x + (to_x - x) * step / 10, "y": y + (to_y - y) * step / 10} for (x, y), (to_x, to_y) in paths]
        device.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def view(page):
    return [round(float(number), 1) for number in page.locator(".lens .board").get_attribute("viewBox").split()]


def test_tap_and_tap_and_a_tile_that_does_not_fit_says_why(site, visitors, table, bo):
    page = visitors.open(site, table.game.get_absolute_url(), bo, PHONE)
    expect(page).to_have_title(f"● Your turn · Table {table.game} · Chicken Foot")
    page.locator("[data-pick='4-1']").tap()
    expect(page.get_by_role("alert")).to_have_text("The 6-6 must be filled first, and only a 6 fits it.")
    page.locator("[data-pick='6-3']").tap()
    page.get_by_role("button", name="Play 6-3 on 6-6").tap()
    expect(page.locator("#announcer")).to_contain_text("Bo played 6-3 on 6-6. Ada’s turn")
    expect(page).to_have_title(f"Table {table.game} · Chicken Foot")


@pytest.mark.parametrize("move", ["5-4@5-2", "5-4@4-0"])
def test_of_two_places_that_overlap_the_one_tapped_is_played(site, visitors, ada, bo, move):
    table = start_game(ada, bo, hands="4-2 5-2 6-3 4-1 2-2 | 6-6 1-1 2-0 6-5 6-2", yard="3-1 5-4 6-0 4-0")
    moves(table, "6-3@6-6 6-2@6-6 draw pass 6-5@6-6 draw pass draw 6-0@6-6")
    moves(fresh(table), "2-2@6-2 2-0@2-2 4-2@2-2 draw pass 5-2@2-2 4-0@2-0")
    page = visitors.open(site, table.game.get_absolute_url(), ada, PHONE, reduced_motion="reduce")
    lay(page, move)
    expect(page.locator("[data-tile='5-4']")).to_be_visible()
    assert Move.objects.last().text == move


def test_a_tile_is_dragged_by_finger_or_mouse(site, visitors, table, ada, bo):
    tablet = visitors.open(site, table.game.get_absolute_url(), bo, TABLET)
    touch(tablet, (middle(tablet.locator("[data-pick='6-3']")), middle(tablet.locator(".seats"))))
    touch(tablet, (middle(tablet.locator("[data-pick='6-2']")), middle(tablet.locator(".toe").first)))
    desktop = visitors.open(site, table.game.get_absolute_url(), ada)
    desktop.locator(".fits").drag_to(desktop.locator(".toe").last, steps=5)
    expect(tablet.locator("[data-tile]")).to_have_count(3)
    assert [move.text for move in Move.objects.all()] == ["6-2@6-6", "6-1@6-6"]


def test_the_board_zooms_and_pans_keeps_my_view_and_fits_again(site, visitors, table, ada, bo):
    page = visitors.open(site, table.game.get_absolute_url(), ada, TABLET, reduced_motion="reduce")
    fitted, (x, y) = view(page), middle(page.locator(".lens"))
    page.mouse.move(x, y)
    page.mouse.wheel(0, -200)
    wait_for(lambda: view(page)[2] < fitted[2])
    page.get_by_role("button", name="Fit the board").click()
    touch(page, ((x - 40, y), (x - 80, y)), ((x + 40, y), (x + 80, y)))
    pinched = wait_for(lambda: view(page)[2] == fitted[2] / 2 and view(page))
    touch(page, ((x, y), (x + 100, y)))
    mine = view(page)
    assert mine[0] < pinched[0]

    site.sit(table, bo)  # A new page, with nothing new on the board.
    expect(page.get_by_role("img", name="connected")).to_have_count(2)
    assert view(page) == mine
    page.get_by_role("button", name="Fit the board").click()
    assert view(page)[2:] == fitted[2:]
    page.get_by_role("button", name="Zoom in").click()
    assert view(page)[2] < fitted[2]


def test_tiles_glide_unless_motion_is_reduced(site, visitors, table, ada):
    pages = [
        visitors.open(site, table.game.get_absolute_url(), ada, reduced_motion=m) for m in ("no-preference", "reduce")
    ]
    for page in pages:
        page.evaluate("""() => { const real = Element.prototype.animate;
            Element.prototype.animate = function (...how) {
                document.body.dataset.moved = 1; return real.apply(this, how); }; }""")
    moves(table, "6-2@6-6")
    for page in pages:
        expect(page.locator("[data-tile]")).to_have_count(2)
    assert [page.locator("body").get_attribute("data-moved") for page in pages] == ["1", None]


def test_a_whole_game_is_played_with_tab_and_enter_alone(site, visitors, ada):
    page = visitors.open(site, start_game(ada, BOT, preset_name="quick").game.get_absolute_url(), ada)
    wait_for(lambda: offered(page)[1])
    wanted = ":focus:is(.fits, [name=move], [name=ready])"

    def press_on():
        if offered(page)[1]:
            page.keyboard.press("Enter" if page.locator(wanted).count() else "Tab")
        return status(page) == "finished"

    assert wait_for(press_on, seconds=120)


def test_settings_change_the_table_at_once_and_a_hint_marks_a_move(site, visitors, ada):
    table = start_game(ada, BOT, hands="6-1 6-5 6-0 5-5 1-1 | 6-6 1-0 2-0 4-1 3-2")
    page = visitors.open(site, table.game.get_absolute_url(), ada)
    numeral = page.locator("[data-tile] .numeral").first
    expect(numeral).to_be_hidden()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("switch", name="Large numerals").click()
    expect(numeral).to_be_visible()
    page.get_by_role("button", name="Sort", exact=True).click()
    expect(page.locator("[data-pick]").first).to_have_attribute("data-pick", "6-5")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Hint").click()
    page.locator(".is-hinted").click()
    wait_for(Move.objects.exists)
