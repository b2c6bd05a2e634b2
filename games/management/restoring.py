"""What `restore` needs: its turn with the data folder, the files of a SQLite site, and the secret key."""

import os
import shutil
import sqlite3
import struct
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.core.management.base import CommandError
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.utils import timezone
from dotenv import dotenv_values

from games.hosting import backup_files, drafts

# From SQLite's file format. The log's header has its page size and salt. A frame's has a salt, and for a commit a size.
_LOG_HEADER, _FRAME_HEADER = struct.Struct(">8xI4x8s8x"), struct.Struct(">4xI8s8x")
_SESSIONS_TRIED = 20


@contextmanager
def serving() -> Iterator[None]:
    with _lock("A backup is being restored. Start the site when that has finished.", is_shared=True):
        require_whole()
        yield


@contextmanager
def restoring_alone() -> Iterator[None]:
    """A running site would go on with the key that it started with, and sign the restored players out."""
    with _lock("The site is running, or is being restored already. Stop it, then restore again.", is_shared=False):
        yield


@contextmanager
def changing_over(file: Path) -> Iterator[None]:
    """Around the moment when the key has changed and the database has not. The block must undo its own failure."""
    was_marked = was_cut_short()
    try:
        _mark().write_bytes(os.fsencode(file.resolve()))
        drafts.sync(_mark())
        yield
    except Exception:  # After a signal, nobody knows whether the commit went through.
        if not was_marked:
            _mark().unlink(missing_ok=True)
        raise
    _mark().unlink()


def was_cut_short() -> bool:
    return _mark().exists()


def require_whole() -> None:
    if was_cut_short():
        file = os.fsdecode(_mark().read_bytes())
        raise CommandError(f'A restore was cut short. To finish it, run: chickenfoot restore "{file}"')


def _mark() -> Path:
    return Path(settings.DATA_DIR, "unfinished-restore")


@contextmanager
def _lock(refusal: str, *, is_shared: bool) -> Iterator[None]:
    with ExitStack() as stack:
        try:
            stack.enter_context(drafts.file_lock(settings.DATA_DIR / ".lock", is_shared=is_shared))
        except drafts.LockTaken:
            raise CommandError(refusal) from None
        except PermissionError as error:
            raise CommandError(f"{error.filename} cannot be written ({error.strerror}).") from None
        yield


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
    folder = file.with_name(f"damaged-{backup_files.stamp(timezone.now())}")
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


class Identity(NamedTuple):
    key: str | None  # None if it is lost.
    portable: dict[str, str]
    left_out: list[str]


def identity_of(original: Path, copy: Path, database: BaseDatabaseWrapper) -> Identity:
    if extras := backup_files.extras_in(copy):
        return _with_settings(extras[backup_files.KEY], extras)
    # A site's own file, or an earlier version's backup. Both may still lie in their data folder.
    beside = original.resolve().parent
    folders = [beside, beside.parent] if beside.name == backup_files.folder().name else [beside]
    theirs = _keys_in([folder / settings.SECRET_KEY_FILE.name for folder in folders])
    replaced = _keys_in(sorted(settings.DATA_DIR.glob(_replaced_name("*"))))
    key = _signer(database, [*theirs.values(), settings.SECRET_KEY, *replaced.values()])
    home = next((file.parent for file, its_key in theirs.items() if its_key == key), None)
    return _with_settings(key, _settings_in(home) if home else {})


def require_usable(identity: Identity) -> None:
    """Under another key the restored site would sign everyone out, and a guest cannot sign in again."""
    if identity.key not in (None, settings.SECRET_KEY) and _key_in_file() != settings.SECRET_KEY:
        raise CommandError(
            f"Nothing was restored: {settings.SETTINGS_MODULE}, which DJANGO_SETTINGS_MODULE names, sets a SECRET_KEY "
            "that is not the backup's. Take that line out, then restore again."
        )


