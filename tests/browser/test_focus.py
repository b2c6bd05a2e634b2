"""The keyboard's focus at the table: where it goes, and that it shows."""

import pytest
from playwright.sync_api import expect

from games.models import Player
from tests.browser.visitors import DESKTOP
from tests.support.tables import BOT, fresh, moves, start_game

# Each control whose outline is the same with the focus as without.
RINGLESS = """() => [...document.querySelectorAll("a, button, summary, input, [tabindex]")].filter((control) => {
    const before = getComputedStyle(control).outline;
    control.focus();
    const { outline, outlineStyle } = getComputedStyle(control), hasFocus = document.activeElement === control;
    control.blur();
    return hasFocus && (outline === before || outlineStyle === "none"); }).map((control) => control.outerHTML)"""


def test_with_undo_on_the_focus_follows_each_turn(site, visitors, ada, bo):
    table = start_game(ada, bo, hands="6-6 6-1 6-4 5-4 | 6-2 6-3 4-1 5-0")
    Player.objects.filter(pk=bo.pk).update(undo=True)
    page = visitors.open(site, table.game.get_absolute_url(), bo)
    # The answer can come before the browser has noticed that the Undo button is gone.
    page.evaluate("""() => { const real = WebSocket.prototype.send; window.wasShown = [];
        WebSocket.prototype.send = function (text) {
            wasShown.push(Boolean(document.querySelector("#table :focus-visible")));
            real.call(this, text); }; }""")
    page.locator("[data-pick='6-2']").focus()
    for tile, tiles, reply in [("6-2", 2, "6-1@6-6"), ("6-3", 4, "6-4@6-6")]:
        expect(page.locator(f"[data-pick='{tile}']:focus-visible")).to_be_visible()
        page.keyboard.press("Enter")
        page.keyboard.press("Enter")
        expect(page.locator("[data-tile]")).to_have_count(tiles)
        expect(page.locator("#tray :focus-visible")).to_be_visible()
        moves(fresh(table), reply)
    assert page.evaluate("wasShown") == [True, True]


def test_the_undo_bar_draws_its_tile_as_the_hand_does(site, visitors, table, bo):
    Player.objects.filter(pk=bo.pk).update(undo=True, numerals=True)
    page = visitors.open(site, table.game.get_absolute_url(), bo)
    page.locator("[data-pick='6-2']").press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("#undo .pips").first).to_have_css("display", "none")
    expect(page.locator("#undo .numeral").first).to_have_css("display", "inline")


@pytest.mark.parametrize("colours", ["none", "active"])
def test_every_control_shows_the_focus_even_when_hinted_or_chosen(site, visitors, ada, colours):
    table = start_game(ada, BOT, hands="6-1 6-5 6-0 5-5 1-1 | 6-6 1-0 2-0 4-1 3-2")
    page = visitors.open(site, table.game.get_absolute_url(), ada, DESKTOP, forced_colors=colours)
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Hint").press("Enter")
    expect(page.locator(".is-hinted")).to_be_visible()
    page.get_by_role("button", name="Menu").press("Enter")
    expect(page.locator(".faces [aria-pressed=true]")).to_be_visible()
    assert page.evaluate(RINGLESS) == []
