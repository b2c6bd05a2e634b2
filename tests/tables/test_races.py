"""Real threads on real connections. `make test-postgres` runs these on PostgreSQL too."""

import time
from threading import Event

import pytest

from games.accounts import deletion
from games.management.commands.rebuild_ratings import rebuild
from games.models import Career, Closing, Game, Move, Player, Round, Seat, Status
from games.players.services import make_guest
from games.tables.changes import Stale, changing
from games.tables.play import turns
from games.tables.play.ending import end_game
from games.tables.seating import joining, lobby
from games.tables.sitters import give_account, rename
from tests.support.races import race
from tests.support.tables import BOT, derived, finish_round, fresh, moves, seat_players, start_game, won_by

pytestmark = pytest.mark.django_db(transaction=True)


def test_of_people_racing_for_the_last_seat_one_sits_and_the_rest_are_told(ada):
    table = seat_players(ada, capacity=2)
    guests = [Player.objects.create_user(f"Guest {number}") for number in range(4)]
    refusals = race(*(lambda guest=guest: lobby.join(table, guest) for guest in guests))
    assert list(map(str, refusals)) == ["Sorry, the last seat has just been taken."] * 3
    assert Seat.objects.count() == 2


def test_of_racing_moves_one_is_made(table, bo):
    tabs = ["6-2@6-6", "6-3@6-6"] * 3
    refusals = race(*(lambda move=move: turns.make_move(table, bo, move, table.game.version) for move in tabs))
    assert list(map(type, refusals)) == [Stale] * 5
    assert (Move.objects.count(), fresh(table).game.version) == (1, table.game.version + 1)


def test_of_workers_racing_to_move_a_bot_one_does(ada, settings):
    settings.PACE = 0
    table = start_game(ada, BOT, hands="6-6 6-1 1-0 | 6-2 6-5 3-0")
    assert len(race(*[lambda: turns.do_due(table, table.position.legal[0])] * 4)) == 3
    assert Move.objects.count() == 1


def test_everyone_tapping_ready_at_once_deals_one_round(ada, bo, cy):
    table = finish_round(start_game(ada, bo, cy))
    assert race(*(lambda player=player: turns.ready(table, player, 1) for player in (ada, bo, cy))) == []
    assert Round.objects.count() == 2


def test_games_that_finish_at_once_for_one_player_lose_no_update(ada):
    rivals = [Player.objects.create_user(f"Rival {number}") for number in range(4)]
    options = {"hands": "6-6 6-1 6-2 | 1-0 2-0 3-0", "yard": "4-0 5-0", "rules": {"rounds": 1}, "is_rated": True}
    tables = [moves(start_game(ada, rival, **options), "draw pass 6-1@6-6 draw pass") for rival in rivals]
    assert race(*(lambda table=table: moves(table, "6-2@6-6") for table in tables)) == []

    live = derived()
    assert Career.objects.values_list("games", "wins", "streak").get(player=ada) == (4, 4, 4)
    assert list(ada.results.order_by("pk").values_list("rated_games", flat=True)) == [1, 2, 3, 4]
    rebuild()
    assert derived() == live


@pytest.mark.parametrize("attempt", range(3))
def test_deleting_an_account_while_its_games_end_locks_nobody_out(ada, attempt):
    rivals = [Player.objects.create_user(f"Rival {number}") for number in range(4)]
    options = {"hands": "6-6 6-1 6-2 | 1-0 2-0 3-0", "yard": "4-0 5-0", "rules": {"rounds": 1}, "is_rated": True}
    tables = [moves(start_game(rival, ada, **options), "draw pass 6-1@6-6 draw pass") for rival in rivals]
    last_moves = [lambda table=table: moves(table, "6-2@6-6") for table in tables]

    race(lambda: deletion.delete_account(ada), *last_moves)  # A deadlock is raised, since it is no refusal.

    assert Player.objects.get(pk=ada.pk).is_deleted
    assert not Game.objects.open_for(ada).exists()
    live = derived()
    rebuild()
    assert derived() == live


def test_a_move_that_races_its_timeout_gives_one_move(ada, bo, time_machine):
    table = start_game(ada, bo, hands="6-6 6-1 1-0 | 6-2 6-5 3-0", clock_seconds=15)
    time_machine.move_to(table.game.due_at)
    assert list(map(type, race(lambda: turns.do_due(table), lambda: moves(table, "6-2@6-6")))) == [Stale]
    assert Move.objects.count() == 1


def test_two_people_tapping_rematch_at_once_make_one_table(ada, bo):
    table = won_by(ada, bo)
    assert race(*(lambda player=player: joining.accept_rematch(table, player) for player in (ada, bo))) == []
    assert Game.objects.exclude(pk=table.game.pk).get().status == Status.PLAYING


@pytest.mark.parametrize("change", ["sign up", "rename", "delete the carer"])
def test_a_change_to_who_someone_is_waits_for_their_game_to_end(transactional_db, ada, bo, change):
    guest = make_guest("Gus", carer=ada)
    start_game(ada, BOT)
    table, is_locked = start_game(bo, guest), Event()

    def end():
        with changing(table) as ending:
            is_locked.set()
            time.sleep(0.3)  # For the other to take whatever locks it can.
            end_game(ending, Closing.ABANDONED)

    def alter():
        is_locked.wait(20)
        if change == "delete the carer":
            deletion.erase(ada)
        else:
            (give_account if change == "sign up" else rename)(guest, "Gustav")

    assert race(end, alter) == []
    assert fresh(table).seats[1].short_name == ("Former player" if change == "delete the carer" else "Gustav")
