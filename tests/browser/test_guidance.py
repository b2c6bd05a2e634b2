"""Nobody is left guessing: errors, focus, old browsers, forced colours, sound and the screen."""

import re

import pytest
from playwright.sync_api import expect

from games.engine import Rules
from games.models import Message, Player
from games.moderation.services import games
from games.moderation.services.rulings import Ruling
from games.rules.services import save_rules
from games.tables.chat.messages import say
from games.tables.play import turns
from tests.browser.test_every_page import OFF_SCREEN
from tests.browser.visitors import DESKTOP, PHONE, SIDEWAYS, expect_status, lay
from tests.moderation.test_access import url
from tests.support.programs import ROOT
from tests.support.tables import PASSWORD, finish_round, fresh, moves, seat_players, start_game, won_by

# What came with Safari 15.4 or later, of all that a script here might reach for.
SAFARI_15_0 = """
    for (const [owner, ...names] of [
        [SubmitEvent.prototype, "submitter"], [window, "SubmitEvent", "structuredClone", "BroadcastChannel"],
        [Array.prototype, "at", "findLast", "findLastIndex", "toSorted", "toReversed", "with"],
        [String.prototype, "at"], [Element.prototype, "moveBefore"],
        [Object, "hasOwn", "groupBy"], [Promise, "withResolvers"], [AbortSignal, "timeout", "any"],
        [HTMLFormElement.prototype, "requestSubmit"], [HTMLElement.prototype, "inert"],
        [Document, "parseHTMLUnsafe"], [Document.prototype, "startViewTransition", "adoptedStyleSheets"],
    ]) for (const name of names) delete owner[name];"""


def press(page, name, role="button"):
    page.get_by_role(role, name=name).focus()
    page.keyboard.press("Enter")


@pytest.mark.parametrize("has_scripts", [True, False])
def test_a_refused_form_brings_its_error_into_view_and_focus(site, visitors, ada, bo, boss, has_scripts):
    say(won_by(ada, bo), bo, "Hello")
    page = visitors.open(site, "/rules/", boss, PHONE, java_script_enabled=has_scripts)
    for path, fields, button, error in [
        ("/accounts/", {"Your password": "guess"}, "Save address", "not your password"),
        ("/games/new/", {"House rules": None, "Rounds": "9"}, "Make the table", "this set has only 7"),
        ("/players/Bo/report/", {"Spam": None, "Anything to add?": "x" * 301}, "Send the report", "it has 301"),
        (url(bo), {"Rename Bo": None, "The new name": "Ada", "Why": "Rude"}, "Do it", "already has that name"),
    ]:
        page.goto(path)
        for label, text in fields.items():
            box = page.get_by_label(label).and_(page.locator("input:not([type=radio]), textarea" if text else "input"))
            if label == "Rounds":
                page.get_by_text("The opening, the ending").click()
            box.fill(text) if text else box.check()
        page.get_by_role("button", name=button).click()
        expect(page.locator(":focus")).to_contain_text(error)
        expect(page.locator(":focus")).to_be_in_viewport(ratio=0.99)


def test_the_keyboards_focus_is_never_lost(site, visitors, ada, bo):
    table = seat_players(ada)
    page = visitors.open(site, table.game.get_absolute_url(), bo)
    press(page, "Take a seat")
    expect(page.locator("#waiting")).to_be_focused()

    table = start_game(ada, bo, hands="6-6 6-1 5-4 | 6-2 6-3 4-1")
    page.goto(table.game.get_absolute_url())
    press(page, "Menu")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Menu")).to_be_focused()
    press(page, "Menu")
    press(page, "Pause the game")
    expect(page.locator("#resume")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".held.fits").first).to_be_focused()

    finish_round(fresh(table))
    expect(page.locator("#result")).to_be_focused()
    press(page, "Ready")
    expect(page.locator("#ready")).to_be_hidden()
    expect(page.locator("#result")).to_be_focused()
    turns.ready(fresh(table), ada, 1)
    expect(page.locator("#tray :focus")).to_be_visible()


