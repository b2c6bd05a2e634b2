"""A new site is made by one squashed migration, and an old one by the steps that it replaces."""

from importlib import import_module
from operator import attrgetter
from types import SimpleNamespace
from unittest import mock

from django.apps import apps
from django.db import connection
from django.db.migrations.autodetector import MigrationAutodetector
from django.db.migrations.loader import MigrationLoader

from games.clubs.services import play
from games.management.commands.rebuild_ratings import rebuild
from games.models import Seat
from games.tables.seating import lobby
from games.tables.snapshot import load_table
from tests.support.clubs import club_of, placings
from tests.support.family import seeded
from tests.support.tables import act, derived, finish_game, finish_round, fresh, stacking


def test_both_ways_lead_to_the_same_tables():
    squashed, stepwise = MigrationLoader(None), MigrationLoader(None, replace_migrations=False)
    key = ("games", "0001_squashed_0010")
    new, old = squashed.project_state(key), stepwise.project_state(squashed.graph.nodes[key].replaces[-1])
    assert len(old.models) > 30
    assert MigrationAutodetector(old, new).changes(squashed.graph, trim_to_apps={"games"}) == {}


def test_stored_games_are_credited_as_new_ones_are(ada, cy):
    club = club_of(ada)
    table = lobby.add_bot(lobby.keep_seat(load_table(play.play(club, ada).pk), ada, "Joe"), ada)
    table.game.rule_values["rounds"] = 2
    table.game.save()
    with stacking("5-4 4-3 2-1 | 5-3 4-2 3-1 | 6-6 6-1 6-2", "1-0 2-0 3-0 4-0"):
        table = finish_round(lobby.start(fresh(table), ada))
    table = act(table, cy, "ask", table.seats[2].pk)
    table = act(table, ada, "let_in", table.requests[0].pk)
    as_released = {"was_there_for": lambda *_: True, "recorded_bot": property(attrgetter("bot_name"))}
    with seeded(1), mock.patch.multiple(Seat, **as_released):
        finish_game(table)
    before = cy.results.get()
    migration = import_module("games.migrations.0012_credit_stand_ins_rightly")
    for step in migration.Migration.operations:
        step.code(apps, SimpleNamespace(connection=connection))
    after, corrected = cy.results.get(), (derived(), placings())
    assert (before.times_out - after.times_out, before.opponents, after.opponents) == (
        1,
        f"{ada.pk},Nugget",
        f"{ada.pk},(stand-in)",
    )
    rebuild()
    assert (derived(), placings()) == corrected
