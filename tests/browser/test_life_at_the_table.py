from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from games.models import Move, Player, Restriction
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.tables.chat.messages import say
from tests.browser.visitors import PHONE, TABLET, expect_status, lay
from tests.support.tables import moves, start_game, won_by


def test_a_player_drops_out_a_stand_in_covers_and_they_come_back(quick_beats, site, visitors, ada, bo, time_machine):
    table = start_game(ada, bo, hands="6-6 6-1 6-4 5-1 | 6-2 6-5 2-0 5-0")
    desktop = visitors.open(site, table.game.get_absolute_url(), ada)
    tablet = visitors.open(site, table.game.get_absolute_url(), bo, TABLET)
    expect(desktop.get_by_role("img", name="connected")).to_have_count(2)
    tablet.context.set_offline(True)
    expect(tablet.get_by_text("You are offline")).to_be_visible()

    time_machine.move_to(timezone.now() + timedelta(seconds=61))
    desktop.get_by_role("button", name="Let the computer play for Bo").click()
    expect(desktop.locator("[data-tile='6-5']")).to_be_visible()

    tablet.context.set_offline(False)
    tablet.get_by_role("button", name="I’m back").tap()
    expect(desktop.locator(".seats")).not_to_contain_text("computer")
    lay(desktop, "6-1@6-6")
    expect(tablet.get_by_text("Your turn", exact=True)).to_be_visible()
    lay(tablet, "6-2@6-6")
    expect(desktop.locator("[data-tile='6-2']")).to_be_visible()
    assert [move.by for move in Move.objects.all()] == ["stand_in", "player", "player"]


def test_half_typed_chat_survives_a_move_and_reaches_a_phone(site, visitors, table, ada, bo):
    desktop = visitors.open(site, table.game.get_absolute_url(), ada)
    phone = visitors.open(site, table.game.get_absolute_url(), bo, PHONE)
    box = desktop.locator("input[name=message]")
    box.fill("Nice <b>")
    moves(table, "6-2@6-6")
    expect(desktop.get_by_text("Your turn", exact=True)).to_be_visible()
    desktop.keyboard.type("one\n")
    expect(box).to_have_value("")
    expect(phone.get_by_role("alert")).to_have_text("Ada: Nice <b>one")
    phone.get_by_role("button", name="Chat new messages").tap()
    expect(phone.get_by_role("img", name="new messages")).to_be_hidden()
    phone.get_by_role("button", name="Oh no!").tap()
    expect(desktop.get_by_role("log")).to_contain_text("Bo Oh no!")


def test_chat_follows_the_newest_line_when_its_list_shrinks(site, visitors, table, ada, bo):
    page = visitors.open(site, table.game.get_absolute_url(), ada, (1440, 1100))
    for number in range(7):
        say(table, bo, f"Line {number} " + "cluck " * 40)
    expect(page.get_by_text("Line 6")).to_be_in_viewport()
    page.set_viewport_size({"width": 1440, "height": 870})
    say(table, bo, "Bad luck")
    expect(page.locator(".said", has_text="Bad luck")).to_be_in_viewport()


def test_a_phone_shows_who_has_a_stand_in_and_a_banned_player_is_not_offered_their_seat(site, visitors, table, ada, bo):
    other, banned = (visitors.open(site, table.game.get_absolute_url(), player, PHONE) for player in (ada, bo))
    ruling = Ruling(Player.objects.create_superuser("Mod"), "Rude")
    players.rename(ruling, bo, "Bob")
    players.sanction(ruling, bo, Restriction.BAN, None)
    expect(other.locator(".seats").get_by_text("computer")).to_be_visible()
    expect(banned.locator(".notification")).to_contain_text("Banned")
    expect(banned.get_by_text("A moderator has given your seat to the computer.")).to_be_in_viewport(ratio=1)


def test_pausing_and_leaving_from_the_menu(site, visitors, table, ada):
    page = visitors.open(site, table.game.get_absolute_url(), ada, PHONE)
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Pause the game").tap()
    expect_status(page, "paused")
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Leave the game").tap()  # Playwright answers "no" unless told otherwise.
    assert not ada.seats.get().has_left
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Leave the game").tap()
    expect(page.get_by_text("Hello, Ada")).to_be_visible()
    assert ada.seats.get().has_left


def test_a_rematch_takes_along_those_who_accept(site, visitors, ada, bo):
    url = won_by(ada, bo).game.get_absolute_url()
    one, other = (visitors.open(site, url, player) for player in (ada, bo))
    one.get_by_role("button", name="Rematch").click()
    expect(one.get_by_text("This rematch starts by itself")).to_be_visible()
    other.get_by_role("button", name="Join the rematch").click()
    for page in (one, other):
        expect_status(page, "playing")
