"""A new site is made by one squashed migration, and an old one by the steps that it replaces."""

from datetime import date
from importlib import import_module
from operator import attrgetter
from types import SimpleNamespace
from unittest import mock

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection
from django.db.migrations.autodetector import MigrationAutodetector
from django.db.migrations.loader import MigrationLoader

from games.clubs.services import play, seasons
from games.management.commands.rebuild_ratings import rebuild
from games.models import Club, ClubGame, Evening, Ranking, Seat
from games.pads.services import pads
from games.tables.seating import lobby
from games.tables.snapshot import load_table
from tests.support.clubs import club_of, crowd, drawn, placings, rows
from tests.support.family import seeded
from tests.support.pads import fill, start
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


def close_and_upgrade(club, keeper):
    seasons.close_season(club, keeper, season := club.seasons.get().pk)
    before = rows(club, f"s{season}")
    import_module("games.migrations.0014_date_each_game").keep_closed_tables(
        apps, SimpleNamespace(connection=connection)
    )
    return before, lambda: rows(club, f"s{season}")


@pytest.mark.parametrize("ranking", Ranking.values)
def test_a_closed_season_has_the_same_table_after_the_upgrade(ada, bo, cy, ranking):
    seasons.open_season(club := club_of(ada, bo, cy, ranking=ranking), ada, "Spring", date(2019, 1, 1))
    Club.objects.update(min_games=2)
    for points in ([4, 9, 0], [7, 0, 7], [0, 3, 30]):
        fill(start(ada, "Ada", "Bo", "Cy", club=club, rounds=1), points)
    pads.add_past_game(ada, club, date(2019, 2, 1), [("Walt", 1), ("Bo", 2)])
    pads.add_past_game(ada, club, date(2018, 2, 1), [("Walt", 1), ("Bo", 2)])
    before, after = close_and_upgrade(club, ada)
    assert (len(club.seasons.get().kept_table), after()) == (4, before)


def test_joint_champions_stay_so_though_halves_now_round_up_and_their_games_are_counted_again(ada, bo):
    seasons.open_season(club := club_of(ada, bo, ranking="points"), ada, "Spring", date(2019, 1, 1))
    for name, rounds in (("Ada", 4), ("Bo", 5)):  # 3.25 and 3.2 a round.
        pad = fill(start(ada, name, "Walt", club=club, rounds=rounds), [4, 9], *[[3, 9]] * (rounds - 1)).pad
    _before, after = close_and_upgrade(club, ada)
    pads.disown(pad, bo, 0)
    rebuild()
    assert [(str(row.member), row.rank) for row in after()] == [("Ada", 1), ("Bo", 1), ("Walt", 3)]


@pytest.mark.slow
def test_stored_evenings_each_get_a_code_and_their_tables_numbers(transactional_db, ada):
    people = crowd(4)
    for name in ("The Coop", "The Roost"):
        drawn(club_of(ada, *people, name=name), ada, people, 2)
    call_command("migrate", "games", "0014", verbosity=0)
    call_command("migrate", verbosity=0)
    assert len({evening.code for evening in Evening.objects.all() if len(evening.code) == 9}) == 2
    assert list(ClubGame.objects.order_by("pk").values_list("table_number", flat=True)) == [1, 2, 1, 2]
