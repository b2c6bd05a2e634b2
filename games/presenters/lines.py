"""HTML a line at a time, as sockets send it. A line that does not change is never copied or hashed again."""

from collections.abc import Iterable
from itertools import chain

from django.utils.safestring import SafeString


class Lines(tuple[str, ...]):
    """Safe HTML, with no line break inside any line."""

    __slots__ = ()

    @property
    def html(self) -> SafeString:
        return SafeString("\n".join(self))


def lines_of(html: SafeString) -> Lines:
    return Lines(html.split("\n") if html else ())


def joined(parts: Iterable[Lines]) -> Lines:
    return Lines(chain.from_iterable(parts))
