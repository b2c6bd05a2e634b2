"""Copying a site between databases of either kind."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import BooleanField, CharField, ForeignKey, IntegerField, Model, TextField
from django.db.utils import load_backend

_BATCH = 2000
_SAME_EVERYWHERE = (BooleanField, CharField, ForeignKey, IntegerField, TextField)  # Skipping them is most of the speed.


class LaterVersion(Exception):
    pass


def snapshot(file: Path) -> None:
    """The site as it stood at one moment, as a SQLite database. Games can go on meanwhile."""
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(connection.settings_dict["NAME"], timeout=20)) as site:
            site.execute("VACUUM INTO ?", [str(file)])  # A copy of its pages would bring along what was deleted.
        return
    options = {"connect_timeout": 10, **connection.settings_dict["OPTIONS"], "pool": None}
    with (
        _connected("snapshot", {**connection.settings_dict, "OPTIONS": options}) as source,
        transaction.atomic(source.alias),
        opened(file) as target,
    ):
        source.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        # Before an upgrade, the tables are not yet those of this version's models.
        loader = loader_for(source)
        state = loader.project_state([key for key in loader.applied_migrations if key in loader.graph.nodes])
        with target.schema_editor() as editor:
            editor.create_model(MigrationRecorder.Migration)
            for model in state.apps.get_models():
                if not model._meta.proxy:
                    editor.create_model(model)
        with target.constraint_checks_disabled(), transaction.atomic(target.alias):
            copy_rows([MigrationRecorder.Migration, *state.apps.get_models(include_auto_created=True)], source, target)


def loader_for(database: BaseDatabaseWrapper) -> MigrationLoader:
    """Raises LaterVersion if it has tables or columns that this version would leave behind."""
    loader = MigrationLoader(database)
    if {key for key in loader.applied_migrations if key[0] == "games"} - loader.disk_migrations.keys():
        raise LaterVersion("it is from a later version of Chicken Foot. Upgrade first")
    return loader


def copy_rows(models: Iterable[type[Model]], source: BaseDatabaseWrapper, target: BaseDatabaseWrapper) -> None:
    """Ids and all. Call it in a transaction, which checks foreign keys at its end, so their order is no matter."""
    quote = target.ops.quote_name
    for model in (each for each in models if not each._meta.proxy):
        fields = model._meta.concrete_fields
        columns, marks = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
        insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({marks})"
        adapted = [(at, field) for at, field in enumerate(fields) if not isinstance(field, _SAME_EVERYWHERE)]
        stored = model._base_manager.using(source.alias).order_by("pk").values_list(*(each.attname for each in fields))
        with closing(stored.iterator(_BATCH)) as rows, target.cursor() as cursor:  # type: ignore[type-var]
            while batch := [list(row) for row in islice(rows, _BATCH)]:
                for row in batch:
                    for at, field in adapted:
                        row[at] = field.get_db_prep_save(row[at], target)
                cursor.executemany(insert, batch)


@contextmanager
def opened(file: Path) -> Iterator[BaseDatabaseWrapper]:
    """A SQLite file, as a database of Django's."""
    given = {DEFAULT_DB_ALIAS: {"ENGINE": "django.db.backends.sqlite3", "NAME": str(file)}}
    with _connected("backup", connections.configure_settings(given)[DEFAULT_DB_ALIAS]) as database:
        yield database


@contextmanager
def _connected(alias: str, settings: dict[str, Any]) -> Iterator[BaseDatabaseWrapper]:
    """Known to this thread alone, so that a download can run beside the daily backup."""
    connections[alias] = database = load_backend(settings["ENGINE"]).DatabaseWrapper(settings, alias)
    try:
        yield database
    finally:
        database.close()
        del connections[alias]
