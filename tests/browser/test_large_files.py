from playwright.sync_api import expect

from tests.pads.test_large_files import SHEET
from tests.support.clubs import club_of, games_and_wins


def test_a_file_that_is_too_large_is_explained_and_one_that_fits_is_imported(site, visitors, ada, bo):
    def send(content):
        page.locator("[name=file]").set_input_files({"name": "scores.csv", "mimeType": "text/csv", "buffer": content})
        page.get_by_role("button", name="See what it holds").click()

    club = club_of(ada, bo)
    page = visitors.open(site, f"{club.get_absolute_url()}import/", ada)
    page.route("**/favicon.ico", lambda route: route.fulfill(status=204))  # A page of plain text names no icon.
    send(b"x" * 12_000_000)
    expect(page.get_by_text("A file can be at most 3 MB")).to_be_visible()
    visitors.errors[:] = [error for error in visitors.errors if "status of 413" not in error]
    page.go_back()
    send(SHEET.encode())
    page.get_by_role("button", name="Add these games").click()
    expect(page.get_by_text("1 game was added")).to_be_visible()
    assert games_and_wins(club, "all") == {"Ada": (1, 1), "Bo": (1, 0)}
