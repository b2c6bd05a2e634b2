"""Why nothing can be saved just now, and what this process knows of that. It needs no settings, which a full
disk can keep from loading."""

import errno
import logging
import secrets
import sqlite3
from dataclasses import dataclass, field
from datetime import UTC, datetime

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

_POSTGRES_DISK_FULL = "53100"
# SQLite says "full" for some writes that find no room, and only "I/O error" for others and for a quota.
_SQLITE_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)


@dataclass
class ThisWorker:
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    # What came before this moment may have been an outage, so it is held against nobody.
    awake_since: datetime = field(default_factory=lambda: datetime.now(UTC))
    is_disk_full: bool = False  # As housekeeping last found it.
    has_run_out_of_room: bool = False  # Some write has, and /healthz has not found room since.


this_worker = ThisWorker()


def is_disk_full(error: BaseException | None) -> bool:
    while error:
        if (
            getattr(error, "sqlite_errorcode", None) in _SQLITE_NO_ROOM
            or getattr(error, "sqlstate", None) == _POSTGRES_DISK_FULL
            or getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        ):
            return True
        error = error.__cause__ or error.__context__
    return False


def disk_is_full() -> str:
    return _("The server’s disk is full, so nothing new can be saved. Please tell whoever runs the site.")


def explain(error: BaseException | None) -> str:
    """Nothing, if the error is no outage but a fault of our own."""
    if is_disk_full(error):
        return disk_is_full()
    if isinstance(error, OperationalError | InterfaceError):
        return _("The server’s database is not answering just now.")
    return ""


def note_failure(error: Exception) -> None:
    if is_disk_full(error):
        this_worker.has_run_out_of_room = True


def log_failure(logger: logging.Logger, error: Exception, what: str) -> None:
    """An outage repeats until it is mended, so it gets a line and no traceback."""
    note_failure(error)
    if explain(error):
        logger.warning("%s. %s: %r", what, "The disk is full" if is_disk_full(error) else "The database failed", error)
    else:
        logger.error(what, exc_info=error)


def mail_fault(error: Exception) -> str:
    """For the log. The error for a password that SMTP cannot carry has that password in it."""
    return error.reason if isinstance(error, UnicodeEncodeError) else repr(error)
