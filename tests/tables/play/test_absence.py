"""Stand-ins, the clock, pausing and leaving, on a clock that the tests move."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.common.outages import this_worker
from games.common.refusals import Refusal
from games.hosting import housekeeping
from games.models import Career, Game, Move, Result, Status
from games.moderation.queries import stuck
from games.tables.permissions import MAX_OPEN_TABLES
from games.tables.play import absence, breaks, turns
from games.tables.presence import record_presence
from games.tables.seating import lobby
from games.tables.sitters import change_settings
from tests.support.pages import Page
from tests.support.tables import (
    BOT,
    finish_game,
    finish_round,
    fresh,
    moves,
    on_one_device,
    seat_players,
    start_game,
    step,
    when_due,
)

HANDS = "6-6 6-1 6-3 5-1 3-1 | 6-2 6-5 2-0 5-0 4-0"


@pytest.fixture(autouse=True)
def clock(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return time_machine


@pytest.fixture
def clocked(ada, bo):
    return start_game(ada, bo, hands=HANDS, clock_seconds=30)


def outcomes():
    return list(Result.objects.order_by("player").values_list("outcome", "place"))


def rating_signs():
    return [
        change and change // abs(change)
        for change in Result.objects.order_by("player").values_list("rating_change", flat=True)
    ]


@pytest.mark.parametrize(
    ("options", "seconds"),
    [({}, 0), ({"is_public": True}, 45), ({"is_rated": True}, 45), ({"is_public": True, "clock_seconds": 15}, 15)],
)
def test_a_private_table_has_no_clock_and_others_have_45_seconds(ada, options, seconds):
    assert seat_players(ada, **options).game.clock_seconds == seconds


def test_with_no_clock_nothing_happens_by_itself(table, clock):
    clock.shift(timedelta(days=7))
    assert (table.game.due_at, turns.do_due(table).game.version) == (None, table.game.version)


def test_after_an_idle_minute_another_player_may_hand_the_seat_over(table, ada, bo, cy, clock):
    clock.shift(59)
    with pytest.raises(Refusal, match="a minute"):
        absence.hand_over(table, ada, 1)
    clock.shift(1)
    with pytest.raises(Refusal, match="do not have a seat"):
        absence.hand_over(table, cy, 1)
    when_due(absence.hand_over(table, ada, 1))
    assert Move.objects.values_list("text", "by").get() == ("6-3@6-6", "stand_in")


def test_someone_away_for_a_minute_need_not_be_waited_for_again(table, ada, bo, clock):
    record_presence(table.game.pk, ada.pk, is_here=False)
    clock.shift(60)
    assert absence.hand_over(moves(table, "6-2@6-6"), bo, 0).seats[0].stand_in


def test_an_outage_is_not_idleness(table, ada, clock):
    clock.shift(600)
    this_worker.awake_since = timezone.now()
    with pytest.raises(Refusal, match="a minute"):
        absence.hand_over(table, ada, 1)


def test_the_owner_takes_the_seat_back_before_the_stand_in_moves(table, ada, bo, clock):
    clock.shift(60)
    table = absence.take_back(absence.hand_over(table, ada, 1), bo)
    assert (table.game.due_at, fresh(table).seats[1].stand_in) == (None, "")


def test_a_move_sent_just_as_the_seat_was_handed_over_still_counts(table, ada, bo, clock):
    clock.shift(60)
    absence.hand_over(table, ada, 1)
    assert turns.make_move(table, bo, "6-2@6-6", table.game.version).seats[1].stand_in == ""


def test_nobody_waits_between_rounds_for_a_stand_in(table, ada, clock):
    clock.shift(60)
    assert turns.ready(finish_round(absence.hand_over(table, ada, 1)), ada, 1).round.number == 2


def test_on_timeout_the_server_moves_and_after_two_in_a_row_a_stand_in_takes_over(clocked):
    assert clocked.game.due_at == timezone.now() + timedelta(seconds=30)
    table = when_due(clocked)
    assert table.seats[1].stand_in == ""
    table = when_due(moves(table, "6-1@6-6"))
    assert list(Move.objects.values_list("by", flat=True)) == ["timeout", "player", "timeout"]
    assert fresh(table).seats[1].stand_in == "clock"


def test_a_move_of_ones_own_starts_the_count_again(clocked):
    table = moves(when_due(clocked), "6-1@6-6 6-2@6-6")
    assert fresh(table).seats[1].timeouts == 0


def test_a_draw_and_its_play_are_one_timeout(ada, bo):
    table = when_due(start_game(ada, bo, hands="6-6 6-1 6-2 | 1-0 2-0 3-0", yard="6-5", clock_seconds=15))
    assert [move.text for move in Move.objects.all()] == ["draw", "6-5@6-6"]
    assert (table.seats[1].timeouts, table.to_move.player, fresh(table).game.version) == (1, ada, table.game.version)


def test_a_clock_found_long_overdue_starts_again_in_full(clocked, clock):
    clock.shift(36)
    assert turns.do_due(clocked).game.due_at == timezone.now() + timedelta(seconds=30)
    assert not Move.objects.exists()


def test_so_does_one_that_ran_through_a_short_outage_and_the_waiting_move_is_still_good(clocked, bo, clock):
    clock.shift(28)
    this_worker.awake_since = timezone.now()
    table = absence.restart_clock_after_outage(clocked)
    assert table.game.due_at == timezone.now() + timedelta(seconds=30)
    assert turns.make_move(table, bo, "6-2@6-6", clocked.game.version).to_move.index == 0


def test_a_paused_game_resumes_next_week_exactly_where_it_was(clocked, ada, bo, clock):
    table = breaks.pause(clocked, ada)
    with pytest.raises(Refusal, match="paused"):
        turns.make_move(table, bo, "6-2@6-6", table.game.version)
    clock.shift(timedelta(days=7))
    housekeeping.tidy()
    table = breaks.resume(turns.do_due(fresh(table)), bo)
    assert (table.game.status, table.position) == (Status.PLAYING, clocked.position)
    assert table.game.due_at == timezone.now() + timedelta(seconds=30)


def test_a_pause_between_rounds_resumes_between_rounds(table, ada):
    table = breaks.pause(turns.ready(finish_round(table), ada, 1), ada)
    assert table.game.due_at is None
    assert when_due(breaks.resume(table, ada)).round.number == 2


def test_a_rated_game_cannot_be_paused(ada, bo):
    with pytest.raises(Refusal, match="rated"):
        breaks.pause(start_game(ada, bo, is_rated=True), ada)


def test_a_leaver_ranks_last_even_with_the_best_score(ada, bo):
    table = start_game(ada, bo, hands="6-6 6-1 6-2 | 1-0 2-0 3-0", yard="4-0 5-0", rules={"rounds": 1}, is_rated=True)
    table = lobby.leave(table, ada)
    with pytest.raises(Refusal, match="have left"):
        absence.take_back(table, ada)
    assert finish_game(table).totals == [0, 15]
    assert (outcomes(), rating_signs()) == ([("left", 2), ("won", 1)], [-1, 1])


@pytest.mark.parametrize(("is_rated", "is_left"), [(True, True), (False, False)])
def test_being_absent_for_most_of_a_rated_game_is_leaving(ada, bo, is_rated, is_left):
    table = start_game(ada, bo, rules={"rounds": 2}, is_rated=is_rated, clock_seconds=15)
    while not table.game.ended_at:
        table = when_due(table) if table.to_move == table.seats[1] else step(table)
    assert [seat.has_left for seat in fresh(table).seats] == [False, is_left]


def test_when_no_person_is_left_the_game_ends(ada):
    table = lobby.leave(start_game(ada, BOT), ada)
    assert (fresh(table).game.status, table.game.due_at, outcomes()) == (Status.ABORTED, None, [("left", None)])
    assert Career.objects.values_list("games", "wins").get() == (1, 0)


def test_the_first_to_walk_out_loses_rating_even_if_nobody_finishes(ada, bo):
    lobby.leave(lobby.leave(start_game(ada, bo, is_rated=True), bo), ada)
    assert (outcomes(), rating_signs()) == ([("unfinished", None), ("left", None)], [1, -1])


def test_games_against_bots_and_empty_waiting_rooms_lapse_after_30_days(ada, bo, cy, clock):
    lapsing = [seat_players(cy), start_game(ada, BOT), seat_players(bo, cy, is_public=True)]
    clock.shift(timedelta(days=29))
    recent = seat_players(ada)
    clock.shift(timedelta(days=1, seconds=1))
    housekeeping.tidy()
    assert [fresh(table).game.closing for table in (*lapsing, recent)] == ["abandoned"] * 3 + [""]
    assert outcomes() == [("unfinished", None)]
    assert not Career.objects.exists()


def test_games_between_people_wait_for_years(ada, bo, gran, clock):
    paused = breaks.pause(start_game(ada, bo, hands=HANDS), ada)
    others = [start_game(ada, bo, is_rated=True), on_one_device(ada, gran), seat_players(ada, bo)]
    clock.shift(timedelta(days=800))
    assert not housekeeping.tidy()
    assert [fresh(table).game.status for table in others] == [table.game.status for table in others]
    assert not stuck(Game.objects.all()).exists()
    assert moves(breaks.resume(fresh(paused), bo), "6-2@6-6").position.board.plays


def test_a_seat_that_nobody_came_to_does_not_keep_a_game_against_bots(ada, clock):
    table = lobby.start(lobby.keep_seat(seat_players(ada), ada, "Di"), ada)
    clock.shift(timedelta(days=31))
    housekeeping.tidy()
    assert fresh(table).game.status == Status.ABORTED


def test_a_paused_game_says_how_long_it_will_keep(browse, ada, bo):
    paused = [breaks.pause(start_game(ada, other), ada).game.get_absolute_url() for other in (bo, BOT)]
    assert [Page(browse(ada).get(each)).text(".next p").partition("keep ")[2] for each in paused] == [
        "until you come back.",
        "for 30 days.",
    ]


@pytest.mark.parametrize("is_paused", [True, False])
def test_games_between_people_that_are_put_by_leave_room_for_more(ada, bo, clock, is_paused):
    tables = [start_game(ada, bo) for _ in range(MAX_OPEN_TABLES)]
    with pytest.raises(Refusal, match="already at 10 tables"):
        seat_players(ada)
    if is_paused:
        for table in tables:
            breaks.pause(table, ada)
    else:
        clock.shift(timedelta(days=1))
    for _ in range(MAX_OPEN_TABLES):
        breaks.pause(start_game(ada, BOT), ada)
    with pytest.raises(Refusal, match="already at 10 tables"):
        seat_players(ada)


def test_one_account_has_only_so_many_open_tables(ada, bo):
    tables = [seat_players(ada) for _ in range(MAX_OPEN_TABLES)]
    for one_more in (lambda: lobby.quick_game(ada), lambda: lobby.join(seat_players(bo), ada)):
        with pytest.raises(Refusal, match="already at 10 tables"):
            one_more()
    lobby.leave(tables[0], ada)
    assert lobby.quick_game(ada).game.status == Status.PLAYING


def test_a_leaver_still_loses_if_the_other_player_then_drifts_off(ada, bo, clock):
    table = lobby.leave(start_game(ada, bo, hands=HANDS, is_rated=True), ada)
    while table.game.due_at:
        table = when_due(table)
    assert (table.game.status, len(table.scores)) == (Status.FINISHED, 7), "each round was dealt with nobody to ask"
    assert (outcomes(), rating_signs()) == ([("left", 2), ("stood_in", None)], [-1, None])


def test_walking_away_from_a_rated_game_loses_it_whenever_the_other_plays_on(ada, bo, clock):
    table = moves(start_game(ada, bo, is_rated=True, hands=HANDS, rules={"rounds": 3}), "6-2@6-6")
    clock.shift(timedelta(days=31))
    housekeeping.tidy()
    table = fresh(table)
    while not table.game.ended_at:
        table = when_due(table) if table.to_move == table.seats[1] else step(table)
    assert rating_signs() == [1, -1]


def test_changing_a_setting_does_not_put_off_a_lapse(ada, clock):
    table = start_game(ada, BOT)
    clock.shift(timedelta(days=29))
    change_settings(ada, auto_draw=True)
    clock.shift(timedelta(days=2))
    housekeeping.tidy()
    assert fresh(table).game.closing == "abandoned"


def test_leaving_a_waiting_room_just_as_the_game_starts_forfeits_nothing(browse, table, bo):
    browse(bo).post(table.game.get_absolute_url(), {"leave": "waiting"})
    assert fresh(table).left == set()


def test_a_rated_game_does_not_start_without_someone_who_went_away(ada, bo, clock):
    table = seat_players(ada, bo, is_rated=True)
    record_presence(table.game.pk, bo.pk, is_here=False)
    clock.shift(61)
    with pytest.raises(Refusal, match="Bo is away"):
        lobby.start(table, ada)
    record_presence(table.game.pk, bo.pk, is_here=True)
    assert lobby.start(table, ada).game.status == Status.PLAYING


def test_a_clock_that_ran_while_the_database_was_down_is_not_enforced(clocked, clock):
    clock.shift(30)
    this_worker.awake_since = timezone.now() - timedelta(seconds=3)
    assert turns.do_due(clocked).game.due_at == timezone.now() + timedelta(seconds=30)
