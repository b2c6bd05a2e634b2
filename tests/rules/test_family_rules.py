"""The later house rules, at a real table."""

import csv
import re

import pytest

from games.accounts import deletion
from games.accounts.download import everything_about
from games.engine.record import replay
from games.engine.rules import CHOICES, NAMES, Rules, SuitedRules
from games.models import Game, Round, Status
from games.replays.records import records
from games.rules.book import BOOK
from games.rules.services import save_rules
from games.tables.play import pacing
from games.tables.seating import joining, lobby
from games.tables.sitters import change_settings
from games.tables.snapshot import load_table
from tests.support.clubs import club_of, dealt
from tests.support.pads import fill, start
from tests.support.pages import Page
from tests.support.stored import where_stored
from tests.support.tables import BOT, finish_game, fresh, moves, start_game, when_due

NO_SIX = "6-6 6-1 6-2 | 1-0 2-0 3-0"
OURS = {"set": 15, "opener": "set_aside", "order": "up", "draw": "may_keep", "blanks": "double_100", "target": 100}


def page(browse, table, player):
    return Page(browse(player).get(table.game.get_absolute_url()))


def test_every_rule_and_every_value_is_worded():
    assert set(BOOK) == set(NAMES)
    assert {name: set(BOOK[name].answers) for name in CHOICES} == {name: set(CHOICES[name]) for name in CHOICES}


@pytest.mark.parametrize("draw", ["may_keep", "wait"])
@pytest.mark.parametrize("is_helped", [False, True])
def test_no_pause_and_no_word_tells_the_others_whether_a_drawn_tile_fitted(
    browse, ada, bo, draw, is_helped, monkeypatch
):
    monkeypatch.setattr(Round, "fingerprint", "held fixed")
    change_settings(bo, auto_draw=is_helped, auto_play=is_helped)

    def seen(yard):
        drawn = moves(start_game(ada, bo, hands=NO_SIX, yard=yard, rules={"draw": draw}), "draw")
        pause, before = drawn.game.due_at and drawn.game.due_at - drawn.game.turn_began_at, page(browse, drawn, ada)
        passed = when_due(drawn) if pause else moves(drawn, "pass")
        return pause, before.text("#table"), page(browse, passed, ada).text("#table"), passed.movers

    fitted, did_not = seen("6-3"), seen("4-0")
    assert fitted == did_not
    assert (fitted[0] is None) == (draw == "may_keep"), "a real choice is never made by the server"


def test_a_drawn_tile_that_may_be_kept_offers_both_moves(browse, ada, bo):
    table = moves(start_game(ada, bo, hands=NO_SIX, yard="6-3", rules={"draw": "may_keep"}), "draw")
    assert page(browse, table, bo).moves == ["6-3@6-6", "pass"]


def test_drawing_until_one_fits_is_one_tap_and_one_line_of_the_log(browse, ada, bo):
    table = moves(start_game(ada, bo, hands=NO_SIX, yard="4-0 5-0 2-1 6-3", rules={"draw": "until_fits"}), "draw")
    while pacing.forced_move(table):
        table = when_due(table)
    assert page(browse, table, bo).moves == ["6-3@6-6"]
    assert page(browse, moves(table, "6-3@6-6"), ada).texts(".log li")[0] == "Bo drew 4 tiles. Bo played 6-3 on 6-6."


def test_a_game_under_all_of_them_ends_at_its_target_and_is_whole_in_history(browse, ada, bo):
    table = finish_game(start_game(ada, BOT, rules={**OURS, "hand": 21, "target": 25}))
    finish_game(start_game(ada, bo, rules={"rounds": 1}))
    assert (len(table.scores) < 16, next(iter(table.scores))) == (True, 0)
    assert "reached 25" in page(browse, table, ada).text("#target")
    assert replay(records(Game.objects.all())[table.game.code]).is_over
    client, key = browse(ada), table.game.rules.key
    assert "set out" in Page(client.get(f"{table.game.get_absolute_url()}replay/")).text()
    assert "Count up" in Page(client.get("/history/")).text(f"option[value='{key}']")
    (row,) = csv.DictReader(client.get(f"/history.csv?rules={key}").text.splitlines())
    assert (row["Double 0"], row["Double 15"], "costs 100" in row["House rules"]) == (str(table.scores[0][0]), "", True)


def test_a_hand_to_suit_is_settled_at_each_deal_and_the_number_is_stored(ada, bo, cy):
    suited = SuitedRules.like(Rules(rounds=1))
    table = lobby.start(lobby.join(lobby.open_table(ada, house_rules=suited), bo), ada)
    assert (fresh(table).game.rule_values["hand"], len(table.position.hands[0]) >= 10) == (11, True)
    again = load_table(joining.accept_rematch(finish_game(table), ada).game.rematch_id)
    assert again.game.house_rules == suited
    assert club_of(cy, rules=suited).rules_for(3).hand == 7


