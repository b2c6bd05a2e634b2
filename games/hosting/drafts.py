"""Private folders for files that are not whole yet, and the locks that tell them from what a killed process left."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.files import locks

from games.hosting import backup_files

_PREFIX = ".chickenfoot-draft-"
_LOCK = "lock"
_STALE_SECONDS = 3600


class LockTaken(Exception):
    pass


@contextmanager
def file_lock(file: Path, *, is_shared: bool = False) -> Iterator[None]:
    """Never waits. Raises Taken."""
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        try:
            is_mine = locks.lock(descriptor, (locks.LOCK_SH if is_shared else locks.LOCK_EX) | locks.LOCK_NB)
        except OSError:  # Some network drives have no locks, which is no reason to refuse them a backup.
            is_mine = True
        if not is_mine:
            raise LockTaken(file)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def folder_in(parent: Path) -> Iterator[Path]:
    """On the disk that the file is meant for, so that it can be put there in one step."""
    clear()
    _clear_in(parent)
    is_elsewhere = parent not in _own_folders()
    if is_elsewhere:
        with suppress(OSError):  # The site's disk may be full, and this one not.
            _note().write_bytes(os.fsencode(parent.resolve()))
    try:
        with (
            tempfile.TemporaryDirectory(prefix=_PREFIX, dir=parent, ignore_cleanup_errors=True) as folder,
            file_lock(Path(folder, _LOCK)),
        ):
            yield Path(folder)
    finally:
        if is_elsewhere:
            with suppress(OSError):
                _note().unlink()


def publish(draft: Path, file: Path) -> None:
    """Whole and on the disk, or not at all. Raises FileExistsError rather than replace anything."""
    sync(draft)
    try:
        os.link(draft, file)
    except OSError:  # A memory stick has no links.
        if os.path.lexists(file):
            raise FileExistsError(file) from None
        draft.rename(file)
    sync_folder(file.parent)


def sync(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened)


def sync_folder(folder: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def clear() -> None:
    for folder in _own_folders():
        _clear_in(folder)
    with suppress(OSError):
        _clear_in(elsewhere := Path(os.fsdecode(_note().read_bytes())))
        if elsewhere.is_dir() and not any(elsewhere.glob(f"{_PREFIX}*")):  # A memory stick may be out just now.
            _note().unlink()
    for earlier in backup_files.folder().glob(".draft-" + "[a-z0-9_]" * 8):  # As earlier versions named theirs.
        with suppress(OSError):
            if _is_stale(earlier):
                shutil.rmtree(earlier)


def _clear_in(parent: Path) -> None:
    for folder in parent.glob(f"{_PREFIX}*"):
        with suppress(OSError, LockTaken):
            # An empty one may be about to be locked.
            if any(file.name != _LOCK for file in folder.iterdir()) or _is_stale(folder):
                with file_lock(folder / _LOCK):
                    pass  # Windows cannot delete it while it is held.
                shutil.rmtree(folder)


def _is_stale(folder: Path) -> bool:
    return folder.stat().st_mtime < time.time() - _STALE_SECONDS


def _own_folders() -> tuple[Path, Path]:
    return settings.DATA_DIR, backup_files.folder()


def _note() -> Path:
    """Names the folder that `backup FILE` is writing in."""
    return Path(settings.DATA_DIR, ".drafting-in")
