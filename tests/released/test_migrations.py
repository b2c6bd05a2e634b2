"""A new site is made by one squashed migration, and an old one by the steps that it replaces."""

from django.db.migrations.autodetector import MigrationAutodetector
from django.db.migrations.loader import MigrationLoader


def test_both_ways_lead_to_the_same_tables():
    squashed, stepwise = MigrationLoader(None), MigrationLoader(None, replace_migrations=False)
    key = ("games", "0001_squashed_0010")
    new, old = squashed.project_state(key), stepwise.project_state(squashed.graph.nodes[key].replaces[-1])
    assert len(old.models) > 30
    assert MigrationAutodetector(old, new).changes(squashed.graph, trim_to_apps={"games"}) == {}
