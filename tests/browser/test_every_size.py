"""The table at each size of screen, for small and large families with long names."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.visitors import DESKTOP, PHONE, SIDEWAYS, TABLET, WIDE_TABLET
from tests.support.family import family, my_turn, seeded, stages
from tests.support.tables import finish_round, seat_players, start_game, step

SIZES = (PHONE, SIDEWAYS, WIDE_TABLET, TABLET, DESKTOP)
TEXT_FAULTS = (Path(__file__).parent / "text_faults.js").read_text().rstrip().removesuffix(";")
BOARD_SHARE = """() => { const { width, height } = document.getElementById("felt").getBoundingClientRect();
    return width * height / (innerWidth * innerHeight); }"""
SPILL = "document.documentElement.scrollHeight - innerHeight"
OUT_OF_REACH = """() => [...document.querySelectorAll(".held")].filter((tile) => {
    const { x, y, width, height } = tile.getBoundingClientRect();
    const found = [0.1, 0.9].map((way) => document.elementFromPoint(x + width / 2, y + height * way));
    return width < 43.9 || found.some((element) => element !== tile);
    }).map((tile) => tile.dataset.pick)"""


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("new Promise(requestAnimationFrame)")  # By when the page has been told.


def faults_of(page, stage, size):
    found = page.evaluate(TEXT_FAULTS)
    if page.evaluate(SPILL) > 0:
        found.append("the page itself scrolls")
    if stage in ("dealt", "playing"):
        found += [f"{tile} is out of reach" for tile in page.evaluate(OUT_OF_REACH)]
        if min(size) > 700 and (share := page.evaluate(BOARD_SHARE)) < 0.55:
            found.append(f"the board has {share:.0%} of the screen")
    for toggle in page.locator("[data-panel]:visible").all() if stage == "playing" else ():
        toggle.press("Enter")
        found += page.evaluate(TEXT_FAULTS) + ["a panel makes the page scroll"] * (page.evaluate(SPILL) > 0)
        page.keyboard.press("Escape")
    return found


@pytest.mark.parametrize("players", [2, 5, 8])
def test_no_text_is_cut_or_overlapped_the_hand_is_in_reach_and_the_board_comes_first(site, still, visitors, players):
    tables, faults = stages(players), {}
    for locale in ("en", "fr"):
        page = visitors.open(site, "/rules/", family(1)[0], locale=locale, reduced_motion="reduce")
        for stage, table in tables.items():
            page.goto(table.game.get_absolute_url())
            page.evaluate("document.fonts.ready")
            for size in SIZES:
                resize(page, size)
                if found := faults_of(page, stage, size):
                    faults[locale, stage, size] = found
    assert faults == {}


@pytest.mark.parametrize(("players", "hand"), [(2, 8), (2, 16), (2, 21), (3, 14), (4, 11), (4, 16), (6, 21), (8, 12)])
def test_a_small_phone_on_its_side_shows_the_whole_hand_and_the_moves(site, still, visitors, players, hand):
    with seeded(1):
        table = my_turn(start_game(*family(players), rules={"set": 15, "hand": hand, "opener": "set_aside"}), 0)
    page = visitors.open(site, table.game.get_absolute_url(), family(1)[0], (740, 360), reduced_motion="reduce")
    page.evaluate("document.fonts.ready")
    assert (page.evaluate(OUT_OF_REACH), page.evaluate(SPILL)) == ([], 0)
    for part in (page.locator(".held").last, page.locator(".moves")):
        expect(part).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_the_invitation_comes_first_and_start_is_still_in_view(site, visitors, ada, bo):
    page = visitors.open(site, seat_players(ada, bo).game.get_absolute_url(), ada, PHONE)
    link, start = page.locator("#invite-link"), page.locator("#start")
    for part in (link, start):
        expect(part).to_be_in_viewport(ratio=1)
    assert link.bounding_box()["y"] < start.bounding_box()["y"]


def test_ten_open_numbers_are_all_in_view_and_no_tiles_name_is_broken(site, still, visitors):
    with seeded(1):
        table = my_turn(start_game(*family(8), rules={"set": 15, "hand": 13}), 0)
    while len({end.number for end in table.position.board.ends}) < 10:
        table = my_turn(step(table), 0)
    page = visitors.open(site, table.game.get_absolute_url(), family(1)[0], locale="fr")
    for size in SIZES:
        resize(page, size)
        assert page.locator(".moves").evaluate("(row) => row.scrollWidth - row.clientWidth") <= 1, size
        assert page.locator(".tile-name").evaluate_all("(all) => all.some((each) => each.getClientRects()[1])") is False
    assert page.locator(".tile-name").count() > 0


def test_the_check_itself_finds_text_that_is_cut_or_overlapped(site, still, visitors, table, ada):
    page = visitors.open(site, table.game.get_absolute_url(), ada)
    names = page.locator(".seat .name")
    names.first.evaluate("(name) => (name.style.cssText = 'width: 1em; overflow: hidden; white-space: nowrap')")
    names.last.evaluate("(name) => (name.style.transform = 'translateY(1em)')")
    assert page.evaluate(TEXT_FAULTS) == ['"Ada" is cut off by name', '"Bo" overlaps "5 tiles"']


@pytest.mark.parametrize(("name", "least"), [("double_nine", 48), ("double_twelve", 38)])
def test_on_a_tablet_the_tiles_of_nine_finished_rounds_in_ten_are_easy_to_read(site, still, visitors, name, least):
    page, lengths = visitors.open(site, "/rules/", None, WIDE_TABLET), []
    with seeded(1):
        for players in (2, 3, 4, 5, 6, 6, 7, 7, 8, 8):
            table = finish_round(start_game(*family(players), preset_name=name))
            page.goto(table.game.get_absolute_url())
            lengths.append(page.evaluate("2 * document.querySelector('.board').getScreenCTM().a"))
    assert sorted(lengths)[1] >= least, lengths
