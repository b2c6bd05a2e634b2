from playwright.sync_api import expect

from games.models import Move
from tests.browser.visitors import PHONE, TABLET, lay
from tests.support.tables import moves, start_game


def board(page):
    return page.locator("[data-tile]")


def test_after_kill_9_the_page_says_so_reconnects_and_sends_the_move_made_meanwhile(served, visitors, table, ada, bo):
    tablet, desktop = (visitors.open(served, table.game.get_absolute_url(), player, TABLET) for player in (bo, ada))
    served.kill()
    expect(tablet.get_by_text("You are offline")).to_be_visible()
    lay(tablet, "6-3@6-6")
    served.start()
    for page in (tablet, desktop):
        expect(board(page)).to_have_count(2)
        expect(page.get_by_text("You are offline")).to_be_hidden()
    assert Move.objects.get().text == "6-3@6-6"


def test_a_tablet_that_loses_the_network_catches_up_by_itself(site, visitors, table, ada):
    page = visitors.open(site, table.game.get_absolute_url(), ada, TABLET)
    page.context.set_offline(True)
    expect(page.get_by_text("You are offline")).to_be_visible()
    moves(table, "6-2@6-6")
    page.context.set_offline(False)
    expect(page.get_by_text("Your turn", exact=True)).to_be_visible()


def test_reactions_come_with_the_page_so_that_no_lost_link_can_break_their_pictures(site, visitors, table, bo):
    page, fetched = visitors.open(site, table.game.get_absolute_url(), bo, TABLET), []
    page.on("request", lambda request: request.resource_type == "image" and fetched.append(request.url))
    moves(table, "6-2@6-6")
    page.get_by_role("button", name="Ha ha!").first.click()
    expect(page.locator("body > .reaction")).to_be_visible()
    assert [url for url in fetched if "reaction" in url] == []
    assert page.locator("body > .reaction").evaluate("picture => picture.getBBox().width") > 0


def test_a_link_that_goes_silent_is_noticed_and_replaced(site, visitors, table, ada):
    page = visitors.open(site, "/rules/", ada, TABLET)
    links = []
    page.route_web_socket("**/ws/**", lambda link: link.connect_to_server() if links else links.append(link))
    page.clock.install()
    page.goto(table.game.get_absolute_url())
    moves(table, "6-2@6-6")
    expect(board(page)).to_have_count(1)
    page.clock.fast_forward(13_000)
    expect(board(page)).to_have_count(2)


def test_a_double_tap_on_draw_does_not_also_play_the_tile(site, visitors, ada, bo):
    table = start_game(ada, bo, hands="6-6 6-1 6-2 | 1-0 2-0 3-0", yard="6-5")
    page = visitors.open(site, table.game.get_absolute_url(), bo, PHONE)
    page.get_by_role("button", name="Draw a tile").dblclick(delay=100)
    expect(page.get_by_role("button", name="Play 6-5 on 6-6")).to_be_visible()
    page.reload()
    assert [move.text for move in Move.objects.all()] == ["draw"]
