"""What a command leaves behind when it is stopped: no drafts, and a SQLite site in one whole file."""

import atexit
import gc
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.base import CommandError
from django.db import connection

from games.consumers import _on_the_loop, flusher


@contextmanager
def tidily_if_stopped() -> Iterator[None]:
    """By default these signals end the process on the spot. One that is ignored, as under nohup, stays so."""
    stops = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]
    taken = [each for each in stops if signal.getsignal(each) == signal.SIG_DFL]
    for each in taken:
        signal.signal(each, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        raise CommandError("Stopped before the end.") from None
    finally:
        for each in taken:
            signal.signal(each, signal.SIG_DFL)


def leave_one_file_at_exit() -> None:
    # After a graceful stop uvicorn raises the signal again, which by default would end the process there and then.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:  # So not under nohup.
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))  # The terminal was closed.
    atexit.register(_close_last)


def _close_last() -> None:
    """SQLite deletes its log when the last connection closes. Every other thread has ended by now."""
    _on_the_loop.forget_connection()
    gc.collect()  # Which closes those threads' connections.
    flusher.empty_log()
    connection.close()
