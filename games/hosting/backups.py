"""Making backups: on request, once a day, as the site stops, and before an upgrade or a restore."""

import logging
import shutil
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import DEFAULT_DB_ALIAS, Error, connection
from django.utils import timezone

from games.common.outages import is_disk_full
from games.hosting import backup_files, copying, drafts
from games.models import Player

logger = logging.getLogger(__name__)
_LOOK_SECONDS = 60  # Not a day's sleep, which a laptop's own sleep would stretch.


class BackupFailed(Exception):
    """Its text names the cause. Whatever makes a backup here can raise it."""


def own_name() -> str:
    """For one that the owner asks for and does not name."""
    return f"chickenfoot-backup-{backup_files.stamp(timezone.now())}.sqlite3"


def write(file: Path) -> None:
    """Raises FileExistsError rather than replace anything."""
    with _draft_in(file.parent) as draft:
        drafts.publish(draft, file)


def contents() -> bytes:
    with _draft_with_room() as draft:
        return draft.read_bytes()


def keep(occasion: str) -> Path:
    """One in the site's own folder. If today's last holds the same, that one serves: restarts alone add none."""
    with _draft_with_room() as draft:
        latest = next(reversed(_todays(occasion)), None)
        if latest and backup_files.are_alike(latest.file, draft):
            return latest.file
        moment = timezone.now().replace(microsecond=0)
        taken = {backup.made_at for backup in backup_files.kept()}
        while moment in taken:  # Their names must give their order.
            moment += timedelta(seconds=1)
        file = backup_files.file_for(moment, occasion)
        with suppress(FileExistsError):  # Another process has made it in this same second.
            drafts.publish(draft, file)
        if has_players():
            for backup in backup_files.surplus(backup_files.kept(), timezone.now()):
                with suppress(OSError):  # It is open, or belongs to someone else. The new one is made all the same.
                    backup.file.unlink()
    return file


def make_daily(*, is_stopping: bool = False) -> None:
    """None of an empty site, which may have lost its file: they would push out the good ones."""
    if (is_stopping or not _todays(backup_files.DAILY)) and has_players():
        keep(backup_files.STOPPING if is_stopping else backup_files.DAILY)


@contextmanager
def made_daily() -> Iterator[None]:
    """On a thread of `serve` itself, so that however many workers it has, one process makes them."""
    stopping = threading.Event()

    def keep_making() -> None:
        drafts.clear()
        has_failed = _try_daily(quietly=False)
        while not stopping.wait(_LOOK_SECONDS):
            has_failed = _try_daily(quietly=has_failed)
        _try_daily(quietly=False, is_stopping=True)  # A laptop's site may run for one evening a week.

    thread = threading.Thread(target=keep_making, name="backups")
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()


def has_tables() -> bool:
    return Player._meta.db_table in connection.introspection.table_names()


def has_players() -> bool:
    return has_tables() and Player.objects.exists()


def _try_daily(*, quietly: bool, is_stopping: bool = False) -> bool:
    """Returns whether it failed."""
    try:
        make_daily(is_stopping=is_stopping)
    except (BackupFailed, OSError, Error) as error:
        if not quietly:
            logger.error("Today's backup failed, and will be tried again: %s", error)
        return True
    finally:
        connection.close()
    return False


def _todays(occasion: str) -> list[backup_files.Backup]:
    """Those that can stand for one of this occasion."""
    alike, today = backup_files.ROUTINE if occasion in backup_files.ROUTINE else [occasion], timezone.now().date()
    return [each for each in backup_files.kept() if each.occasion in alike and each.made_at.date() == today]


@contextmanager
def _draft_in(folder: Path) -> Iterator[Path]:
    with _explained(folder), drafts.folder_in(folder) as private:
        (draft := private / "backup").touch(mode=0o600)  # Whoever can read it can sign in as anyone.
        copying.snapshot(draft)
        backup_files.add_extras(draft)
        yield draft


@contextmanager
def _draft_with_room() -> Iterator[Path]:
    """A backup that filled the disk would stop the games."""
    folder = backup_files.folder()
    with _explained(folder):
        if not folder.exists():
            folder.mkdir(mode=0o700, exist_ok=True)
        drafts.clear()
        if shutil.disk_usage(folder).free <= 2 * _site_bytes() + settings.SQLITE_LOG_BYTES:
            raise BackupFailed(f"the disk that holds {folder} is too full")
    with _draft_in(folder) as draft:
        yield draft


def _site_bytes() -> int:
    on_sqlite = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    with connection.cursor() as cursor:
        cursor.execute(on_sqlite if connection.vendor == "sqlite" else "SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except FileExistsError:
        raise
    except (OSError, sqlite3.Error, Error, copying.LaterVersion) as error:
        if is_disk_full(error):
            raise BackupFailed(f"the disk that holds {folder} is full") from None
        if isinstance(error, OSError):
            raise BackupFailed(f"cannot write in {folder}: {error.strerror}") from None
        raise BackupFailed(f"the database cannot be copied: {error}") from None


def back_up_first(using: str, plan: list[tuple[Any, bool]], **kwargs: Any) -> None:
    if plan and using == DEFAULT_DB_ALIAS and has_tables():
        migration, is_backwards = plan[0]
        try:
            keep(f"before-{'undoing_' * is_backwards}{migration.app_label}_{migration.name[:4]}")
        except BackupFailed as error:
            raise CommandError(f"The site was not upgraded, since it must be backed up first: {error}.") from None
