"""What a file holds, worked out in a process of its own where that could be slow or take much memory."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Iterable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple, TypeVar

from games.sheets.advice import Advice
from games.sheets.errors import NoYear, Place, Question, Remark, SheetError, gettext_noop
from games.sheets.excerpt import Excerpt, excerpt
from games.sheets.files import is_workbook
from games.sheets.reader import Reading
from games.sheets.scores import ReadGame

R = TypeVar("R", bound=Remark)
MAX_SECONDS = 120  # A Raspberry Pi needs them for the largest file.
MAX_MEMORY_BYTES = 2**30
_SMALL_BYTES = 20_000  # Text of this size is read in less time than a process takes to start.


class Report(NamedTuple):
    games: list[ReadGame]
    questions: list[Question]
    passed_over: list[Remark]
    excerpt: Excerpt


def read_scores(content: bytes, advice: Advice | None = None, near: Place | None = None) -> Report:
    """Raises SheetError, and nothing else, whatever it is given. The excerpt is `near`, or at the first question."""
    arguments = content, dict(advice or {}), near
    if len(content) <= _SMALL_BYTES and not is_workbook(content):
        return _report(*arguments)
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    process = context.Process(target=_send_report, args=(sender, *arguments), daemon=True)
    with receiver:
        with sender:
            process.start()
        try:
            found = receiver.recv() if receiver.poll(MAX_SECONDS) else None
        except (EOFError, OSError):
            found = None
        finally:
            process.kill()
            process.join()
    if isinstance(found, Report):
        return found
    raise found or SheetError(
        gettext_noop("That file takes too much time or memory to read. Delete any stray cells, or import it in parts.")
    )


def _send_report(sender: Connection, content: bytes, advice: Advice, near: Place | None) -> None:
    gc.disable()  # It would take a third of the time, in a process that is about to end.
    os.environ["RUST_BACKTRACE"] = "0"  # Out of memory, calamine would hang as it wrote one.
    if sys.platform != "win32":
        import resource

        os.nice(5)
        signal.alarm(MAX_SECONDS)  # In case the server is no longer there to end it.
        with suppress(ValueError, OSError):  # macOS allows no such limit.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    with suppress(MemoryError, BrokenPipeError):
        try:
            sender.send(_report(content, advice, near))
        except SheetError as error:
            sender.send(error)


def _report(content: bytes, advice: Advice, near: Place | None) -> Report:
    reading = Reading(content, advice)
    if not any(sheet.rows for sheet in reading.sheets):
        raise SheetError(gettext_noop("That file is empty."))
    # One answer may settle the same question in every game.
    questions = _firsts((_topic(question), question) for question in reading.questions)
    passed = _firsts(
        ((remark.sentence, remark.values.get("text") or remark.where), remark) for remark in reading.passed_over
    )
    places = [near, *(question.where for question in questions), *(game.where for game in reading.games[:1])]
    near = next(filter(None, places), Place(0, "", 1, 0))
    return Report(reading.games, questions, passed, excerpt(reading.sheets, reading.tables, near, advice))


def _firsts(keyed: Iterable[tuple[object, R]]) -> list[R]:
    found: dict[object, R] = {}
    for key, remark in keyed:
        found.setdefault(key, remark)
    return list(found.values())


def _topic(question: Question) -> object:
    if isinstance(question, NoYear):
        return question.where and question.where.sheet
    return (question.sentence, question.choices[0].key) if question.choices[1:] else (question.sentence, question.where)