def test_rules_are_saved_under_a_name_and_used_again_for_a_table_or_a_club(browse, ada, bo):
    client = browse(ada)
    client.post("/games/new/", {"preset": "custom", **OURS, "suits_hand": "on", "hand": 99, "save_as": "Nana’s way"})
    (value,) = [each for each in Page(client.get("/games/new/")).values("[name=preset]") if each.startswith("saved")]
    client.post("/games/new/", {"preset": value, "set": 6})
    client.post("/clubs/new/", {"preset": value, "name": "Ours"})
    expected = SuitedRules.like(Rules.from_dict(OURS))
    assert [each.house_rules for each in (*Game.objects.all(), ada.memberships.get().club)] == [expected] * 3
    assert browse(bo).post("/games/new/", {"preset": value}).status_code == 200, "they are not Bo’s"
    assert everything_about(ada)["saved_rules"][0]["name"] == "Nana’s way"
    client.post("/accounts/", {"forget_rules": ada.saved_rules.get().pk})
    assert not ada.saved_rules.exists()


def test_the_same_name_replaces_saved_rules_and_deletion_erases_them(ada):
    for name, rules in [("Zanzibar", Rules(rounds=2)), ("ZANZIBAR", Rules(rounds=4))]:
        save_rules(ada, name, rules)
    assert ada.saved_rules.get().rules.rounds == 4
    deletion.delete_account(ada)
    assert where_stored("ZANZIBAR") == set()


def test_the_form_asks_before_it_replaces_saved_rules_and_then_opens_on_them(browse, ada):
    saved, client = save_rules(ada, "Nana", Rules(rounds=2)), browse(ada)
    form = {"preset": "custom", "rounds": 4, "save_as": "nana"}
    assert "You have other rules by that name" in client.post("/games/new/", form).text
    assert (ada.saved_rules.get().rules.rounds, Game.objects.count()) == (2, 0)
    client.post("/games/new/", {**form, "replace_saved": "on"})
    assert ada.saved_rules.get().rules.rounds == 4
    assert Page(client.get("/games/new/")).values("[name=preset][checked]") == [f"saved-{saved.pk}"]
    saved.delete()
    assert Page(client.get("/games/new/")).values("[name=preset][checked]") == ["custom"]


def test_a_table_says_that_its_hands_may_shrink_and_what_it_is_played_to(browse, ada, bo):
    table = lobby.open_table(ada, house_rules=SuitedRules.like(Rules(target=50)))
    assert "Smaller hands if more people join" in browse(ada).get(table.game.get_absolute_url()).text
    lobby.start(lobby.join(table, bo), ada)
    assert "Round 1 · to 50" in browse(ada).get(table.game.get_absolute_url()).text


def test_the_summary_has_the_rules_a_playing_time_and_what_cannot_be(browse, ada):
    def summary(**form):
        return browse(ada).get("/rules/summary.json", form).json()

    def minutes(**form):
        return int(re.search(r"about (\d+)", summary(**form)["sentences"][-1])[1])

    assert summary(preset="custom", draw="wait", suits_hand="on", capacity=3)["sentences"][:-1] == [
        "Double-six set, 7 tiles each, 7 rounds.",
        "Hand size to suit the players.",
        "Draw one, and wait a turn.",
    ]
    assert minutes(preset="custom", target=25) < minutes(preset="classic") < minutes(preset="double_nine")
    assert summary(preset="custom", set=15, hand=21)["sentences"][-1].endswith(" hours.")
    assert "up to 7 rounds" in summary(preset="custom", target=25)["sentences"][0]
    assert summary(preset="custom", target=10)["problems"][0].endswith("a total? Choose a number from 25 to 1000.")
    assert "at most 2 can play" in summary(preset="custom", hand=9, opener="set_aside", capacity=3)["problems"][0]


def test_a_clubs_table_is_under_its_later_rules(ada, bo):
    table = dealt(club_of(ada, bo, rules=Rules(hand=3, rounds=1, draw="wait")), ada, bo)
    assert (table.game.status, table.game.rules.draw) == (Status.PLAYING, "wait")


def test_a_pad_counts_up_and_ends_at_its_target(ada):
    scores = fill(start(ada, "Ann", "Di", rounds=7, order="up", target=50), [0, 30], [4, 20])
    assert (scores.by_double(scores.seats[1]), bool(scores.pad.ended_at), scores.pad.ended_early) == (
        {0: 30, 1: 20},
        True,
        False,
    )
