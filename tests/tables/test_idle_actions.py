"""An action that changes nothing raises no version, which would have every viewer's page rendered again."""

import pytest

from games.common.refusals import Refusal
from games.models import Player
from games.tables.chat.messages import let_in
from games.tables.play import turns
from games.tables.seating import lobby
from tests.support.tables import BOT, act, finish_round, fresh, on_one_device, seat_players, start_game, won_by

HANDS = "6-1 6-5 6-0 | 6-6 1-0 2-0"


def stays(table, player, name, value=""):
    """Both the stored version, and that of the table which the action gives back."""
    before = fresh(table)
    after = act(before, player, name, value)
    return after.game.version == fresh(table).game.version == before.game.version


def test_freeing_a_seat_that_is_not_kept_is_refused(table, ada, cy):
    waiting = seat_players(ada)
    for each, player in [(table, cy), (waiting, cy), (waiting, ada)]:
        with pytest.raises(Refusal, match="not being kept"):
            act(each, player, "free_seat", cy.pk)
        assert fresh(each).game.version == each.game.version


def test_in_the_waiting_room(ada):
    table = seat_players(ada)
    assert stays(table, ada, "preset", "classic")
    assert stays(table, ada, "shuffle")
    assert stays(table, ada, "move_up", table.seats[0].pk)
    assert not stays(table, ada, "preset", "quick")


def test_between_rounds(table, ada, bo):
    table = turns.ready(finish_round(table), ada, 1)
    assert stays(table, ada, "count_down", 1)
    assert stays(table, ada, "play_on")
    assert [stays(table, bo, "hold", 1) for _ in range(2)] == [False, True]
    assert [stays(table, bo, "finish", 1) for _ in range(2)] == [False, True]


def test_a_second_hint_or_rematch(ada, bo):
    with_a_bot, over = start_game(ada, BOT, hands=HANDS), won_by(ada, bo)
    assert [stays(with_a_bot, ada, "hint") for _ in range(2)] == [False, True]
    assert [stays(over, player, "rematch") for player in (ada, ada, bo, bo)] == [False, True, False, True]


def test_at_a_shared_device(ada, gran):
    table = on_one_device(ada, gran, hands=HANDS)
    assert [stays(table, ada, "uncover", 0) for _ in range(2)] == [False, True]
    assert [stays(table, Player.objects.get(pk=gran.pk), "setting", "numerals=on") for _ in range(2)] == [False, True]


def test_a_watcher_is_put_out_once(table, ada, cy):
    let_in(table, cy)
    table = act(table, ada, "put_out", cy.pk)
    with pytest.raises(Refusal, match="not watching"):
        act(table, ada, "put_out", cy.pk)


def test_a_stale_snapshot_is_answered_with_the_table_as_it_is(ada):
    seen = seat_players(ada)
    newer = lobby.add_bot(seen, ada)
    table = act(seen, ada, "preset", "classic")
    assert (table.game.version, len(table.seats)) == (newer.game.version, 2)


def test_the_socket_says_that_it_is_done(site, ada):
    socket = site.sit(seat_players(ada), ada)
    socket.send("preset", "classic")
    assert socket.next("done")["action"] == "preset"
