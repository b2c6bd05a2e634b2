import gzip
import json
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection

from tests.released.write_site import SECRET_KEY, WRITTEN_AT
from tests.support.programs import initdb
from tests.support.servers import database_url
from tests.support.stored import every_row

FIRST = "7720106"


RENAMED = {"games_letter": "games_notification"}


def assert_kept(rows, corrected):
    """Every row of the release's is still there, and the same but for these columns of each table."""
    now = every_row()
    for table, old in rows.items():
        if columns := [column for column in (old[0] if old else ()) if column not in corrected.get(table, ())]:
            before, after = (
                [[row[name] for name in columns] for row in each] for each in (old, now[RENAMED.get(table, table)])
            )
            assert (table, after[: len(before)]) == (table, before)


def kept(name, release=FIRST):
    return gzip.decompress((Path(__file__).parent / release / f"{name}.gz").read_bytes()).decode()


def write_sqlite(file, release=FIRST):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(kept("sqlite.sql", release))
    return file


def write_postgresql(url, release=FIRST):
    psql = [Path(initdb()).resolve().with_name("psql"), "-v", "ON_ERROR_STOP=1", url]
    subprocess.run(psql, input=kept("postgresql.sql", release).encode(), check=True, capture_output=True)


@contextmanager
def _connected_to(name):
    def switch(to):
        connection.close()
        getattr(connection, "close_pool", lambda: None)()
        connection.settings_dict["NAME"] = to
        ContentType.objects.clear_cache()

    usual = connection.settings_dict["NAME"]
    switch(name)
    try:
        yield
    finally:
        switch(usual)


@contextmanager
def _released_database(release, folder):
    if connection.vendor == "sqlite":
        with _connected_to(str(write_sqlite(folder / "released.sqlite3", release))):
            yield
        return
    name = f"{connection.settings_dict['NAME']}_released"
    connection.cursor().execute(f"CREATE DATABASE {name}")
    with _connected_to(name):
        write_postgresql(database_url(), release)
        yield
    connection.cursor().execute(f"DROP DATABASE {name}")


@pytest.fixture(scope="module")
def _upgraded(request, django_db_setup, django_db_blocker, tmp_path_factory):
    release = request.module.RELEASE
    with django_db_blocker.unblock(), _released_database(release, tmp_path_factory.mktemp("released")):
        before = every_row()
        call_command("migrate", verbosity=0)
        yield SimpleNamespace(rows=before, **json.loads(kept(f"{connection.vendor}.json", release)))


@pytest.fixture
def released(_upgraded, db, settings, time_machine):
    """What the module's `RELEASE` said of its site, which is now the database, upgraded."""
    settings.SECRET_KEY = SECRET_KEY
    time_machine.move_to(WRITTEN_AT.replace(hour=13))
    return _upgraded
