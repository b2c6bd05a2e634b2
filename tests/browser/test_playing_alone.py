"""The daily deal from its button to its result, and what a lone player hears and sees."""

import pytest
from playwright.sync_api import expect

from games.models import Player
from games.tables.snapshot import load_table
from tests.browser.visitors import PHONE, expect_status, lay, offered, status
from tests.support.daily import best
from tests.support.tables import fresh, moves, start_game

# Notes each tone's first pitch, and what is set moving.
SPY = """
window.pitches = []; window.moved = [];
const { setValueAtTime } = AudioParam.prototype, { animate } = Element.prototype;
AudioParam.prototype.setValueAtTime = function (value, at) {
  if (value > 1) pitches.push(value);
  return setValueAtTime.call(this, value, at);
};
Element.prototype.animate = function (...given) { moved.push(this.classList[0]); return animate.apply(this, given); };
addEventListener("animationstart", (event) => moved.push(event.animationName));
"""


def test_a_visitor_plays_the_daily_deal_by_keyboard_and_copies_the_line(site, visitors, deal):
    page = visitors.open(site, "/daily/", size=PHONE)
    page.locator("[name=daily]").press("Enter")
    expect_status(page, "playing")
    while status(page) != "finished":
        (version, buttons), table = offered(page), load_table(deal.tries.get().pk)
        if buttons and int(version) == table.game.version and table.game.due_at is None:
            move = table.to_move and str(best(deal.tree(len(table.scores) + 1), table.view_of(table.to_move)))
            if move and "@" in move:
                page.locator(f"[data-pick='{move.split('@')[0]}']").press("Enter")
            page.locator(f"[name=move][value='{move}']" if move else "[name=ready]").press("Enter")
        if status(page) != "finished":
            expect(page.locator("[data-version]")).not_to_have_attribute("data-version", version)
    page.get_by_role("link", name="See how you did").press("Enter")
    expect(page.locator("[data-score]")).to_have_text(str(deal.best))
    page.get_by_role("button", name="Copy for the family chat").press("Enter")
    expect(page.locator("[data-copy]")).to_have_text("Copied! Paste it in the chat.")
    assert "★★★ The best that was possible!" in page.evaluate("getSelection().toString()")


@pytest.mark.parametrize("is_wanted", [True, False])
def test_a_foot_a_last_tile_going_out_and_a_win_each_have_a_sound_and_a_motion(
    site, still, visitors, ada, bo, is_wanted
):
    Player.objects.update(sounds=is_wanted)
    hands = "6-1 6-3 1-1 2-1 | 6-6 6-2 6-4 5-5"
    table = start_game(ada, bo, hands=hands, yard="5-4 5-3", rules={"rounds": 1})
    table = moves(table, "6-1@6-6 6-2@6-6 6-3@6-6 6-4@6-6")
    page = visitors.open(site, "/rules/", ada, reduced_motion="no-preference" if is_wanted else "reduce")
    page.add_init_script(SPY)
    page.goto(table.game.get_absolute_url())
    page.locator("#seats").click()

    def felt(move):
        lay(page, move)
        expect(page.locator(f"[data-tile='{move.split('@')[0]}']")).to_be_attached()
        return page.evaluate("[pitches.splice(0), moved.splice(0)]")

    foot_and_last_tile = felt("1-1@6-1")
    moves(fresh(table), "draw pass")
    out_and_win = felt("2-1@1-1")
    expect(page.locator(".headline")).to_have_text("You win, Ada!")
    if is_wanted:
        assert ({620, 988} <= set(foot_and_last_tile[0]), {"call", "count"} <= set(foot_and_last_tile[1])) == (
            True,
            True,
        )
        assert ({587, 1047} <= set(out_and_win[0]), "seat" in out_and_win[1]) == (True, True)
        page.wait_for_function("() => moved.includes('flutter')")
    else:
        assert [foot_and_last_tile, out_and_win] == [[[], []], [[], []]]
        assert page.evaluate("document.getAnimations().length") == 0
