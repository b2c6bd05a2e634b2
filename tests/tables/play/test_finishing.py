import csv
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games.common.refusals import Refusal
from games.engine.record import replay
from games.management.commands.rebuild_ratings import rebuild
from games.models import Career, Game, Standing, Status, Tally
from games.moderation.services import games
from games.moderation.services.rulings import Ruling
from games.replays.records import records
from games.tables.changes import Stale
from games.tables.presence import record_presence
from games.tables.seating import lobby
from tests.support.pages import Page
from tests.support.tables import BOT, act, derived, finish_round, fresh, on_one_device, start_game, step, won_by


def into_round_two(table, moves=3):
    table = finish_round(table)
    while table.round.number == 1 or len(table.position.events) < moves:
        table = step(table)
    return table


@pytest.mark.parametrize("moment", [finish_round, into_round_two])
def test_the_finished_rounds_give_a_winner_and_a_record_that_says_so(browse, ada, bo, moment):
    table = moment(start_game(ada, bo))
    totals, url = table.totals, table.game.get_absolute_url()
    table = act(table, ada, "finish", 1)
    assert Page(browse(bo).get(url)).text("#question p").endswith("Agreed so far: Ada.")
    table = act(table, bo, "finish", 1)
    assert (table.game.status, table.totals, table.position) == (Status.FINISHED, totals, fresh(table).position)
    record = records(Game.objects.all())[table.game.code]
    winners = tuple(seat.index for seat in table.seats if seat.place == 1)
    assert (record["ended_early"], len(record["rounds"]), replay(record).winners) == (True, 1, winners)
    client = browse(ada)
    assert Page(client.get(url)).text("#ended-early") == "Finished early, after round 1 of 7."
    assert "Finished early" in Page(client.get("/history/")).text(".game")
    assert next(csv.DictReader(client.get("/history.csv").text.splitlines()))["Finished early"] == "Yes"
    assert Page(client.get(f"{url}replay/?round=2")).has(".board")


def test_it_counts_as_a_game_and_stays_out_of_averages(ada, bo):
    act(act(finish_round(start_game(ada, bo)), ada, "finish", 1), bo, "finish", 1)
    assert (Career.objects.get(player=ada).games, Tally.objects.exists()) == (1, False)
    assert set(Standing.objects.values_list("board", flat=True)) == {Standing.WINS}
    counted = derived()
    rebuild()
    assert derived() == counted


def test_a_game_played_out_has_no_such_key_in_its_record(ada, bo):
    assert "ended_early" not in records(Game.objects.filter(pk=won_by(ada, bo).game.pk)).popitem()[1]


def test_those_who_have_gone_are_not_asked_but_a_hiccup_loses_nobody_their_say(ada, bo, cy):
    table = finish_round(start_game(ada, bo, cy, BOT))
    with time_machine.travel(timezone.now() + timedelta(minutes=5)) as clock:
        record_presence(table.game.pk, bo.pk, is_here=False)
        table = act(table, ada, "finish", 1)
        assert table.game.status == Status.BETWEEN
        clock.shift(61)
        assert act(table, ada, "finish", 1).game.status == Status.FINISHED


def test_one_no_or_a_new_score_clears_the_agreement(ada, bo):
    table = act(act(into_round_two(start_game(ada, bo)), ada, "finish", 1), bo, "play_on")
    table = finish_round(act(table, bo, "finish", 1))
    with pytest.raises(Stale):
        act(table, ada, "finish", 1)
    assert act(table, ada, "finish", 2).game.status == Status.BETWEEN


def test_a_device_agrees_as_one(ada, gran, kid):
    assert act(finish_round(on_one_device(ada, gran, kid)), ada, "finish", 1).game.ended_early


def test_when_it_is_refused(ada, bo, cy, mod):
    held = finish_round(start_game(ada, bo))
    games.pause(Ruling(mod, "Looking"), held.game)
    for table, player, why in (
        (finish_round(start_game(ada, bo, is_rated=True)), ada, "rated game"),
        (start_game(ada, bo), ada, "once a round has been played"),
        (fresh(held), ada, "moderator has paused"),
        (won_by(ada, bo), ada, "not in progress"),
        (finish_round(start_game(ada, bo)), cy, "do not have a seat"),
        (lobby.leave(finish_round(start_game(ada, bo)), ada), ada, "have left"),
    ):
        with pytest.raises(Refusal, match=why):
            act(table, player, "finish", len(table.scores))
