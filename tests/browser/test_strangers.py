"""Two strangers meet, play, and ask each other again; and the host's banner."""

from datetime import timedelta

from django.urls import reverse
from playwright.sync_api import expect

from games.common.outages import this_worker
from games.hosting.services import change_site
from games.models import Restriction, Site
from games.moderation.services import players
from games.moderation.services.rulings import Ruling
from games.tables.seating import pickup
from tests.browser.visitors import PHONE, TABLET, expect_status, sign_up
from tests.support.tables import won_by


def test_one_waits_at_the_daily_deal_and_is_called_when_a_visitor_signs_up(site, visitors, deal, ada, monkeypatch):
    monkeypatch.setattr(pickup, "COUNTDOWN", timedelta(seconds=5))
    this_worker.awake_since -= timedelta(hours=1)
    hers = visitors.open(site, "/", ada, TABLET)
    hers.get_by_role("button", name="Play people").click()
    expect(hers.locator("#count")).to_contain_text("You are the only one here")
    table = hers.url
    hers.get_by_role("button", name="Play the daily deal meanwhile").click()
    expect(hers.locator("body[data-daily] > .message")).to_contain_text("You keep your seat")

    his = visitors.open(site, "/", size=PHONE)
    his.get_by_role("button", name="Play people").click()
    sign_up(his, "Newcomer")
    for page in (his, hers):
        expect(page).to_have_url(table)
    for page in (his, hers):
        expect_status(page, "playing")
        expect(page.locator("#seats > *")).to_have_count(2)


def test_someone_who_has_just_stepped_away_from_the_daily_deal_is_called_too(site, visitors, deal, ada, bo):
    this_worker.awake_since -= timedelta(hours=1)
    hers, his = visitors.open(site, "/", ada, PHONE), visitors.open(site, "/", bo, PHONE)
    hers.get_by_role("button", name="Play people").click()
    hers.get_by_role("button", name="Play the daily deal meanwhile").click()
    expect_status(hers, "playing")
    hers.goto(his.url)
    his.get_by_role("button", name="Play people").click()
    for page in (his, hers):
        expect(page.locator("#count")).to_have_text("2 of 5 players are here.")


def test_an_invitation_after_a_game_is_answered_where_they_are(site, visitors, ada, bo):
    path = won_by(ada, bo, is_public=True).game.get_absolute_url()
    hers, his = visitors.open(site, path, ada, PHONE), visitors.open(site, path, bo, PHONE)
    hers.get_by_text("Invite someone to another game").click()
    hers.locator("#invite-one").get_by_role("button", name="Bo").click()
    expect(his.locator("#notification")).to_contain_text("Ada invites you to a game.")
    his.locator("#notification").get_by_role("button", name="Take a seat").click()
    expect_status(his, "waiting")
    hers.get_by_role("button", name="Start the game").click()
    expect_status(his, "playing")


def test_a_banner_comes_to_an_open_table_leaves_the_hand_in_sight_and_can_be_put_away(site, visitors, table, bo, boss):
    page = visitors.open(site, table.game.get_absolute_url(), bo, PHONE)
    change_site(boss, banner="Down at nine for an upgrade")
    expect(page.locator("#banner")).to_contain_text("Down at nine")
    expect(page.locator("#tray")).to_be_in_viewport(ratio=1)
    page.locator("#banner button").click()
    expect(page.locator("#banner")).to_have_count(0)
    expect_status(page, "playing")


def test_no_button_on_the_hosts_page_loses_what_was_typed_beside_another(site, visitors, boss):
    page = visitors.open(site, reverse("host"), boss)
    page.get_by_label("A banner for everyone").fill("Down at nine")
    page.get_by_label("Who runs this site").fill("We do.")
    page.get_by_label("The site’s name").fill("The Coop")
    page.get_by_role("button", name="Save these words").click()
    expect(page.locator(".messagelist")).to_contain_text("Saved.")
    assert Site.objects.values_list("name", "banner", "about").get() == ("The Coop", "Down at nine", "We do.")


def test_thanks_for_a_report_give_the_table_its_room_back(site, visitors, table, bo):
    page = visitors.open(site, table.game.get_absolute_url() + "report/", bo, PHONE)
    page.clock.install()
    page.get_by_label("Spam").check()
    page.get_by_role("button", name="Send the report").click()
    expect(page.locator(".message.success")).to_be_visible()
    page.wait_for_load_state()
    page.clock.fast_forward(10_000)
    expect(page.locator(".message.success")).to_have_count(0)


def test_someone_who_is_suspended_at_home_is_told_at_once(site, visitors, bo, mod):
    page = visitors.open(site, "/", bo, PHONE)
    players.sanction(Ruling(mod, "Too rude"), bo, Restriction.SUSPEND, None)
    expect(page.locator(".message.error")).to_contain_text("Too rude")


def test_a_ban_takes_the_ways_to_play_off_an_open_home_page_and_lifting_it_brings_them_back(site, visitors, bo, mod):
    page = visitors.open(site, "/", bo, PHONE)
    ways = page.locator("button[name=quick], button[name=people], #other-ways")
    expect(ways).to_have_count(3)
    ban = players.sanction(Ruling(mod, "Stalling"), bo, Restriction.BAN, None)
    expect(ways).to_have_count(0)
    reason = page.get_by_text("banned you from play until further notice. The reason: Stalling")
    expect(reason).to_be_hidden()  # The note above says it.
    page.get_by_role("button", name="OK").click()
    expect(reason).to_be_visible()
    players.lift(Ruling(mod, "A mistake"), ban)
    expect(ways).to_have_count(3)
