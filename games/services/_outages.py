"""Why nothing can be saved just now, in words for the players and for the log."""

import logging

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

from games._disk import is_disk_full
from games._process import this_worker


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
