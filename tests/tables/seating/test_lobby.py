import pytest

from games.common.refusals import Refusal
from games.models import Game, Status
from games.tables.seating import lobby
from tests.support.tables import BOT, fresh, seat_players


def sitters(table):
    stored = [(seat.index, seat.name) for seat in fresh(table).seats]
    assert stored == [(seat.index, seat.name) for seat in table.seats]
    assert [index for index, _ in stored] == list(range(len(stored)))
    return [name for _, name in stored]


def test_a_new_table_is_private_and_keeps_every_rule(ada):
    game = lobby.open_table(ada).game
    assert (game.is_public, game.status, game.capacity, len(game.rule_values)) == (False, Status.WAITING, 5, 7)


def test_the_host_adds_and_removes_bots(ada, bo):
    table = seat_players(ada, BOT, bo, BOT)
    table = lobby.remove(table, ada, table.seats[1].pk)
    assert sitters(lobby.add_bot(table, ada)) == ["Ada", "Bo", "Peep", "Nugget"]


def test_a_second_tap_on_remove_takes_nobody_else(ada, bo):
    table = seat_players(ada, BOT, bo)
    lobby.remove(table, ada, table.seats[1].pk)
    with pytest.raises(Refusal, match="already empty"):
        lobby.remove(table, ada, table.seats[1].pk)


def test_a_removed_player_cannot_rejoin_but_one_who_left_can(ada, bo, cy):
    table = seat_players(ada, bo, cy)
    table = lobby.leave(lobby.remove(table, ada, table.seats[1].pk), cy)
    with pytest.raises(Refusal, match="removed you"):
        lobby.join(fresh(table), bo)
    assert sitters(lobby.join(table, cy)) == ["Ada", "Cy"]


def test_only_the_host_runs_the_table(ada, bo):
    table = seat_players(ada, bo, BOT)
    for act in (lobby.add_bot, lobby.start, lambda table, player: lobby.remove(table, player, table.seats[2].pk)):
        with pytest.raises(Refusal, match="Only the host"):
            act(table, bo)
    assert fresh(table).game.version == table.game.version


def test_the_hosts_role_passes_to_the_next_person(ada, bo):
    table = lobby.leave(seat_players(ada, BOT, bo), ada)
    assert (Game.objects.get().host, sitters(table)) == (bo, ["Nugget", "Bo"])
    assert lobby.start(table, bo).game.status == Status.PLAYING


def test_the_table_closes_when_the_last_person_leaves(ada, bo):
    table = lobby.leave(seat_players(ada, BOT), ada)
    assert fresh(table).game.status == Status.ABORTED
    with pytest.raises(Refusal, match="closed"):
        lobby.join(table, bo)


def test_nobody_plays_alone_takes_two_seats_or_joins_late(ada, bo, cy):
    table = seat_players(ada)
    with pytest.raises(Refusal, match="at least two"):
        lobby.start(table, ada)
    with pytest.raises(Refusal, match="already have a seat"):
        lobby.join(table, ada)
    lobby.start(lobby.join(table, bo), ada)
    with pytest.raises(Refusal, match="already started"):
        lobby.join(table, cy)


def test_a_full_table_takes_no_more_bots(ada):
    table = lobby.open_table(ada, "double_twelve")
    for _ in range(7):
        table = lobby.add_bot(table, ada)
    with pytest.raises(Refusal, match="last seat"):
        lobby.add_bot(table, ada)
    assert len(set(sitters(table))) == 8


def test_double_nine_hands_are_fixed_by_how_many_start(ada):
    table = lobby.start(seat_players(ada, BOT, BOT, preset_name="double_nine"), ada)
    assert fresh(table).game.rule_values["hand"] == 14
