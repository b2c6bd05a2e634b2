"""Locks between processes, which the system lets go of however a process ends."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.files import locks


class Taken(Exception):
    pass


@contextmanager
def held(file: Path, *, is_shared: bool = False) -> Iterator[None]:
    """Never waits. Raises Taken."""
    descriptor = os.open(file, os.O_RDWR | os.O_CREAT, 0o600)
    try:
        try:
            is_mine = locks.lock(descriptor, (locks.LOCK_SH if is_shared else locks.LOCK_EX) | locks.LOCK_NB)
        except OSError:  # Some network drives have no locks, which is no reason to refuse them a backup.
            is_mine = True
        if not is_mine:
            raise Taken(file)
        yield
    finally:
        os.close(descriptor)
