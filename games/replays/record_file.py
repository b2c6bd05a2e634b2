"""Finding the records in a file: any number of JSON documents, each beginning on a new line."""

import json
import re
from collections.abc import Iterator

from games.engine.record import BadRecord, Replay, replay
from games.text import decode

MAX_FILE_BYTES = 128 * 2**20
MAX_RECORD_CHARACTERS = 2**20  # The longest real game, indented, is under a tenth of this.
# Inside a JSON document, every line break has punctuation on one side. A record that was cut short may end in some.
_BETWEEN_RECORDS = re.compile(r'(?<=[^\s\[{,:])[^\S\n]*+\n\s*+(?=[^\]},:])|\n(?=[ \t\ufeff]*+\{.*"format")')


def replay_file(content: bytes) -> Iterator[Replay | BadRecord]:
    """One outcome for each record, so that a bad one hides none of those after it."""
    if len(content) > MAX_FILE_BYTES:
        yield BadRecord(f"the file is larger than {MAX_FILE_BYTES // 2**20} MiB: split it")
        return
    text = decode(content)
    if text is None or not text.strip():
        yield BadRecord("the file is not text" if text is None else "the file is empty")
        return
    for document in filter(str.strip, _BETWEEN_RECORDS.split(text.replace("\r", "\n"))):
        try:
            yield replay(_parse(document))
        except BadRecord as error:
            yield error


def _parse(document: str) -> object:
    if len(document) > MAX_RECORD_CHARACTERS:
        raise BadRecord(f"a record may be at most {MAX_RECORD_CHARACTERS:,} characters long")
    try:
        # Joining files leaves a BOM at the start of a line.
        return json.loads(document.lstrip("\ufeff"), parse_float=_number)
    except RecursionError:
        raise BadRecord("not a record: the JSON is nested too deeply") from None
    except ValueError as error:
        raise BadRecord(f"not valid JSON: {error}") from None


def _number(text: str) -> float:
    """Some tools write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number
