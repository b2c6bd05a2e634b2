"""Before the deal: chairs, rules, faces and the invitation's preview."""

import pytest

from games.accounts import deletion
from games.common.refusals import Refusal
from games.engine import preset
from games.models import Player
from games.tables.actions import Action, perform
from games.tables.seating import lobby
from tests.support.pages import Page
from tests.support.tables import BOT, fresh, seat_players, start_game


def press(table, player, name, value=""):
    return perform(table, player, Action(name, str(value), ""))


def order(table):
    assert [seat.index for seat in table.seats] == list(range(len(table.seats)))
    assert table.seats == fresh(table).seats
    return [seat.name for seat in table.seats]


def test_chairs_fill_clockwise(browse, ada, bo, cy):
    page = Page(browse(bo).get(seat_players(ada, bo, cy).game.get_absolute_url()))
    assert page.texts(".chair strong") == ["Ada", "Bo", "Cy"]
    assert page.values(".chair", "class") == [
        *("chair near at1", "chair near at2", "chair near at3"),
        *("chair free far at3", "chair free far at2"),
    ]


def test_the_host_arranges_and_shuffles_the_seats_and_they_play_in_that_order(ada, bo, cy):
    table = seat_players(ada, bo, cy)
    table = press(table, ada, "move_up", table.seats[2].pk)
    assert order(table) == ["Ada", "Cy", "Bo"]
    table = press(table, ada, "move_up", table.seats[0].pk)
    assert order(table) == ["Bo", "Cy", "Ada"]
    seen = {tuple(order(table := press(table, ada, "shuffle"))) for _ in range(30)}
    assert len(seen) > 1
    assert order(lobby.start(table, ada)) == order(table)


@pytest.mark.parametrize(("name", "value"), [("shuffle", ""), ("move_up", 1), ("preset", "quick")])
def test_only_the_host_and_only_before_the_deal(ada, bo, name, value):
    table = seat_players(ada, bo)
    with pytest.raises(Refusal, match="Only the host"):
        press(table, bo, name, value)
    with pytest.raises(Refusal, match="already started"):
        press(lobby.start(table, ada), ada, name, value)


def test_another_game_brings_its_own_seats_but_turns_nobody_out(ada):
    table = press(seat_players(ada), ada, "preset", "double_nine")
    assert (fresh(table).game.capacity, fresh(table).game.rules.set) == (8, 9)
    for _ in range(5):
        table = lobby.add_bot(table, ada)
    with pytest.raises(Refusal, match="leaves 5 seats, and 6 are taken"):
        press(table, ada, "preset", "classic")
    with pytest.raises(Refusal, match="no such game"):
        press(table, ada, "preset", "custom")
    assert lobby.start(table, ada).game.rules == preset("double_nine", 6)


def test_the_form_changes_house_rules_but_not_who_can_see_the_table(browse, ada, bo):
    table = seat_players(ada, bo, BOT)
    url, choices = f"/games/{table.game.code}/rules/", {"preset": "custom", "set": 9, "hand": 7, "clock_seconds": 30}
    browse(bo).post(url, choices)
    assert "leaves 2 seats, and 3 are taken" in browse(ada).post(url, {**choices, "capacity": 2}).text
    assert fresh(table).game.rules == preset("classic")

    assert browse(ada).post(url, {**choices, "is_public": "on"}).url == table.game.get_absolute_url()
    game = fresh(table).game
    assert (game.rules.set, game.rules.hand, game.clock_seconds, game.is_public) == (9, 7, 30, False)
    assert Page(browse(ada).get(url)).values("[name=hand]") == ["7"]


def test_the_new_table_form_remembers_my_last_choices_and_nobody_elses(browse, ada, bo):
    browse(ada).post("/games/new/", {"preset": "custom", "set": 12, "hand": 8, "capacity": 6, "is_public": "on"})
    browse(ada).post("/", {"quick": ""})
    mine = Page(browse(ada).get("/games/new/"))
    assert mine.values("[type=checkbox][checked]", "name") == ["is_public"]
    assert [*mine.values("[name=preset][checked]"), *mine.values("[name=hand]")] == ["custom", "8"]
    assert mine.values(":is([name=set], [name=capacity], [name=clock_seconds]) [selected]") == ["12", "6", ""]
    classic = ["classic", "one", "highest_held", "down", "4", "draw_out"]
    assert Page(browse(bo).get("/games/new/")).values("[checked]") == classic
    assert browse(ada).get("/accounts/data.json").json()["table_choices"]["hand"] == 8


def test_a_new_face_shows_at_once_to_the_others_and_goes_with_the_account(site, ada, bo):
    table = start_game(ada, bo)
    mine, theirs = site.sit(table, ada), site.sit(table, bo)
    mine.send("setting", "face=owl")
    assert "owl" in theirs.until(lambda page: page.has(".seat img")).values(".seat img", "src")[0]
    mine.send("setting", "face=../secret")
    assert mine.refusal() == "There is no such setting."

    Player.objects.filter(pk=ada.pk).update(table_choices={"preset": "quick"})
    deletion.delete_account(Player.objects.get(pk=ada.pk))
    assert Player.objects.values_list("face", "table_choices").get(pk=ada.pk) == ("", {})


def test_an_invitation_previews_with_its_host_and_a_picture_and_nobody_else(browse, ada, bo):
    url = seat_players(ada, bo).game.get_absolute_url()
    page = Page(browse().get(url))
    title, description, image = page.values("meta[property^='og:']", "content")
    assert title == "Ada invites you to Chicken Foot"
    assert image.startswith("http://testserver/static/common/icons/invitation.")
    assert "Bo" not in title + description


def test_a_rated_games_rules_are_fixed_once_a_second_person_has_a_seat(browse, ada, bo):
    table = lobby.join(press(seat_players(ada, is_rated=True), ada, "preset", "quick"), bo)
    with pytest.raises(Refusal, match="cannot change"):
        press(table, ada, "preset", "classic")
    assert not Page(browse(ada).get(table.game.get_absolute_url())).has("[name=preset]")
