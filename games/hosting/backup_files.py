"""A backup's format, which is the site's tables in a SQLite file and one more; its name; and how long it is kept."""

import os
import re
import sqlite3
from collections.abc import Callable, Hashable, Iterable
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection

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
DAILY, STOPPING, BEFORE_RESTORE = "daily", "stopping", "before-restore"
ROUTINE = DAILY, STOPPING
LATEST_KEPT = 10
LATEST_DAYS_KEPT = 3  # However old, since a family may play only at holidays.
_DAY, _WEEK = timedelta(days=1), timedelta(days=7)
_STAMP = "%Y-%m-%d-%H%M%S"
_MIGRATION = r"before-[a-z_]+_\d{4}"
_NAME = re.compile(rf"([\d-]{{17}})-({DAILY}|{STOPPING}|{BEFORE_RESTORE}|{_MIGRATION})")
_EARLIER_NAME = re.compile(rf"([\d-]{{10}})(?:-({_MIGRATION}))?")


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


class Backup(NamedTuple):
    made_at: datetime
    occasion: str
    file: Path

    @property
    def is_routine(self) -> bool:
        return self.occasion in ROUTINE


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).strftime(_STAMP)


def file_for(moment: datetime, occasion: str) -> Path:
    return folder() / f"{_prefix()}{stamp(moment)}-{occasion}.sqlite3"


def kept() -> list[Backup]:
    """Oldest first. Only those that the site made, so that nobody's own copy is ever deleted."""
    found = []
    for file in folder().glob("*.sqlite3"):
        with suppress(ValueError, OSError):  # No such date, or another process has just deleted it.
            if file.name.startswith(_prefix()) and file.is_file() and (backup := _recognised(file)):
                found.append(backup)
    return sorted(found)


def surplus(backups: list[Backup], now: datetime) -> list[Backup]:
    """Each period keeps its own, so no number of new ones can push out those of an earlier hour, day or week."""

    def younger(age: timedelta, among: Iterable[Backup]) -> list[Backup]:
        return [each for each in among if now - each.made_at < age]

    unexpired = younger(timedelta(days=settings.BACKUP_DAYS), backups)
    routine = [each for each in backups if each.is_routine]
    this_week, upgrades = younger(_WEEK, routine), [each for each in unexpired if not each.is_routine]
    wanted = {
        *this_week[-LATEST_KEPT:],
        *_firsts(younger(_DAY, routine), lambda each: (_day(each), each.made_at.hour)),
        *_firsts(this_week, _day),
        *_lasts(this_week, _day),
        *_firsts([each for each in unexpired if each.is_routine], lambda each: each.made_at.isocalendar()[:2]),
        *_lasts(routine, _day)[-LATEST_DAYS_KEPT:],
        *_firsts(upgrades, lambda each: (each.occasion, _day(each))),
        *_lasts(upgrades, lambda each: each.occasion),
        *(each for each in unexpired if each.occasion == BEFORE_RESTORE),
    }
    return [each for each in backups if each not in wanted]


def _day(backup: Backup) -> Hashable:
    return backup.made_at.date()


def _lasts(backups: list[Backup], period: Callable[[Backup], Hashable]) -> list[Backup]:
    return list({period(each): each for each in backups}.values())


def _firsts(backups: list[Backup], period: Callable[[Backup], Hashable]) -> list[Backup]:
    return _lasts(backups[::-1], period)


def _prefix() -> str:
    return f"{Path(connection.settings_dict['NAME']).stem if connection.vendor == 'sqlite' else 'chickenfoot'}-"


def _recognised(file: Path) -> Backup | None:
    rest = file.stem.removeprefix(_prefix())
    if name := _NAME.fullmatch(rest):
        return Backup(datetime.strptime(name[1], _STAMP).replace(tzinfo=UTC), name[2], file)
    if (name := _EARLIER_NAME.fullmatch(rest)) and not _is_the_hosts(file):
        midnight = datetime.fromisoformat(name[1]).replace(tzinfo=UTC)
        changed_at = datetime.fromtimestamp(file.stat().st_mtime, UTC)  # Unless it has since been copied.
        return Backup(changed_at if changed_at.date() == midnight.date() else midnight, name[2] or DAILY, file)
    return None


def _is_the_hosts(file: Path) -> bool:
    """An owner may well name a backup by its date alone, as the site did before its backups held the key."""
    try:
        return bool(extras_in(file))
    except sqlite3.Error:
        return True
