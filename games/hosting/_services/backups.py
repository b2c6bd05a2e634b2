"""Copies of a SQLite site: on request, once a day, and before each upgrade."""

import logging
import re
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.utils import timezone

logger = logging.getLogger(__name__)

DAILY_DAYS = 7  # After these, one a week is kept.
LATEST_KEPT = 3  # However old, since a family may play only at holidays.
_LOOK_SECONDS = 60  # Not a day's sleep, which a laptop's own sleep would stretch.
_DRAFT = ".draft-"


class BackupFailed(Exception):
    pass


class Backup(NamedTuple):
    file: Path
    day: date
    is_daily: bool

    @property
    def made_at(self) -> datetime:
        return datetime.fromtimestamp(self.file.stat().st_mtime, UTC)


def are_possible() -> bool:
    return connection.vendor == "sqlite"


def database() -> Path:
    return Path(connection.settings_dict["NAME"])


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def kept() -> list[Backup]:
    """Oldest first. Only those that the site named, so that nobody's own copy is ever deleted."""
    ours = re.compile(re.escape(database().stem) + r"-([\d-]{10})(-before-[a-z_]+_\d{4})?\.sqlite3")
    found = []
    for file in folder().glob("*.sqlite3"):
        if name := ours.fullmatch(file.name):
            with suppress(ValueError):
                found.append(Backup(file, date.fromisoformat(name[1]), not name[2]))
    return sorted(found, key=lambda backup: (backup.day, backup.is_daily))


def write(file: Path) -> None:
    """The site as it stood at one moment. Games can go on meanwhile. Raises BackupFailed."""
    try:
        with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=file.parent) as drafts:
            draft = Path(drafts, "copy")
            draft.touch(mode=0o600)  # It holds password hashes and the decks of rounds in play.
            with closing(sqlite3.connect(database())) as site, closing(sqlite3.connect(draft)) as copy:
                for each in (site, copy):
                    each.execute("PRAGMA fullfsync=ON")
                site.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE")  # So that the copy is one file.
            draft.replace(file)
    except (OSError, sqlite3.Error) as error:
        raise BackupFailed(f"cannot write {file}: {getattr(error, 'strerror', None) or error}") from None


def contents() -> bytes:
    """A fresh backup, for a download. Raises BackupFailed."""
    with tempfile.TemporaryDirectory(prefix=_DRAFT, dir=_folder_with_room()) as drafts:
        write(file := Path(drafts, "download"))
        return file.read_bytes()


def before_migration(name: str) -> None:
    """Named by the migration, so that one which fails at every start cannot fill the disk. Raises BackupFailed."""
    write(_folder_with_room() / _name(f"-before-{name}"))


def make_daily(*, again: bool = False) -> None:
    """None of an empty site, which may have lost its file: they would push out the good ones. Raises BackupFailed."""
    if (again or not (folder() / _name()).exists()) and _has_players():
        write(_folder_with_room() / _name())
        _thin_out()


@contextmanager
def made_daily() -> Iterator[None]:
    """On a thread of `serve` itself, so that however many workers it has, one process makes them."""
    stopping = threading.Event()

    def keep_making() -> None:
        has_failed = _try_daily(quietly=False)
        while not stopping.wait(_LOOK_SECONDS):
            has_failed = _try_daily(quietly=has_failed)
        _try_daily(quietly=False, again=True)  # A laptop's site may run for one evening a week.

    if not are_possible():
        yield
        return
    thread = threading.Thread(target=keep_making, name="backups")
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def _try_daily(*, quietly: bool, again: bool = False) -> bool:
    """Returns whether it failed."""
    try:
        make_daily(again=again)
    except (BackupFailed, OSError, sqlite3.Error) as error:
        if not quietly:
            logger.error("Today's backup failed, and will be tried again: %s", error)
        return True
    return False


def _has_players() -> bool:
    with closing(sqlite3.connect(database())) as site:  # Django's connection would stay open on this thread.
        return bool(site.execute("SELECT 1 FROM games_player").fetchone())


def _name(occasion: str = "") -> str:
    return f"{database().stem}-{timezone.now().date()}{occasion}.sqlite3"


def _folder_with_room() -> Path:
    """A backup that filled the disk would stop the games."""
    try:
        folder().mkdir(mode=0o700, exist_ok=True)
        has_room = shutil.disk_usage(folder()).free > 2 * database().stat().st_size + settings.SQLITE_LOG_BYTES
    except OSError as error:
        raise BackupFailed(f"cannot write in {folder()}: {error.strerror}") from None
    if not has_room:
        raise BackupFailed(f"the disk that holds {folder()} is too full")
    return folder()


def _thin_out() -> None:
    now, weeks, found = timezone.now(), set(), kept()
    latest = [backup for backup in found if backup.is_daily][-LATEST_KEPT:]
    for backup in (each for each in found if each not in latest):
        age, week = (now.date() - backup.day).days, backup.day.isocalendar()[:2]
        if age >= (settings.BACKUP_DAYS or 0) or (backup.is_daily and age >= DAILY_DAYS and week in weeks):
            backup.file.unlink(missing_ok=True)
        elif backup.is_daily:
            weeks.add(week)
    for drafts in folder().glob(f"{_DRAFT}*"):  # Left by a process that was killed.
        if drafts.stat().st_mtime < (now - timedelta(hours=1)).timestamp():
            shutil.rmtree(drafts, ignore_errors=True)
