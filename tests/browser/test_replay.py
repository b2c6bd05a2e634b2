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


def test_quick_steps_keep_within_safaris_limit_on_changing_the_address(site, visitors, ada):
    table = finish_game(start_game(ada, BOT, preset_name="quick"))
    page = visitors.open(site, "/rules/")
    page.clock.install()
    page.goto(f"/games/{table.game.code}/replay/")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    page.evaluate("""() => { const real = history.replaceState.bind(history); window.changes = 0;
        history.replaceState = (...how) => {
            if (++window.changes > 100) throw new DOMException("Too many", "SecurityError");
            real(...how); }; }""")
    for key in ("ArrowRight", "ArrowLeft") * 55 + ("End", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(".corner")).to_contain_text("Round 2 Move 0 of")
    page.clock.run_for(1000)
    assert (page.evaluate("location.search"), page.evaluate("changes") <= 100) == ("?round=2&move=0", True)

    page.evaluate("window.changes = 100")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".corner")).to_contain_text("Round 2 Move 1 of")
    expect(page.locator("#offline")).to_be_hidden()
    page.evaluate("window.changes = 0")
    page.clock.run_for(1000)
    assert page.evaluate("location.search") == "?round=2&move=1"
