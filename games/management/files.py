"""What the commands that read a file share."""

import sys
from pathlib import Path

from django.core.management.base import CommandError


def read_file(name: str, most: int) -> bytes:
    """A byte more than `most` if there is one, so that the reader can name its limit."""
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise CommandError(f"cannot read {name}: {error.strerror}") from None


def printable(text: str) -> str:
    """With a ? for whatever this terminal cannot show."""
    encoding = sys.stdout.encoding or "utf-8"
    return text.encode(encoding, "replace").decode(encoding)
