from datetime import timedelta

import pytest
from django.utils import timezone

from games.common.refusals import Refusal
from games.live import broadcasts
from games.models import Move, Round, Score, Seat, Status
from games.tables.changes import Stale
from games.tables.play import turns
from tests.engine.test_round import DEAD_FOOT
from tests.support.tables import BOT, finish_round, fresh, moves, start_game, step, when_due


def test_a_move_is_stored_under_the_version_that_it_made(table):
    after = moves(table, "3-6@6-6")
    assert list(Move.objects.values_list("version", "seat", "text")) == [(table.game.version + 1, 1, "6-3@6-6")]
    assert (fresh(table).position, fresh(table).game.turn) == (after.position, 0)


@pytest.mark.parametrize(
    ("who", "move", "behind", "why"),
    [
        ("bo", "4-1@6-6", 0, "equal numbers"),
        ("bo", "6-1@6-6", 0, "not in your hand"),
        ("bo", "draw", 0, "must play"),
        ("bo", "cluck", 0, "not a move"),
        ("bo", "6-2@6-6", 1, "moved on"),
        ("bo", "6-2@6-6", -1, "moved on"),
        ("ada", "6-1@6-6", 0, "not your turn"),
        ("cy", "6-2@6-6", 0, "do not have a seat"),
    ],
)
def test_a_refused_move_gets_its_reason_and_changes_nothing(request, table, who, move, behind, why):
    with pytest.raises(Refusal, match=why):
        turns.make_move(table, request.getfixturevalue(who), move, table.game.version - behind)
    assert (fresh(table).game.version, fresh(table).position) == (table.game.version, table.position)
    assert not Move.objects.exists()


def test_a_double_submit_moves_once(table, bo):
    turns.make_move(table, bo, "6-2@6-6", table.game.version)
    with pytest.raises(Stale):
        turns.make_move(table, bo, "6-2@6-6", table.game.version)
    assert Move.objects.count() == 1


def test_a_player_who_is_ahead_of_this_worker_is_not_refused(table, ada):
    newer = moves(table, "6-2@6-6")
    assert len(turns.make_move(table, ada, "6-1@6-6", newer.game.version).position.board.plays) == 2


def test_a_failed_broadcast_does_not_fail_the_move(table, monkeypatch, django_capture_on_commit_callbacks, caplog):
    monkeypatch.setattr(broadcasts, "get_channel_layer", lambda: 1 / 0)
    with django_capture_on_commit_callbacks(execute=True):
        moves(table, "6-2@6-6")
    assert Move.objects.count() == 1
    assert "was not sent" in caplog.text


def test_the_server_waits_for_a_draw_but_passes_by_itself(ada, bo):
    table = start_game(ada, bo, hands="6-6 6-1 6-2 | 1-0 2-0 3-0", yard="4-0")
    assert table.game.due_at is None
    table = moves(table, "draw")
    assert turns.do_due(table).game.version == table.game.version, "not before a beat has passed"
    assert when_due(table).to_move.player == ada
    assert Move.objects.values_list("text", "by").last() == ("pass", "server")


def test_the_server_runs_off_the_draws_when_nothing_can_fit(ada, bo):
    table = moves(start_game(ada, bo, hands=DEAD_FOOT["hands"]), DEAD_FOOT["moves"])
    while table.game.due_at:
        table = when_due(table)
    assert (table.game.status, table.position.yard) == (Status.BETWEEN, ())


@pytest.mark.parametrize(("pace", "seconds"), [(1, 1.5), (2, 3), (0, 0)])
def test_a_bot_waits_as_long_as_the_pace_says(ada, settings, time_machine, pace, seconds):
    settings.PACE = pace
    time_machine.move_to(timezone.now(), tick=False)
    table = moves(when_due(start_game(ada, BOT, hands="6-6 6-1 1-0 | 6-2 6-5 3-0")), "6-1@6-6")
    assert table.game.due_at - timezone.now() == timedelta(seconds=seconds)
    assert Move.objects.values_list("text", "by").first() == ("6-5@6-6", "bot")


def test_the_next_round_is_dealt_when_all_are_ready_whatever_version_they_saw(ada, bo):
    between = finish_round(start_game(ada, bo, BOT))
    assert between.game.due_at is None
    assert turns.ready(between, ada, 1).game.status == Status.BETWEEN
    table = turns.ready(between, bo, 1)
    assert (table.game.status, table.round.number) == (Status.PLAYING, 2)
    assert not Seat.objects.filter(is_ready=True).exists()


def test_or_thirty_seconds_after_the_first_is(ada, bo, cy, time_machine):
    table = finish_round(start_game(ada, bo, cy))
    time_machine.move_to(first := timezone.now(), tick=False)
    table = turns.ready(table, ada, 1)
    time_machine.shift(20)
    table = turns.ready(table, bo, 1)
    assert table.game.due_at == first + timedelta(seconds=30)
    assert when_due(table).round.number == 2


def test_a_late_ready_does_not_skip_the_next_result(ada):
    table = finish_round(step(finish_round(start_game(ada, BOT))))
    with pytest.raises(Stale):
        turns.ready(table, ada, 1)


def test_through_a_whole_game_the_snapshot_in_memory_is_the_one_stored(ada, bo):
    table = start_game(ada, bo, BOT)
    while table.game.status != Status.FINISHED:
        table = step(table)
        stored = fresh(table)
        assert (stored.position, stored.scores, stored.round) == (table.position, table.scores, table.round)
        for field in ("version", "status", "turn", "due_at"):
            assert getattr(stored.game, field) == getattr(table.game, field)

    assert sorted(Round.objects.values_list("double", flat=True)) == list(range(7))
    assert Score.objects.count() == 21
    assert [seat.total for seat in stored.seats] == table.totals
    assert min(stored.seats, key=lambda seat: seat.total).place == 1
