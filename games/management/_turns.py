"""`serve` and `restore` take turns with the data folder, and a site that is half restored is not served."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError

from games.hosting._services import drafts, locks


@contextmanager
def serving() -> Iterator[None]:
    with _lock("A backup is being restored. Start the site when that has finished.", is_shared=True):
        require_whole()
        yield


@contextmanager
def restoring() -> Iterator[None]:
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
            stack.enter_context(locks.held(settings.DATA_DIR / ".lock", is_shared=is_shared))
        except locks.Taken:
            raise CommandError(refusal) from None
        except PermissionError as error:
            raise CommandError(f"{error.filename} cannot be written ({error.strerror}).") from None
        yield
