from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.common.refusals import Refusal
from games.models import Career, Player, Result, Rivalry, Standing, Tally
from games.tables.seating import lobby
from tests.engine.test_round import SIDES_FILLED
from tests.support.tables import BOT, derived, finish_game, moves, seat_players, start_game, won_by


def changes(player):
    return list(player.results.order_by("pk").values_list("rating_change", flat=True))


def test_a_result_holds_the_players_own_figures(ada, bo):
    table = start_game(ada, bo, hands="6-6 6-1 6-3 1-1 | 6-2 6-4 2-0 0-0", rules={"rounds": 1})
    moves(table, f"{SIDES_FILLED} 2-0@6-2 1-1@6-1")
    figures = Result.objects.order_by("player").values_list("outcome", "place", "total", "times_out", "feet")
    assert list(figures) == [("won", 1, 0, 1, 1), ("won", 1, 0, 0, 0)], "0-0 scores nothing, but is not going out"
    assert Result.objects.first().points == [None] * 6 + [0]


def test_streaks_and_head_to_head(ada, bo, cy):
    for order in ((ada, bo), (ada, cy, bo), (bo, ada), (ada, bo)):
        won_by(*order)
    assert Career.objects.values_list("games", "wins", "streak", "best_streak").get(player=ada) == (4, 3, 1, 2)
    assert Rivalry.objects.values_list("games", "wins", "losses").get(player=bo, other=ada) == (4, 1, 3)


def test_points_are_added_up_only_under_like_rules_and_sizes(ada, bo, cy):
    won_by(ada, bo), won_by(ada, bo), won_by(ada, bo, cy), won_by(ada, bo, rules={"rounds": 1, "blanks": "each_25"})
    tallies = Tally.objects.filter(player=bo).order_by("pk")
    assert [(tally.size, tally.rules.blanks, tally.games) for tally in tallies] == [
        (2, "pips", 2),
        (3, "pips", 1),
        (2, "each_25", 1),
    ]
    assert (tallies[0].points_a_round, tallies[0].best) == (8, 8)


def test_a_rating_follows_the_finishing_place_in_rated_games_only(ada, bo, cy):
    won_by(ada, bo, cy)
    won_by(ada, bo, cy, is_rated=True)
    (unrated, first), (_, second), (_, third) = map(changes, (ada, bo, cy))
    assert unrated is None
    assert first > second > third
    assert first > 0 > third


def test_a_rated_table_takes_no_bots(ada):
    with pytest.raises(Refusal, match="people only"):
        lobby.add_bot(seat_players(ada, is_rated=True), ada)


def test_only_the_first_three_games_a_day_among_the_same_people_count(ada, bo, cy, time_machine):
    time_machine.move_to(datetime(2030, 5, 1, 22, tzinfo=UTC))
    for order in ((ada, bo), (bo, ada), (ada, bo, cy), (ada, bo), (bo, ada)):
        won_by(*order, is_rated=True)
    time_machine.shift(timedelta(hours=3))
    won_by(ada, bo, is_rated=True)
    assert [change is not None for change in changes(ada)] == [True, True, True, True, False, True]


def test_a_rebuild_gives_what_updating_game_by_game_gave(db, time_machine):
    random = Random(7)
    players = [Player.objects.create_user(f"Player {number}") for number in range(4)]
    time_machine.move_to(timezone.now())
    for _ in range(40):
        won_by(*random.sample(players[: random.choice((2, 4))], 2), is_rated=random.random() < 0.8)
        time_machine.shift(timedelta(hours=random.choice((0, 0, 0, 0, 70))))
    finish_game(start_game(*players[:2], BOT))
    finish_game(start_game(*players[:3], is_rated=True))
    assert Result.objects.filter(rated_place__isnull=False, rating=None).exists(), "some were past the daily limit"

    live = derived()
    Result.objects.update(mu=None, sigma=None, rated_games=None, rating=None, rating_change=None)
    Standing.objects.all().delete()
    Career.objects.update(wins=99)
    call_command("rebuild_ratings")
    assert derived() == live