def test_focus_stays_on_a_tile_that_does_not_fit_until_the_game_moves_on(site, visitors, table, ada, bo):
    page = visitors.open(site, table.game.get_absolute_url(), bo)
    misfit = page.locator("[data-pick='1-1']")
    page.locator(".held").first.press("ArrowLeft")
    site.sit(table, ada)
    expect(page.locator("[data-presence=here]")).to_have_count(2)
    expect(misfit).to_be_focused()

    moves(fresh(table), "6-2@6-6 6-1@6-6")
    expect(page.locator("[data-pick='6-3']")).to_be_focused()


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_tab_goes_round_the_open_menu_and_never_behind_it(site, visitors, table, ada, size):
    page = visitors.open(site, table.game.get_absolute_url(), ada, size)
    press(page, "Menu")
    stops = page.locator("#menu :is(a, button, summary):visible").count()
    for key in ("Tab", "Shift+Tab"):
        reached = set()
        for _ in range(stops + 2):
            page.keyboard.press(key)
            assert page.evaluate("Boolean(document.activeElement.closest('#menu, [data-panel=menu]'))")
            reached.add(page.evaluate("document.activeElement.outerHTML"))
        assert len(reached) == stops + 1


def test_a_browser_with_only_what_safari_15_has_plays(site, visitors, table, bo):
    page = visitors.open(site, "/rules/", bo, PHONE)
    page.add_init_script(SAFARI_15_0)
    page.goto(table.game.get_absolute_url())
    page.locator(".held").first.press("ArrowLeft")
    expect(page.locator(".held").last).to_be_focused()
    lay(page, "6-3@6-6")
    expect(page.locator("[data-tile]")).to_have_count(2)
    page.get_by_role("button", name="Chat").tap()
    page.get_by_role("button", name="Oh no!").tap()
    expect(page.locator(".said")).to_have_count(1)
    page.locator("input[name=message]").fill("Typed")
    page.keyboard.press("Enter")
    expect(page.locator(".said")).to_have_text(["Bo Oh no!", "Bo Typed"])
    page.get_by_role("button", name="Menu").tap()
    page.get_by_role("button", name="Pause the game").tap()
    expect_status(page, "paused")
    expect(page.locator("#too-old")).to_have_count(0)


def test_no_layout_of_the_table_rests_on_a_style_that_safari_15_lacks():
    names = ("base", "table", "tray", "hand", "moves", "panels", "chat", "tiles", "replay")
    sheets = [sheet for sheet in ROOT.glob("static/**/*.css") if sheet.stem in names]
    assert len(sheets) == len(names)
    assert [sheet.name for sheet in sheets if re.search(r":has\(|contain:|@container", sheet.read_text())] == []


@pytest.mark.parametrize("lack", ["styles", "syntax"])
def test_an_older_browser_is_told_so(site, visitors, table, bo, lack):
    page = visitors.open(site, "/rules/", bo, PHONE)
    if lack == "styles":
        page.add_init_script("CSS.supports = () => false")
    else:
        page.route(
            "**/tables/table*.js", lambda route: route.fulfill(body="new syntax!", content_type="text/javascript")
        )
    page.goto(table.game.get_absolute_url())
    expect(page.get_by_text("This browser is too old to play here")).to_be_in_viewport()
    assert len(visitors.errors) == (lack == "syntax")
    visitors.errors.clear()


def test_in_forced_colours_switches_show_their_state_and_the_seat_to_move_stands_out(site, visitors, table, ada):
    page = visitors.open(site, table.game.get_absolute_url(), ada, forced_colors="active")
    page.get_by_role("button", name="Menu").click()

    def looks(selector, part=None):
        script = "(e, part) => ['backgroundColor', 'backgroundImage'].map((name) => getComputedStyle(e, part)[name])"
        return page.locator(selector).first.evaluate(script, part)

    assert looks(".switch[aria-checked=true]", "::after") != looks(".switch[aria-checked=false]", "::after")
    assert looks(".options [aria-pressed=true]") != looks(".options [aria-pressed=false]")
    assert looks(".seat[aria-current]") != looks(".seat:not([aria-current])")


