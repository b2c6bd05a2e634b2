"""Finding the records in a file: one JSON document, or JSON SafeString."""

import json
from collections.abc import Iterator

from games.engine.record import BadRecord, Replay, replay

MAX_FILE_BYTES = 128 * 2**20
MAX_RECORD_CHARACTERS = 2**20  # The longest real game, indented, is under a tenth of this.


def replay_file(content: bytes) -> Iterator[Replay | BadRecord]:
    """One outcome for each record, so that a bad one hides none of those after it."""
    if len(content) > MAX_FILE_BYTES:
        yield BadRecord(f"the file is larger than {MAX_FILE_BYTES // 2**20} MiB: split it")
        return
    text = _decode(content)
    # Not splitlines(), which would also break at a U+2028 inside a name.
    lines = [line for line in text.replace("\r", "\n").split("\n") if line.strip()]
    if not lines:
        yield BadRecord("the file is empty")
        return
    for document in lines if _is_json_lines(text, lines) else [text]:
        try:
            yield replay(_parse(document))
        except BadRecord as error:
            yield error


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        # What Windows editors call ANSI. Only names can be affected, never a score.
        return content.decode("cp1252", errors="replace")


def _is_json_lines(text: str, lines: list[str]) -> bool:
    try:
        _parse(text)
    except BadRecord:
        # A broken indented record deserves one error, not one for each of its lines.
        return any(map(_looks_whole, lines)) or all(line.startswith("{") for line in lines)
    return False


def _looks_whole(line: str) -> bool:
    line = line.strip("\ufeff \t")
    return line.startswith("{") and line.endswith("}") and '"format"' in line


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
