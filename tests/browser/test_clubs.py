"""Game night and an evening, as members see them."""

import re

from playwright.sync_api import expect

from games.models import Game
from games.tables.snapshot import load_table
from tests.browser.visitors import PHONE, TABLET, expect_status
from tests.support.clubs import club_of, crowd
from tests.support.tables import finish_game


def test_from_a_new_club_to_a_game_night_in_one_tap_each(site, visitors, ada):
    keeper = visitors.open(site, "/", ada)
    keeper.get_by_role("link", name="Start a club").click()
    keeper.get_by_label("The club’s name").fill("The Coop")
    keeper.get_by_role("button", name="Make the club").click()
    grandma = visitors.open(site, keeper.locator("#invite-link").input_value(), size=TABLET)
    grandma.get_by_label("Your name").fill("Grandma")
    grandma.keyboard.press("Enter")
    expect(grandma.locator("#gathering")).to_be_visible()
    grandma.goto("/")

    keeper.get_by_role("button", name="Play").click()
    expect(grandma.locator("#panels")).to_contain_text("Ada is waiting at the table.")
    grandma.locator("#panels [name=play]").tap()
    expect(keeper.locator(".sitters")).to_contain_text("Grandma")
    keeper.get_by_role("button", name="Start the game").click()
    expect_status(grandma, "playing")


def test_each_draw_takes_a_player_to_their_table_and_leaves_the_projector_where_it_is(site, still, visitors, ada):
    people = crowd(4)
    club = club_of(ada, *people)
    phone, keeper = visitors.open(site, "/", people[0], PHONE), visitors.open(site, club.get_absolute_url(), ada)
    keeper.get_by_role("link", name="Several tables").click()
    for player in people:
        keeper.get_by_label(player.name).check()
    keeper.get_by_label("At most this many").select_option("2")
    keeper.get_by_role("button", name="Draw the tables").click()
    expect(keeper.locator("#tables")).to_contain_text("Game 1 is being played")
    projector = visitors.open(site, f"{club.evenings.get().get_absolute_url()}?projector", people[1])
    expect_status(phone, "playing")
    phone.goto("/")
    expect(phone.locator("#panels")).to_contain_text("An evening is under way")
    phone.locator("#panels [name=play]").tap()
    expect_status(phone, "playing")

    for game in Game.objects.all():
        finish_game(load_table(game.pk))
    expect(projector.locator("#tables")).to_contain_text("in the draw")
    keeper.get_by_role("button", name="Draw the tables").click()
    expect(projector.locator("#tables")).to_contain_text("Game 2 is being played")
    expect(phone).to_have_url(re.compile(Game.objects.get(seats__player=people[0], ended_at=None).code))
