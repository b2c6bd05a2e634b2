"""A site's SQLite file, and the log beside it, where a site that was killed has its latest changes."""

import shutil
import sqlite3
import struct
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone

from games.hosting._services import retention

# From SQLite's file format. The log's header has its page size and salt. A frame's has a salt, and for a commit a size.
_LOG_HEADER, _FRAME_HEADER = struct.Struct(">8xI4x8s8x"), struct.Struct(">4xI8s8x")


def database_in(folder: Path) -> Path:
    if not (file := folder / "chickenfoot.sqlite3").is_file() or not file.stat().st_size:
        raise CommandError(f"{folder} has no site's {file.name} in it. Name the backup's own file.")
    return file


def copy_with_log(file: Path, folder: Path) -> tuple[Path, bool]:
    """One file made of both, and whether all of the log could be read. Raises CommandError."""
    copy, log = folder / "site", Path(f"{file.resolve()}-wal")
    shutil.copyfile(file, copy)
    logged = log.read_bytes() if log.exists() else b""
    if logged:
        Path(f"{copy}-wal").write_bytes(logged)
    with closing(sqlite3.connect(copy)) as database:
        _busy, frames_read, _moved = database.execute("PRAGMA wal_checkpoint").fetchone()
        is_sound = database.execute("PRAGMA quick_check(1)").fetchone() == ("ok",)
        is_live_file = database.execute("PRAGMA journal_mode").fetchone() == ("wal",)  # No backup is.
        has_table = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'games_player'").fetchone()
        has_players = has_table and database.execute("SELECT 1 FROM games_player").fetchone()
    if logged and (frames_read < 1 or not is_sound):
        raise CommandError(f"{log} is damaged, or is another site's log. To restore without it, move it away.")
    if not is_sound:
        raise CommandError(f"{file} is damaged. Try an earlier backup.")
    if is_live_file and not has_players and not logged:
        raise CommandError(f"{file} holds no players. If it had some, they are in {log.name}: put that beside it.")
    return copy, not (logged and _has_commit_after(logged, frames_read))


def is_own_damaged() -> bool:
    """Whether this site's file is, which is often why a backup is being restored."""
    if connection.vendor != "sqlite":
        return False
    try:
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as site:
            return bool(site.execute("PRAGMA quick_check(1)").fetchone() != ("ok",))
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return True
        raise


def set_own_aside() -> Path:
    """It cannot be backed up, so it is kept as it is, with its key."""
    connection.close()
    file = Path(connection.settings_dict["NAME"])
    folder = file.with_name(f"damaged-{retention.stamp(timezone.now())}")
    folder.mkdir(mode=0o700)
    shutil.copy(settings.SECRET_KEY_FILE, folder)
    for part in (Path(f"{file}-wal"), Path(f"{file}-shm"), file):
        if part.exists():
            part.rename(folder / part.name)
    file.touch(mode=0o600)
    return folder


def _has_commit_after(log: bytes, frames: int) -> bool:
    """SQLite stops at the first bad frame, and says nothing. Frames with another salt are left over from before."""
    page_size, salt = _LOG_HEADER.unpack_from(log)
    step = _FRAME_HEADER.size + page_size
    starts = range(_LOG_HEADER.size + frames * step, len(log) - _FRAME_HEADER.size + 1, step)
    return any(size and its_salt == salt for size, its_salt in (_FRAME_HEADER.unpack_from(log, at) for at in starts))
