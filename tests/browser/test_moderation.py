from datetime import timedelta

from playwright.sync_api import expect

from games.models import Restriction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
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


def test_the_panels_lists_fit_a_phone_and_lose_nothing(site, visitors, table, bo, mod):
    players.sanction(Ruling(mod, "Name-calling at three tables in one evening"), bo, Restriction.MUTE, timedelta(1))
    page = visitors.open(site, "/admin/", mod, PHONE)
    for name in ("Games", "Players", "Log", "Sanctions"):
        page.locator(".sections").get_by_role("link", name=name).click()
        expect(page.locator("#result_list [data-heading]").first).to_be_visible()
        assert page.locator(".results").evaluate("(list) => list.scrollWidth - list.clientWidth") == 0
        hidden = page.locator("#result_list tbody tr > *").filter(visible=False).all_text_contents()
        assert set(map(str.strip, hidden)) <= {"", "-"}
    expect(page.locator("[data-heading=Reason]")).to_have_text("Name-calling at three tables in one evening")
