"""One person at several browsers, and pages that stay open while the site changes beneath them."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.middleware.security import SecurityMiddleware
from playwright.sync_api import expect

from games.models import Player
from tests.browser.test_every_page import TOO_SMALL, WCAG
from tests.browser.visitors import PHONE, TABLET
from tests.support.clubs import club_of, member, played
from tests.support.pads import fill, start
from tests.support.tables import won_by


def faults(page):
    return Axe().run(page, options=WCAG).response["violations"] + page.evaluate(TOO_SMALL)


def test_three_browsers_end_with_one_history(site, visitors, ada, guest):
    club = club_of(ada, guest)
    played(club, guest, ada)
    fill(start(ada, member(club, ada), member(club, guest), club=club, rounds=1), [9, 0])
    keeper = visitors.open(site, "/", ada, PHONE)
    phone = visitors.open(site, f"/clubs/join/{club.token}/", size=PHONE)
    phone.get_by_text("Already in this club").tap()
    phone.get_by_role("button", name="I am Gus").tap()
    expect(keeper.locator("#notification")).to_contain_text(phone.locator("#claim-number").inner_text())
    assert faults(phone) + faults(keeper) == []
    keeper.get_by_role("button", name="Let them in").tap()
    expect(phone.locator(".whoami")).to_have_text("Gus (guest)")

    tablet = visitors.open(site, size=TABLET)
    tablet.get_by_role("button", name="Play bots now").tap()
    expect(tablet.locator(".hand")).to_be_visible()
    won_by(Player.objects.latest("pk"), ada)
    phone.locator(".whoami").tap()
    phone.get_by_role("button", name="Use on another device").tap()
    tablet.goto("/")
    tablet.get_by_label("Have a code or a link?").fill(phone.locator("#device-code").inner_text())
    assert faults(phone) == []
    tablet.keyboard.press("Enter")
    tablet.get_by_role("button", name="I am Gus").tap()
    tablet.get_by_role("button", name="Yes, that was me").press("Enter")
    expect(phone.get_by_text("The other device is signed in.")).to_be_visible()

    phone.goto("/accounts/")
    laptop = visitors.open(site)
    laptop.get_by_label("Have a code or a link?").fill(phone.locator("#personal-link").input_value())
    laptop.keyboard.press("Enter")
    laptop.get_by_role("button", name="I am Gus").click()
    expect(laptop.get_by_text("Hello, Gus")).to_be_visible()
    for page in (phone, tablet, laptop):
        page.goto("/history/")
        expect(page.locator("#games h2")).to_have_text("3 games")


def reconnect(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def test_a_page_reloads_after_a_restore_and_follows_the_site_to_a_new_address(site, visitors, guest, settings):
    page = visitors.open(site, "/", guest)
    settings.EDITION = "restored"
    reconnect(page)
    expect(page.locator("html")).to_have_attribute("data-edition", "restored")
    settings.PUBLIC_URL, settings.ALLOWED_HOSTS = f"http://moved.test:{site.port}", ["moved.test"]
    reconnect(page)
    page.wait_for_url(f"{settings.PUBLIC_URL}/")
    expect(page.locator(".whoami")).to_have_text("Gus (guest)")


@pytest.fixture
def no_referrers(monkeypatch):
    """As a proxy would set it."""
    respond = SecurityMiddleware.process_response

    def forbidding(self, request, response):
        response["Referrer-Policy"] = "no-referrer"
        return respond(self, request, response)

    monkeypatch.setattr(SecurityMiddleware, "process_response", forbidding)


def test_a_form_works_with_referrers_forbidden_and_its_cookie_gone(no_referrers, site, still, visitors):
    page = visitors.open(site)
    page.context.clear_cookies()
    page.get_by_role("button", name="Play bots now").click()
    page.get_by_role("button", name="Try again").press("Enter")
    expect(page.locator(".hand")).to_be_visible()
    visitors.errors.remove("Failed to load resource: the server responded with a status of 403 (Forbidden)")
