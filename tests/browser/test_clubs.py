"""Game night and an evening, as members see them."""

import re

import pytest
from playwright.sync_api import expect

from games.clubs.services import nights, play
from games.engine import Rules
from games.evenings import services as evenings
from games.models import Game, Player
from games.tables.snapshot import load_table
from tests.browser.visitors import DESKTOP, PHONE, TABLET, expect_status
from tests.support.clubs import club_of, crowd, drawn, tonight
from tests.support.pads import start
from tests.support.tables import finish_game

CONTROLS = "a[href]:visible, button:visible, input:visible, select:visible, summary:visible"
# Counts the notes that a page plays, in a tab that is in the background.
IN_THE_BACKGROUND = """Object.defineProperty(document, "hidden", { value: true });
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (at) { window.hasRung = true; start.call(this, at); };"""


def test_from_a_new_club_to_a_game_that_a_member_starts(site, visitors, ada):
    keeper = visitors.open(site, "/", ada)
    keeper.get_by_role("link", name="Clubs").click()
    keeper.get_by_label("The club’s name").fill("The Coop")
    keeper.get_by_role("button", name="Make the club").click()
    keeper.get_by_label("Their name").fill("Grandma")
    keeper.keyboard.press("Enter")

    grandma = visitors.open(site, keeper.locator("#their-link").input_value(), size=TABLET)
    grandma.get_by_role("button", name="Join the club").tap()
    expect(grandma.locator("#play")).to_be_visible()
    grandma.goto("/")
    keeper.goto("/")
    keeper.get_by_role("link", name="Clubs").click()
    keeper.locator("#play").click()
    expect(grandma.locator("#next")).to_have_text("Join Ada")
    grandma.locator("#next").tap()
    expect(keeper.locator(".sitters")).to_contain_text("Grandma")
    grandma.get_by_role("button", name="Start the game").tap()
    expect_status(keeper, "playing")


