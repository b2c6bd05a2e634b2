from playwright.sync_api import expect

from tests.support.tables import BOT, finish_game, start_game, won_by


def test_buttons_keys_and_slider_step_through_a_game(site, visitors, ada):
    table = finish_game(start_game(ada, BOT, preset_name="quick"))
    page = visitors.open(site, f"/games/{table.game.code}/replay/")
    corner = page.locator(".corner")
    page.get_by_role("link", name="Next").click()
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    page.keyboard.press("End")
    page.keyboard.press("ArrowRight")
    expect(corner).to_contain_text("Round 2 Move 0 of")
    page.get_by_role("slider").fill("5")
    page.wait_for_url("**/replay/?round=2&move=5")
    tiles = page.locator("[data-tile]").count()
    page.reload()
    expect(corner).to_contain_text("Round 2 Move 5 of")
    expect(page.locator("[data-tile]")).to_have_count(tiles)


def test_history_follows_the_devices_time_zone(site, visitors, ada, bo):
    won_by(ada, bo)
    page = visitors.open(site, "/history/", ada, timezone_id="Asia/Tokyo")
    expect(page.locator(".games")).to_have_attribute("data-zone", "Asia/Tokyo")
