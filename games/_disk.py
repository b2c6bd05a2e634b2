"""Telling a full disk from other failures. It needs no settings, which a full disk can keep from loading."""

import errno
import sqlite3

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
