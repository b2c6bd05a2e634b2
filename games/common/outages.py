"""Why nothing can be saved just now. It needs no settings, which a full disk can keep from loading."""

import errno
import logging
import sqlite3

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

from games.common.process import this_worker

_POSTGRES_DISK_FULL = "53100"
# SQLite says "full" for some writes that find no room, and only "I/O error" for others and for a quota.
_SQLITE_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)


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
