"""From a file's bytes to text."""

import charset_normalizer

# Left to choose among all encodings, it would read a short "Hélène" as "Hélčne".
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def decode(content: bytes) -> str | None:
    """None if it is not text."""
    found = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    return None if found is None else str(found)
