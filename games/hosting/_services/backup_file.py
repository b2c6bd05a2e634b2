"""The format of a backup: the site's tables in a SQLite file, and one more for what the database does not hold."""

import os
import sqlite3
from contextlib import closing
from itertools import zip_longest
from pathlib import Path

from django.conf import settings

TABLE = "chickenfoot_backup"
KEY = "SECRET_KEY"
# The settings that a backup carries, and the name that each has once it is read.
PORTABLE = {"CHICKENFOOT_PACE": "PACE", "EMAIL_FROM": "DEFAULT_FROM_EMAIL"}
# A backup says only that these were set, so that `restore` can ask for them.
LEFT_OUT = ("CHICKENFOOT_PUBLIC_URL", "EMAIL_URL")

# These change though nobody does anything.
_RESTLESS_TABLES = {"games_presence", "games_worker", "sqlite_sequence"}
_RESTLESS_COLUMNS = {"host_link_digest"}

Extras = dict[str, str]


def add_extras(file: Path) -> None:
    extras = {KEY: settings.SECRET_KEY}
    extras |= {name: str(getattr(settings, read)) for name, read in PORTABLE.items() if is_set(name)}
    extras |= {name: "" for name in LEFT_OUT if is_set(name)}
    with closing(sqlite3.connect(file)) as backup, backup:
        backup.execute("PRAGMA fullfsync=ON")
        backup.execute("PRAGMA journal_mode=DELETE")  # So that it is one file.
        backup.execute(f"DROP TABLE IF EXISTS {TABLE}")
        backup.execute(f"CREATE TABLE {TABLE} (name TEXT PRIMARY KEY, value TEXT NOT NULL)")
        backup.executemany(f"INSERT INTO {TABLE} VALUES (?, ?)", extras.items())


def is_set(name: str) -> bool:
    """The lines of settings.txt are in the environment too."""
    return bool(os.environ.get(name, "").strip())


def extras_in(file: Path) -> Extras:
    """None in the backups of earlier versions."""
    with _reading(file) as backup:
        return dict(backup.execute(f"SELECT name, value FROM {TABLE}")) if TABLE in _tables(backup) else {}


def are_alike(one: Path, other: Path) -> bool:
    """Whether they would restore the same site. A damaged one is like no other."""
    try:
        with _reading(one) as first, _reading(other) as second:
            tables = _tables(first)
            return tables == _tables(second) and all(
                _has_same_rows(first, second, table) for table in sorted(tables - _RESTLESS_TABLES)
            )
    except sqlite3.Error:
        return False


def _has_same_rows(first: sqlite3.Connection, second: sqlite3.Connection, table: str) -> bool:
    def rows(backup: sqlite3.Connection) -> sqlite3.Cursor:
        names = [name for (name,) in backup.execute("SELECT name FROM pragma_table_info(?)", [table])]
        columns = ", ".join(f'"{name}"' for name in names if name not in _RESTLESS_COLUMNS)
        return backup.execute(f'SELECT {columns} FROM "{table}" ORDER BY rowid')

    return all(mine == theirs for mine, theirs in zip_longest(rows(first), rows(second)))


def _tables(backup: sqlite3.Connection) -> set[str]:
    return {name for (name,) in backup.execute("SELECT name FROM sqlite_master WHERE type = 'table'")}


def _reading(file: Path) -> "closing[sqlite3.Connection]":
    """Without making it, locking it or leaving anything beside it."""
    address = file.resolve().as_uri().removeprefix("file://")
    # A Windows network path begins with its server, where SQLite wants none.
    return closing(sqlite3.connect(f"file://{'' if address.startswith('/') else '//'}{address}?immutable=1", uri=True))