def refuse_a_backup_put_in_place() -> None:
    """For `serve`, when someone has copied one over the database. Under its own key it is simply the site."""
    if backup_files.TABLE in connection.introspection.table_names():
        with connection.cursor() as cursor:
            cursor.execute(f"SELECT value FROM {backup_files.TABLE} WHERE name = %s", [backup_files.KEY])
            if cursor.fetchone() != (settings.SECRET_KEY,):
                file = connection.settings_dict["NAME"]
                raise CommandError(
                    f"{file} is a backup, which would sign everyone out if it were served as it is. "
                    f'Run: chickenfoot restore --replace "{file}"'
                )


@contextmanager
def installed(identity: Identity, folder: Path) -> Iterator[None]:
    """Undone if the block fails. `folder` is for drafts, on the data folder's disk."""
    changes = {}
    if identity.key and identity.key != _key_in_file():
        changes[settings.DATA_DIR / _replaced_name(backup_files.stamp(timezone.now()))] = _key_in_file().encode()
        changes[settings.SECRET_KEY_FILE] = identity.key.encode()
    if lines := _new_lines(identity.portable):
        before = settings.SETTINGS_FILE.read_bytes() if settings.SETTINGS_FILE.exists() else b""
        changes[settings.SETTINGS_FILE] = before + f"\n# From the restored backup\n{lines}".encode()
    # Both versions are written first, so that neither changing nor undoing needs room on the disk.
    steps = [(file, folder / f"new-{file.name}", folder / f"old-{file.name}") for file in changes]
    for (file, new, old), contents in zip(steps, changes.values(), strict=True):
        new.touch(mode=0o600)
        new.write_bytes(contents)
        drafts.sync(new)
        if file.exists():
            shutil.copy(file, old)
    try:
        for file, new, _old in steps:
            new.replace(file)
        drafts.sync_folder(settings.DATA_DIR)
        yield
    except BaseException:
        for file, new, old in reversed(steps):
            if new.exists():
                continue
            if old.exists():
                old.replace(file)
            else:
                file.unlink()
        raise


def _with_settings(key: str | None, found: dict[str, str]) -> Identity:
    """What this computer has set already stays."""
    unset = {name: value for name, value in found.items() if not backup_files.is_set(name)}
    portable = {name: value for name, value in unset.items() if name in backup_files.PORTABLE}
    return Identity(key, portable, [name for name in backup_files.LEFT_OUT if name in unset])


def _new_lines(values: dict[str, str]) -> str:
    quoted = {name: value.replace("\\", "\\\\").replace("'", "\\'") for name, value in values.items()}
    return "".join(f"{name}='{value}'\n" for name, value in quoted.items())


def _signer(database: BaseDatabaseWrapper, keys: list[str]) -> str | None:
    """The one that signed the latest sign-ins. With none to go by, the first."""
    latest = Session.objects.using(database.alias).order_by("-expire_date")[:_SESSIONS_TRIED]
    for session in latest:
        for key in keys:
            with suppress(signing.BadSignature):
                signing.loads(session.session_data, key, SessionStore().key_salt, fallback_keys=[])
                return key
    return None if latest else keys[0]


def _keys_in(files: list[Path]) -> dict[Path, str]:
    found = {}
    for file in files:
        with suppress(OSError, UnicodeError):
            if key := file.read_text("utf-8-sig").strip():
                found[file] = key
    return found


def _settings_in(folder: Path) -> dict[str, str]:
    try:
        written = dotenv_values(folder / settings.SETTINGS_FILE.name, interpolate=False, encoding="utf-8-sig")
    except (OSError, UnicodeError):
        return {}
    return {name.upper(): value.strip(settings.SETTINGS_FILE_QUOTES) for name, value in written.items() if value}


def _key_in_file() -> str:
    return str(settings.SECRET_KEY_FILE.read_text().strip())


def _replaced_name(stamp: str) -> str:
    return f"{settings.SECRET_KEY_FILE.name}.before-{stamp}"