def test_a_player_is_told_that_sound_waits_for_a_tap(site, visitors, table, ada, bo):
    Player.objects.filter(pk=bo.pk).update(sounds=False)
    pages = [visitors.open(site, "/rules/", player, PHONE) for player in (ada, bo, None)]
    for page in pages:
        # Playwright's own scripts count as a touch, so the browser's rule is played out here.
        page.add_init_script("""window.AudioContext = class extends EventTarget { state = "suspended";
            resume() { this.state = "running"; this.dispatchEvent(new Event("statechange")); } }""")
        page.goto(table.game.get_absolute_url())
    assert [page.get_by_text("Tap anywhere for sound").is_visible() for page in pages] == [True, False, False]
    pages[0].locator(".seats").tap()
    expect(pages[0].get_by_text("Tap anywhere for sound")).to_be_hidden()


def test_the_screen_stays_awake_while_the_game_is_live(site, visitors, table, ada):
    page = visitors.open(site, "/rules/", ada, PHONE)
    page.add_init_script("""let locks = 0; const count = (by) => (document.body.dataset.locks = locks += by);
        navigator.wakeLock = { request: async () => (count(1), { release: () => count(-1) }) }""")
    page.goto(table.game.get_absolute_url())
    moves(table, "6-2@6-6")
    page.get_by_role("button", name="Menu").tap()
    expect(page.locator("body")).to_have_attribute("data-locks", "1")
    page.get_by_role("button", name="Pause the game").tap()
    expect(page.locator("body")).to_have_attribute("data-locks", "0")


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS])
def test_the_longest_notification_and_notice_can_be_read_with_the_board_in_view(site, visitors, table, bo, mod, size):
    long = "Cluck cluck. " * 23
    say(table, bo, long)
    player, watcher = (visitors.open(site, table.game.get_absolute_url(), who, size) for who in (bo, mod))
    expect(player.get_by_role("img", name="connected")).to_have_count(1)
    watcher.get_by_role("img", name="connected").wait_for()
    games.post_notice(Ruling(mod, long), table.game, long)
    expect(player.locator(".notification q")).to_have_text(long)
    expect(watcher.get_by_role("alert")).to_have_text(re.compile("^Moderator: Cluck.*…$"))
    player.get_by_role("button", name="OK").tap()
    expect(player.locator(".notification")).to_have_count(0)
    player.wait_for_load_state()
    expect(player.locator(".hand")).to_be_visible()
    games.set_hidden(Ruling(mod, long), Message.objects.get(author=bo), is_hidden=True)
    expect(player.locator(".notification")).to_contain_text("Message hidden")
    assert player.evaluate(OFF_SCREEN, [".notification", ".board", ".hand", ".moves"]) == []
    assert player.locator(".lens").bounding_box()["height"] > 180


@pytest.mark.parametrize("size", [PHONE, SIDEWAYS, (1280, 800)])
def test_the_widest_name_and_the_qr_code_stay_within_their_pages(site, visitors, ada, size):
    wide = Player.objects.create_user("W" * 24, PASSWORD)
    done = won_by(wide, ada, is_public=True, is_rated=True).game.get_absolute_url()
    page = visitors.open(site, seat_players(wide, ada).game.get_absolute_url(), ada, size)
    code, card = (page.locator(part).bounding_box() for part in (".qr", "#invite"))
    assert code["x"] + code["width"] <= card["x"] + card["width"] - 16
    mine = visitors.open(site, "/", wide, size)
    for reader, paths in [
        (page, [f"/players/{wide}/", f"/players/{wide}/report/", "/", "/history/", "/leaderboard/", done]),
        (mine, ["/", "/accounts/", f"/players/{wide}/", f"{done}replay/"]),
    ]:
        for path in paths:
            reader.goto(path)
            assert (path, reader.evaluate("document.documentElement.scrollWidth")) == (path, size[0])


