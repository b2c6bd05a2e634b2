"""A stopped SQLite site is one whole file, which is what a host will copy."""

import atexit
import gc
import signal
import sys

from django.db import connection

from games.consumers import _on_the_loop, flusher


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
