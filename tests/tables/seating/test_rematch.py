import pytest

from games.common.refusals import Refusal
from games.models import Game, Status
from games.tables.chat.messages import let_in
from games.tables.seating import joining, lobby
from games.tables.snapshot import load_table
from tests.support.tables import BOT, act, finish_game, start_game, won_by


def test_it_has_the_same_rules_and_bots_and_starts_when_all_accept(browse, ada, bo):
    old = won_by(ada, bo, BOT, clock_seconds=30, is_public=True)
    url = browse(bo).post(old.game.get_absolute_url(), {"rematch": ""}).url
    new = Game.objects.get(rematch_of=old.game)
    assert (url, new.status, new.host) == (new.get_absolute_url(), Status.WAITING, bo)
    assert (new.rule_values, new.clock_seconds, new.is_public) == (old.game.rule_values, 30, True)
    assert "Join the rematch" in browse(ada).get(old.game.get_absolute_url()).text
    assert new.code not in browse().get("/").text + browse().get(old.game.get_absolute_url()).text

    assert browse(ada).post(old.game.get_absolute_url(), {"rematch": ""}).url == url
    table = load_table(new.pk)
    assert (table.game.status, {seat.name for seat in table.seats}) == (Status.PLAYING, {"Ada", "Bo", "Nugget"})


def test_it_also_starts_when_the_last_player_comes_by_its_link(browse, ada, bo, cy):
    new = joining.accept_rematch(won_by(ada, bo, cy), ada).game.rematch
    for player, status in ((bo, Status.WAITING), (cy, Status.PLAYING)):
        browse(player).post(new.get_absolute_url(), {"join": ""})
        assert load_table(new.pk).game.status == status


def test_a_newcomer_who_fills_a_table_leaves_the_start_to_its_host(ada, bo, cy):
    new = lobby.free_seat(load_table(joining.accept_rematch(won_by(ada, bo), ada).game.rematch_id), ada, bo.pk)
    for table in (new, lobby.open_table(ada, capacity=2)):
        assert joining.take_seat(table, cy).game.status == Status.WAITING


def test_a_second_tap_leads_to_the_same_table_unless_it_has_closed(ada, bo):
    old = joining.accept_rematch(won_by(ada, bo), ada)
    assert joining.accept_rematch(old, ada).game.rematch == old.game.rematch
    lobby.leave(load_table(old.game.rematch_id), ada)
    assert joining.accept_rematch(old, bo).game.rematch != old.game.rematch


def test_only_its_players_may_ask_and_only_once_it_is_over(table, ada, bo, cy):
    with pytest.raises(Refusal, match="once the game is over"):
        joining.accept_rematch(table, ada)
    with pytest.raises(Refusal, match="do not have a seat"):
        joining.accept_rematch(won_by(ada, bo), cy)


def test_someone_put_out_stays_out_of_the_rematch(ada, bo, cy):
    old = won_by(ada, bo)
    let_in(old, cy)
    lobby.put_out(old, ada, cy.pk)
    new = load_table(joining.accept_rematch(load_table(old.game.pk), bo).game.rematch_id)
    assert not let_in(new, cy).includes(cy.pk)


def test_everyone_sits_where_they_sat_however_they_arrive(ada, bo, cy):
    old = finish_game(start_game(ada, BOT, bo, cy, rules={"rounds": 1}))
    new = load_table(joining.accept_rematch(joining.accept_rematch(old, cy), ada).game.rematch_id)
    new = joining.take_seat(new, bo)
    assert (new.game.status, [seat.name for seat in new.seats]) == (Status.PLAYING, ["Ada", "Nugget", "Bo", "Cy"])


def test_someone_who_arrives_does_not_undo_the_hosts_seating(ada, bo, cy):
    old = finish_game(start_game(ada, BOT, bo, cy, rules={"rounds": 1}))
    new = load_table(joining.accept_rematch(joining.accept_rematch(old, ada), bo).game.rematch_id)
    new = joining.take_seat(act(new, ada, "move_up", new.seats[1].pk), cy)
    assert [seat.name for seat in new.seats] == ["Nugget", "Ada", "Bo", "Cy"]