def test_a_moderator_copies_a_reset_link(site, visitors, bo, mod):
    page = visitors.open(site, url(bo), mod, PHONE)
    page.get_by_label("Make a one-time").check()
    page.get_by_label("Why").fill("Phoned")
    page.get_by_role("button", name="Do it").tap()
    page.get_by_role("button", name="Copy link").tap()
    expect(page.get_by_role("button", name="Copied!")).to_be_visible()
    page.get_by_label("Why").press("ControlOrMeta+v")
    expect(page.get_by_label("Why")).to_have_value(
        re.compile(r"^http://tablet.test:\d+/accounts/password/reset/key/\S+/$")
    )


def test_a_drawn_tile_can_be_kept_with_one_tap_though_it_is_already_picked(site, visitors, ada, bo):
    table = start_game(ada, bo, hands="6-6 6-1 6-2 | 1-0 2-0 3-0", yard="6-3", rules={"draw": "may_keep"})
    page = visitors.open(site, table.game.get_absolute_url(), bo, PHONE)
    page.get_by_role("button", name="Draw a tile").tap()
    page.get_by_role("button", name="Keep it").tap()
    expect(page.locator(".log li").first).to_have_text("Bo drew, and passed.")


def test_the_form_sums_up_the_rules_as_they_are_chosen(site, visitors, ada):
    page = visitors.open(site, "/games/new/", ada, PHONE)
    expect(page.locator("#summary")).to_contain_text("5 tiles each, 7 rounds")
    page.get_by_role("radio", name="House rules").check()
    page.get_by_label("How many tiles does each take?").fill("20")
    page.get_by_label("Draw one, and wait a turn").check()
    expect(page.locator("#summary")).to_contain_text("two hands can hold only 13")
    page.get_by_label("Hand size to suit the players").check()
    expect(page.locator("#summary")).to_contain_text("Draw one, and wait a turn. With 4 players it takes about")


def test_a_refused_form_gives_its_problem_once(site, visitors, ada):
    page = visitors.open(site, "/games/new/", ada, PHONE)
    page.get_by_label("Seats").select_option("8")
    with page.expect_navigation():
        page.get_by_role("button", name="Make the table").tap()
    page.wait_for_load_state("networkidle")
    expect(page.get_by_text("at most 5 can play")).to_have_count(1)
    page.get_by_label("Seats").select_option("4")
    expect(page.locator("#summary")).to_contain_text("With 4 players")


def test_house_rules_start_from_the_saved_ones_picked_last(site, visitors, ada):
    save_rules(ada, "Nana", Rules(set=9, rounds=10, draw="wait", target=200))
    page = visitors.open(site, "/games/new/", ada, PHONE)
    page.get_by_role("radio", name="Nana").check()
    page.get_by_role("radio", name="House rules").check()
    expect(page.get_by_role("radio", name="Draw one, and wait a turn", exact=True)).to_be_checked()
    expect(page.locator("#summary")).to_contain_text("Double-nine set, 5 tiles each, up to 10 rounds.")


def test_house_rules_start_from_the_preset_picked_last_or_remembered(site, visitors, ada):
    Player.objects.filter(pk=ada.pk).update(table_choices={"preset": "quick"})
    page = visitors.open(site, "/games/new/", ada, PHONE)
    page.get_by_role("radio", name="House rules").check()
    expect(page.get_by_label("How many rounds?")).to_have_value("3")
    page.get_by_role("radio", name="Ten rounds with big hands").check()
    page.get_by_role("radio", name="House rules").check()
    expect(page.get_by_label("Which set do you play with?")).to_have_value("9")
    expect(page.get_by_label("How many rounds?")).to_have_value("")
    expect(page.get_by_label("Hand size to suit the players")).to_be_checked()
    expect(page.get_by_role("radio", name="The opening double takes 6 tiles")).to_be_checked()


def test_the_summary_follows_a_number_as_it_is_typed(site, visitors, ada):
    page = visitors.open(site, "/games/new/", ada, PHONE)
    page.get_by_role("radio", name="House rules").check()
    page.get_by_label("How many tiles does each take?").select_text()
    page.keyboard.type("12")
    expect(page.locator("#summary")).to_contain_text("12 tiles each")
