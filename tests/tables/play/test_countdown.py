"""Between rounds, nobody at a private table is dealt over."""

import pytest

from games.common.refusals import Refusal
from games.models import Status
from games.tables.actions import Action, perform
from games.tables.changes import Stale
from games.tables.play import breaks, turns
from games.tables.seating import lobby
from tests.support.pages import Page
from tests.support.tables import finish_round, fresh, start_game, when_due


def press(table, player, name, value=1):
    return perform(table, player, Action(name, str(value), ""))


@pytest.fixture
def held(ada, bo, cy):
    return press(turns.ready(finish_round(start_game(ada, bo, cy)), ada, 1), bo, "hold")


def test_one_ready_starts_a_countdown_that_everyone_sees_and_any_player_can_hold(browse, ada, bo, cy):
    table = turns.ready(finish_round(start_game(ada, bo)), ada, 1)
    for viewer, can_hold in ((ada, True), (bo, True), (cy, False)):
        page = Page(browse(viewer).get(table.game.get_absolute_url()))
        assert 25 <= int(page.text("#tray [role=timer]")) <= 30
        assert page.has("[name=hold]") == can_hold
    with pytest.raises(Refusal, match="do not have a seat"):
        press(table, cy, "hold")


def test_a_held_countdown_stays_held_whoever_else_is_ready_and_through_a_pause(browse, held, ada, cy):
    table = breaks.resume(breaks.pause(turns.ready(held, cy, 1), ada), ada)
    assert (fresh(table).game.status, fresh(table).game.due_at) == (Status.BETWEEN, None)
    assert "on hold for Bo" in Page(browse(ada).get(table.game.get_absolute_url())).text("#tray")


def test_it_runs_again_when_the_holder_is_ready(held, bo):
    table = when_due(turns.ready(held, bo, 1))
    assert (table.game.status, [seat.hold for seat in fresh(table).seats]) == (Status.PLAYING, ["", "", ""])


def test_a_holder_who_leaves_or_never_comes_back_strands_nobody(held, ada, bo, cy):
    with pytest.raises(Refusal, match="ready first"):
        press(held, cy, "count_down")
    restarted = press(held, ada, "count_down")
    assert restarted.game.due_at
    assert press(restarted, ada, "count_down").game.due_at == restarted.game.due_at
    held_again = press(fresh(held), bo, "hold")
    assert held_again.game.due_at is None
    assert lobby.leave(held_again, bo).game.due_at


def test_a_hold_that_comes_after_the_deal_does_nothing(held, ada, bo, cy):
    dealt = turns.ready(turns.ready(held, cy, 1), bo, 1)
    with pytest.raises(Stale):
        press(dealt, ada, "hold")


def test_strangers_cannot_hold_and_in_a_rated_game_each_can_once_a_round(ada, bo):
    with pytest.raises(Refusal, match="public table"):
        press(turns.ready(finish_round(start_game(ada, bo, is_public=True)), ada, 1), bo, "hold")
    rated = press(turns.ready(finish_round(start_game(ada, bo, is_rated=True)), ada, 1), bo, "hold")
    with pytest.raises(Refusal, match="once a round"):
        press(press(rated, ada, "count_down"), bo, "hold")
