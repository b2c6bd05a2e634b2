from playwright.sync_api import expect

from tests.browser.visitors import PHONE, TABLET, expect_status
from tests.support.tables import finish_game, start_game


def test_a_report_leads_to_a_mute_and_an_abort_that_open_tables_show_at_once(served, visitors, table, ada, bo, mod):
    victim = visitors.open(served, table.game.get_absolute_url(), ada)
    culprit = visitors.open(served, table.game.get_absolute_url(), bo)
    expect(culprit.get_by_role("img", name="connected")).to_have_count(2)
    culprit.locator("input[name=message]").fill("Birdbrain")
    culprit.get_by_role("button", name="Send").click()
    victim.get_by_role("link", name="Report this message").click()
    victim.get_by_label("Rude or hurtful").check()
    victim.get_by_role("button", name="Send the report").click()
    expect(victim.get_by_text("A moderator will look at it")).to_be_visible()

    panel = visitors.open(served, "/admin/", mod, TABLET)
    panel.get_by_role("link", name="Rude or hurtful: Bo").tap()
    expect(panel.locator(".reported")).to_have_text("Bo Birdbrain")
    panel.get_by_label("Mute Bo").check()
    panel.get_by_label("For how long").select_option("A week")
    panel.get_by_label("Why").fill("Name-calling")
    panel.get_by_role("button", name="Do it").tap()
    expect(culprit.locator("#notification")).to_contain_text("Name-calling")
    expect(culprit.locator("input[name=message]")).to_be_hidden()
    expect(victim.locator("#notification")).to_contain_text("dealt with your report")

    panel.get_by_label("Abort the game").check()
    panel.get_by_label("Why").fill("Time to cool off")
    panel.get_by_role("button", name="Do it").tap()
    for page in (victim, culprit):
        expect_status(page, "aborted")
        expect(page.locator("#tray")).to_contain_text("Time to cool off")
    victim.get_by_role("button", name="OK").click()
    expect(victim.locator("#notification")).to_be_empty()


def test_a_games_scores_can_be_read_in_the_panel_on_a_phone(site, visitors, ada, bo, cy, mod):
    game = finish_game(start_game(ada, bo, cy)).game
    page = visitors.open(site, f"/admin/games/game/{game.pk}/change/", mod, PHONE)
    broken = page.evaluate(
        """() => [...document.querySelectorAll(".sheet :is(th, td)")].filter((cell) => {
            const text = document.createRange();
            text.selectNodeContents(cell);
            return text.getBoundingClientRect().height > 2 * parseFloat(getComputedStyle(cell).fontSize);
        }).map((cell) => cell.innerText)"""
    )
    assert (page.locator(".sheet tbody tr").count(), broken) == (3, [])
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
