"""Templates for what changes on every move, rendered once and then only filled in.

Django takes milliseconds over a table, and a move needs one for each seat. So a stencil's template is rendered once
for each language and combination of `facts`, with markers where its `blanks` go, and after that it is a string to fill.
"""

import html
from collections.abc import Hashable, Mapping
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

_Facts = tuple[tuple[str, Hashable], ...]


class Stencils:
    def __init__(self) -> None:
        self.language = translation.get_language()

    def __call__(self, template: str, blanks: Mapping[str, object] | None = None, /, **facts: Hashable) -> SafeString:
        """The template may branch on `facts`, which should take few values. It may only print `blanks`."""
        if not blanks:
            return _whole(template, self.language, tuple(facts.items()))
        pieces, order = _cut(template, self.language, tuple(blanks), tuple(facts.items()))
        values = [value if type(value) is SafeString else html.escape(str(value)) for value in blanks.values()]
        filled = list(pieces)
        filled[1::2] = [values[place] for place in order]
        return SafeString("".join(filled))


def joined(parts: list[SafeString]) -> SafeString:
    """A line each, since a socket is sent only the lines that change."""
    return SafeString("\n".join(parts))


@lru_cache(maxsize=8192)
def _whole(template: str, language: str, facts: _Facts) -> SafeString:
    return SafeString(_render(template, language, dict(facts)))


@lru_cache(maxsize=4096)
def _cut(template: str, language: str, blanks: tuple[str, ...], facts: _Facts) -> tuple[list[str], list[int]]:
    """The text and its gaps by turns, and which blank goes in each gap."""
    markers = {name: f"\0{place}\0" for place, name in enumerate(blanks)}
    pieces = _render(template, language, {**dict(facts), **markers}).split("\0")
    return pieces, [int(place) for place in pieces[1::2]]


def _render(template: str, language: str, context: dict[str, Hashable]) -> str:
    with translation.override(language):
        text = render_to_string(f"table/{template}.html", context)
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))
