"""From a file's bytes to text."""

from math import inf

import charset_normalizer

# Left to choose among all encodings, it would read a short "Hélène" as "Hélčne".
_ENCODINGS = ["utf_8", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]


def decode(content: bytes) -> str | None:
    """None if it is not text. What is valid UTF-8 is that, however unlikely its letters look to the library."""
    found = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=inf)
    readable = (each for each in found if 10 * str(each).count("\0") <= len(str(each)))
    best = min(readable, key=lambda each: each.encoding != "utf_8", default=None)
    return None if best is None else str(best)
