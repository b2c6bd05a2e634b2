"""A network that lets plain HTTP through, and no WebSocket."""

import pytest
from playwright.sync_api import expect

from games.live import polling
from games.tables.chat.messages import say
from tests.browser.visitors import PHONE, lay
from tests.support.programs import wait_for
from tests.support.slow_link import slow_link
from tests.support.tables import BOT, start_game


@pytest.mark.parametrize("sockets", ["refused", "ignored"])
def test_a_game_is_played_over_http_until_sockets_get_through(site, visitors, ada, bo, sockets):
    table = start_game(ada, BOT, bo, hands="6-6 6-1 5-4 2-1 | 6-2 4-1 3-0 1-0 | 6-3 6-4 2-0 5-5")
    with slow_link(site, 0) as link:
        link.sockets = sockets
        page = visitors.open(link, table.game.get_absolute_url(), bo, PHONE)
        expect(page.locator("[data-tile]")).to_have_count(2)  # The bot has moved.
        lay(page, "6-3@6-6")
        other = visitors.open(site, table.game.get_absolute_url(), ada)
        expect(other.get_by_role("img", name="connected")).to_have_count(2)
        lay(other, "6-1@6-6")
        expect(page.locator("[data-tile]")).to_have_count(4)
        page.get_by_role("button", name="Chat").tap()
        page.locator("input[name=message]").fill("No sockets here")
        page.keyboard.press("Enter")
        expect(other.locator(".said")).to_have_text(["Bo No sockets here"])
        expect(page.locator("input[name=message]")).to_have_value("")
        expect(page.locator("#offline")).to_be_hidden()

        link.sockets = "passed"
        wait_for(lambda: not polling._links, 40)
        say(table, ada, "And now?")
        expect(page.locator(".said").last).to_have_text("Ada And now?")
        expect(other.get_by_role("img", name="connected")).to_have_count(2)
