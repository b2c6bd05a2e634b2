"""Putting a sheet right in its preview."""

from playwright.sync_api import expect

from games.models import Pad
from tests.support.clubs import club_of

SHEET = "Date,Ada,Omar,Snacks\n2020-01-01,5,15*,1\n2020-01-02,7,8,2"


def test_by_keyboard_alone(site, visitors, ada):
    page = visitors.open(site, f"{club_of(ada).get_absolute_url()}import/", ada)

    def tab_to(selector):
        for _press in range(40):
            page.keyboard.press("Tab")
            if page.locator(f"{selector}:focus").count():
                return
        raise AssertionError(f"{selector} cannot be reached")

    tab_to("textarea")
    page.keyboard.insert_text(SHEET)
    tab_to("[name=preview]")
    page.keyboard.press("Enter")
    page.wait_for_url("**/import/*/")
    page.reload()
    tab_to("[data-address=C2]")
    page.keyboard.type("\n15\n")
    expect(page.locator("h1")).to_have_text("2 games to add")

    expect(page.locator("[data-address=C2]")).to_be_focused()
    for key in ("ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#address")).to_have_text("D3")
    tab_to("#column-use")
    page.keyboard.press("End")
    tab_to("[name=set_column]")
    page.keyboard.press("Enter")
    expect(page.locator("#read .read-game")).to_have_text(["1 Jan 2020 Ada 5, Omar 15", "2 Jan 2020 Ada 7, Omar 8"])
    tab_to("[name=confirm]")
    page.keyboard.press("Enter")
    expect(page.locator(".message")).to_have_text("2 games were added.")
    assert Pad.objects.count() == 2


def test_typing_on_a_cell_edits_it_and_choosing_another_keeps_what_was_typed(site, visitors, ada):
    page = visitors.open(site, f"{club_of(ada).get_absolute_url()}import/", ada)
    page.locator("textarea").fill(SHEET)
    page.locator("[name=preview]").click()
    page.wait_for_url("**/import/*/")
    page.locator("[data-address=C2]").focus()
    page.keyboard.type("60")
    page.locator("label:has([data-address=B3])").click()
    expect(page.locator("#read .read-game").first).to_contain_text("Ada 5, Omar 60")
    expect(page.locator("[data-address=B3]")).to_be_focused()
    page.wait_for_load_state()
    page.keyboard.type("46")
    page.keyboard.press("ArrowUp")
    expect(page.locator("#read .read-game").last).to_contain_text("Ada 46")
    expect(page.locator("#address")).to_have_text("B2")
