from playwright.sync_api import expect

from games.models import Game
from games.tables.snapshot import load_table
from tests.browser.visitors import TABLET, expect_status, lay, offered, sign_up, status
from tests.support.programs import wait_for


def take_turn(page):
    """Do the first thing on offer, unless it is something that the server does by itself."""
    version, choices = offered(page)
    if not choices or choices == ["pass"] or "drawn out" in page.locator("#tray").inner_text():
        return
    if offered(page)[0] != version:
        return
    if "@" in choices[0]:
        lay(page, choices[0])
    else:
        page.locator(f"#tray :is([name=move], [name=ready])[value='{choices[0]}']").click()
    wait_for(lambda: offered(page)[0] != version)


def test_two_people_sign_up_invite_add_a_bot_and_play_seven_rounds(served, visitors):
    host = visitors.open(served, reduced_motion="reduce")
    assert host.evaluate("isSecureContext") is False
    host.get_by_role("link", name="Or sign up").click()
    sign_up(host, "Émile")
    host.get_by_role("link", name="New table").click()
    host.get_by_role("button", name="Make the table").click()
    expect(host.get_by_role("img", name="connected")).to_be_visible()
    host.wait_for_load_state()
    host.get_by_role("button", name="Copy link").click()
    expect(host.get_by_text("Copied!")).to_be_visible()

    guest = visitors.open(served, host.locator("#invite-link").input_value(), size=TABLET, reduced_motion="reduce")
    guest.locator("#live a[href*=signup]").click()
    sign_up(guest, "Mamie Jo")
    expect(host.locator(".sitters")).to_contain_text("Mamie Jo")
    host.get_by_role("button", name="Add a bot Chick").click()
    expect(host.locator(".sitters")).to_contain_text("Nugget")
    host.get_by_role("button", name="Start the game").click()
    expect_status(guest, "playing")

    def play_on():
        take_turn(host)
        take_turn(guest)
        return status(host) == "finished"

    wait_for(play_on, seconds=200)

    table = load_table(Game.objects.get().pk)
    assert sorted(table.scores) == list(range(7))
    for page in (host, guest):
        expect(page.locator(".headline")).to_contain_text(table.seats[table.totals.index(min(table.totals))].name)
        for seat in table.seats:
            row = [*(table.scores[double][seat.index] for double in range(7)), seat.total]
            expect(page.locator(".sheet tr", has_text=seat.name).locator("td")).to_have_text(list(map(str, row)))
