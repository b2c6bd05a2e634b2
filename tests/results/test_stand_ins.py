"""What a game is worth when a stand-in or the clock played some of it, and where that is said."""

import csv
import io

import pytest

from games.engine.record import replay
from games.management.commands.rebuild_ratings import rebuild
from games.models import Career, Game, Standing
from games.moderation.services import games
from games.moderation.services.rulings import Ruling
from games.replays.records import records
from games.tables.seating import lobby
from tests.support.pages import Page
from tests.support.tables import derived, finish_game, fresh, moves, start_game, when_due

HANDS = ["6-6 6-1 6-2", "1-0 2-0 3-0", "4-1 4-2 4-3"]  # Played out, these finish in this order.


@pytest.fixture
def replacing_the_first(mod):
    def begin(*people, **options):
        hands = " | ".join(HANDS[: len(people)])
        table = start_game(*people, hands=hands, yard="0-0 1-1 2-2 2-1 3-1 3-2", rules={"rounds": 1}, **options)
        games.set_stand_in(Ruling(mod, "Asleep"), table.game, people[0], is_replaced=True)
        return fresh(table)

    return begin


def earned(table):
    return list(table.game.results.order_by("pk").values_list("outcome", "place", "rating_change"))


def test_the_seat_earns_nothing_and_the_others_fare_as_if_it_were_not_there(replacing_the_first, ada, bo, cy):
    table = finish_game(replacing_the_first(ada, bo, cy, is_rated=True))
    assert table.totals[0] == min(table.totals)
    assert earned(table) == [("stood_in", None, None), ("won", 1, 105), ("lost", 2, -105)]
    assert not Career.objects.filter(player=ada).exists()
    assert not Standing.objects.filter(player=ada).exists()
    assert replay(records(Game.objects.all())[table.game.code]).winners == (1,)
    live = derived()
    rebuild()
    assert derived() == live


@pytest.mark.parametrize("is_rated", [True, False])
def test_a_lone_opponent_wins_and_has_nobody_to_be_rated_against(replacing_the_first, ada, bo, is_rated):
    table = finish_game(replacing_the_first(ada, bo, is_rated=is_rated))
    assert earned(table) == [("stood_in", None, None), ("won", 1, None)]


def test_walking_out_on_a_stand_in_still_loses(replacing_the_first, ada, bo):
    table = finish_game(lobby.leave(replacing_the_first(ada, bo, is_rated=True), bo))
    assert earned(table) == [("stood_in", None, None), ("left", 2, -105)]


def test_walking_out_still_rewards_whoever_stayed(replacing_the_first, ada, bo, cy):
    table = finish_game(lobby.leave(replacing_the_first(ada, bo, cy, is_rated=True), bo))
    assert earned(table) == [("stood_in", None, None), ("left", 3, -105), ("won", 1, 105)]


def test_one_lapse_before_a_moderators_stand_in_is_not_leaving(ada, bo, cy, mod):
    table = start_game(ada, bo, cy, hands="6-6 6-1 5-4 | 6-2 6-3 4-1 | 6-4 1-0 2-0", is_rated=True)
    games.set_stand_in(Ruling(mod, "Asleep"), when_due(table).game, bo, is_replaced=True)
    assert earned(finish_game(fresh(table)))[1] == ("stood_in", None, None)


def test_one_lapse_does_not_cost_the_reward_for_staying(ada, bo):
    table = when_due(start_game(ada, bo, hands="6-6 6-1 5-4 | 6-2 6-3 4-1", is_rated=True))
    assert earned(lobby.leave(lobby.leave(table, ada), bo)) == [("left", None, -105), ("unfinished", None, 105)]


def test_the_log_result_history_spreadsheet_and_replay_all_say_so(replacing_the_first, browse, ada, bo):
    table = when_due(moves(replacing_the_first(ada, bo), "draw pass"))
    client, url = browse(ada), table.game.get_absolute_url()
    line = "The computer for Ada played 6-2 on 6-6."
    assert Page(client.get(url)).texts(".log li")[:2] == [line, "Bo drew, and passed."]
    finish_game(table)
    result = Page(client.get(url))
    assert result.text(".headline") == "Bo wins!"
    assert result.texts(".places li")[1].startswith("– A Ada 2 moves by the computer The computer played most of it")
    assert result.texts(".filled-in") == ["2 moves by the computer"]
    assert Page(client.get(f"{url}replay/?move=3")).text(".caption strong") == line
    history = Page(client.get("/history/"))
    assert "Played by a stand-in · 2 moves by the computer" in history.text(".games li")
    assert history.texts(".figures dd")[:2] == ["1 by the computer: 1", "0"]
    (row,) = csv.DictReader(io.StringIO(client.get("/history.csv").text))
    assert (row["Result"], row["Moves by a stand-in"], row["Moves by the clock"]) == ("Played by a stand-in", "2", "0")


def test_one_lapse_of_the_clock_is_told_and_costs_no_win(browse, ada, bo):
    hands = "6-6 5-5 4-4 3-3 2-2 | 6-5 6-4 6-3 6-2 1-0"
    table = when_due(start_game(ada, bo, hands=hands, yard="0-0 1-1", rules={"rounds": 1}, clock_seconds=15))
    mine, theirs = (Page(browse(player).get(table.game.get_absolute_url())) for player in (bo, ada))
    assert theirs.texts(".log li")[0] == "Bo ran out of time. The clock played 6-5 on 6-6."
    assert (mine.text(".late"), theirs.has(".late")) == ("Your time ran out, so the clock moved for you.", False)
    result = finish_game(table).game.results.get(player=bo)
    assert (result.clock_moves, result.stand_in_moves, result.place is not None) == (1, 0, True)


def test_a_draw_of_my_own_is_not_put_down_to_the_clock(browse, ada, bo):
    table = when_due(moves(start_game(ada, bo, hands=" | ".join(HANDS[:2]), yard="6-5", clock_seconds=15), "draw"))
    log = Page(browse().get(table.game.get_absolute_url())).texts(".log li")
    assert log[:2] == ["Bo ran out of time. The clock played 6-5 on 6-6.", "Bo drew a tile."]
