from random import Random

import pytest

from games.models import Game, Status
from games.tables.play import breaks
from games.tables.sitters import change_settings
from games.tables.snapshot import load_table, reload_table
from tests.support.tables import BOT, fresh, moves, start_game, step, when_due


def stored(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def contents(table):
    people = [seat.player and (seat.player.username, seat.player.preferences) for seat in table.seats]
    return stored(table.game), [*map(stored, table.seats)], people, table.round, table.position, table.scores


def test_catching_up_from_any_earlier_version_gives_the_table_as_it_is(ada, bo, cy):
    chance = Random(2)
    tables = [start_game(ada, bo, cy, BOT, preset_name="quick", clock_seconds=30)]
    while (table := tables[-1]).game.status != Status.FINISHED:
        luck = chance.random()
        if luck < 0.05:
            table = breaks.resume(breaks.pause(table, ada), bo)
        elif luck < 0.1:
            change_settings(table.seats[1].player, auto_draw=not table.seats[1].player.auto_draw)
            table = fresh(table)
        else:
            table = when_due(table) if table.game.due_at and (luck < 0.25 or not table.at_hand) else step(table)
        for seen in tables[-3:]:
            assert contents(reload_table(seen)) == contents(fresh(table)) == contents(table)
        tables.append(table)


def test_catching_up_with_moves_alone_takes_three_queries(table, django_assert_num_queries):
    newest = moves(table, "6-2@6-6 6-1@6-6")
    with django_assert_num_queries(3):
        assert contents(reload_table(table)) == contents(newest)


def test_a_game_that_is_not_there_says_so(db):
    with pytest.raises(Game.DoesNotExist):
        load_table(404)