@pytest.mark.parametrize(("size", "tiles"), [((320, 568), "large"), (PHONE, "medium")])
def test_the_one_button_is_large_and_in_the_first_screen(site, visitors, ada, bo, gran, size, tiles):
    Player.objects.filter(pk=gran.pk).update(tile_size=tiles)
    club = club_of(ada, bo, gran, **tonight())
    play.play(club, ada), play.play(club, bo)
    page = visitors.open(site, "/", gran, size)
    box = page.locator("#next").bounding_box()
    assert (box["height"] >= 56, box["y"] + box["height"] < size[1]) == (True, True)
    for path in ("/", club.get_absolute_url(), play.play(club, gran).get_absolute_url()):
        page.goto(path)
        assert page.evaluate("document.documentElement.scrollWidth") == size[0], path
        assert (page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") > 19) == (tiles == "large")


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_a_members_waiting_room_has_ten_controls_at_most_even_while_it_asks(site, still, visitors, ada, bo, cy, size):
    club = club_of(ada, bo, cy, call_url="https://meet.example/", **tonight())
    nights.answer(club, cy, nights.coming_up(club)[0].key, is_coming=True)
    page = visitors.open(site, play.play(club, bo).get_absolute_url(), bo, size)
    play.play(club, ada)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#ask-first")).to_contain_text("Cy is still expected")
    assert page.locator(CONTROLS).count() <= 10
    page.get_by_role("button", name="keep a seat for Cy").click()
    expect(page.locator("#seats")).to_contain_text("The computer for Cy")


def test_a_tab_in_the_background_rings_and_says_who_is_waiting(site, visitors, club, ada, bo):
    page = visitors.open(site, "/rules/", bo)
    page.add_init_script(IN_THE_BACKGROUND)
    page.goto("/")
    page.locator("h1").click()
    play.play(club, ada)
    expect(page).to_have_title(re.compile("^● Ada is waiting · "))
    assert page.evaluate("window.hasRung")


def test_two_waiting_rooms_of_a_club_follow_each_other(site, still, visitors, ada, bo, cy):
    club = club_of(ada, bo, cy, rules=Rules(set=6, hand=13))  # It seats two.
    play.play(club, ada)
    first = visitors.open(site, play.play(club, bo).get_absolute_url(), bo, PHONE)
    expect(first.locator("#elsewhere")).to_have_count(0)
    second = visitors.open(site, play.play(club, cy).get_absolute_url(), cy, PHONE)
    expect(first.locator("#elsewhere")).to_have_text("Waiting at another table: Cy.")
    first.click("#start")
    expect(second.locator("#elsewhere")).to_have_text("Playing at another table: Ada and Bo. Watch")


def test_a_reaction_shows_at_its_senders_seat_for_everyone(site, visitors, table, ada, bo):
    pages = [
        visitors.open(site, table.game.get_absolute_url(), each, size) for each, size in ((ada, PHONE), (bo, DESKTOP))
    ]
    expect(pages[0].locator("[data-presence=here]")).to_have_count(2)
    pages[0].locator("#tray").get_by_role("button", name="Ha ha!").tap()
    for page in pages:
        shown, face = (
            page.locator("body > .reaction").bounding_box(),
            page.locator(".seat .avatar").first.bounding_box(),
        )
        assert [abs(shown[way] - face[way]) < 25 for way in "xy"] == [True, True]


def test_each_draw_takes_a_player_to_their_table_and_leaves_the_television_where_it_is(site, still, visitors, ada):
    people = crowd(4)
    club = club_of(ada, *people)
    phone, keeper = visitors.open(site, "/", people[0], PHONE), visitors.open(site, club.get_absolute_url(), ada)
    keeper.get_by_role("link", name="Start game night").click()
    keeper.get_by_role("button", name="Online").click()
    keeper.get_by_label("At most this many").select_option("2")
    expect(phone.locator("#next")).to_have_text("Join game night")
    phone.locator("#next").tap()
    expect(keeper.get_by_label(people[0].name)).to_be_checked()
    keeper.get_by_label("Ada").uncheck()
    for player in people[1:]:
        keeper.get_by_label(player.name).check()
    expect(phone.locator("#here")).to_have_text("Here: Player 00, Player 01, Player 02, Player 03")
    keeper.get_by_role("button", name="Draw the tables").click()
    expect(keeper.locator(".sittings li")).to_have_count(2)
    television = visitors.open(site, f"/evenings/{club.evenings.get().code}/screen/", people[1])
    expect_status(phone, "playing")

    for game in Game.objects.all():
        finish_game(load_table(game.pk))
    expect(television.locator("header")).to_contain_text("Game 1 is over")
    keeper.get_by_role("button", name="Draw the tables").click()
    expect(television.locator("header")).to_contain_text("Game 2 is being played")
    expect(phone).to_have_url(re.compile(Game.objects.get(seats__player=people[0], ended_at=None).code))


def test_a_television_shows_twenty_people_or_a_full_pad_large_and_whole(site, visitors, ada):
    people = crowd(19)
    evening = drawn(club_of(ada, *people, rules=Rules()), ada, [ada, *people], 5, is_real=True)
    pad = start(ada, *(player.name for player in people[:12]))
    for path in (f"/evenings/{evening.code}/screen/", f"/pads/{pad.code}/screen/"):
        page = visitors.open(site, path, size=(1920, 1080))
        page.evaluate("document.fonts.ready")
        assert page.evaluate("[document.documentElement.scrollWidth, document.documentElement.scrollHeight]") == [
            1920,
            1080,
        ]
        assert (
            page.locator(".screen-ranks strong").first.evaluate("(e) => parseFloat(getComputedStyle(e).fontSize)") >= 36
        )
        assert page.locator(CONTROLS).count() == 0


def test_a_tick_that_cannot_be_saved_is_taken_back_with_a_reason(site, visitors, club, ada):
    page = visitors.open(site, evenings.begin(club, ada, is_real=False).get_absolute_url(), ada)
    page.route("**/evenings/*/", lambda route: route.fulfill(body="The Wi-Fi's sign-in page"))
    page.get_by_label("Bo").click()
    expect(page.locator("#refusal")).to_contain_text("No connection")
    expect(page.get_by_label("Bo")).not_to_be_checked()
