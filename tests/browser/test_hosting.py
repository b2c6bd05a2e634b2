from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.hosting.services import new_setup_link
from tests.browser.test_every_page import WCAG
from tests.browser.visitors import PHONE
from tests.support.tables import PASSWORD


def test_a_host_signs_up_names_the_site_and_downloads_a_backup(site, visitors):
    page = visitors.open(site, new_setup_link(), None, PHONE)
    page.get_by_label("Your name").fill("Dot")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.keyboard.press("Enter")
    page.get_by_label("The site’s name").fill("W" * 30)
    page.keyboard.press("Enter")
    expect(page.locator(".messagelist")).to_contain_text("Saved.")
    assert Axe().run(page, "#content", WCAG).response["violations"] == []

    page.get_by_label("Your password").fill("a slip")
    page.keyboard.press("Enter")
    expect(page.get_by_text("That is not your password.")).to_be_visible()
    page.get_by_label("Your password").fill(PASSWORD)
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.path().read_bytes().startswith(b"SQLite format 3")
    expect(page.get_by_label("Your password")).to_have_value("")
    expect(page.get_by_text("That is not your password.")).to_be_hidden()

    page.get_by_role("link", name="Start a club").click()
    expect(page.locator(".brand")).to_have_text("W" * 30)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
