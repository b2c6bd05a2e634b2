"""The check that a stencil does nothing with a blank but print it, since its value is not yet known."""

import html
import re
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, NoReturn, TypeVar, TypeVarTuple, cast

from django.template import TemplateSyntaxError
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.safestring import SafeString

from games.live.lines import Lines, line_by_line

_Facts = tuple[tuple[str, Hashable], ...]
_MARKER = re.compile(r"\0(\w+)\0")
T = TypeVar("T")
Args = TypeVarTuple("Args")


class Blank:
    """Stands where the value will go. Each look-up gives a new marker, and every marker must come out whole."""

    def __init__(self, template: str, name: str, number: int = 0) -> None:
        self._template, self._name, self._number = template, name, number
        self._look_ups = 0

    def __call__(self) -> "Blank":
        """A template calls any callable that it looks up."""
        if self._number:
            return self
        self._look_ups += 1
        return Blank(self._template, self._name, self._look_ups)

    def __str__(self) -> str:
        return f"\0Blank {self._name} {self._number}\0"  # With both cases and spaces, so that a filter spoils it.

    def __bool__(self) -> NoReturn:
        self._refuse()

    def replace_in(self, rendered: str, marker: str) -> str:
        printed = re.compile(f"\0Blank {self._name} (\\d+)\0")
        if set(range(1, self._look_ups + 1)) - set(map(int, printed.findall(rendered))):
            self._refuse()
        return printed.sub(lambda _found: marker, rendered)

    def _refuse(self) -> NoReturn:
        raise TemplateSyntaxError(
            f"{self._template} may only print the blank {self._name!r}. To test or filter it, pass it as a fact."
        )


class _Cut(NamedTuple):
    lines: Lines
    patterns: list[tuple[int, str]]  # The lines with blanks in them, by number.
    gaps: list[tuple[int, str]]  # The lines that give way to other Lines, last first.


class Stencils(NamedTuple):
    language: str

    def __call__(self, template: str, blanks: Mapping[str, object] | None = None, /, **facts: Hashable) -> Lines:
        """The template may branch on `facts`, which should take few values. It may only print `blanks`.

        A blank takes Lines, or any other value, which is escaped unless it is safe. Raises TemplateSyntaxError if
        the template tests, filters or looks into a blank.
        """
        if not blanks:
            return _cut(template, self.language, (), (), tuple(facts.items())).lines
        values = {
            name: value if type(value) in (int, SafeString) else html.escape(str(value)).replace("\n", " ")
            for name, value in blanks.items()
            if type(value) is not Lines
        }
        cut = _cut(template, self.language, tuple(blanks), tuple(values), tuple(facts.items()))
        lines = list(cut.lines)
        for number, pattern in cut.patterns:
            lines[number] = pattern % values
        for number, name in cut.gaps:
            lines[number : number + 1] = cast(Lines, blanks[name])
        return Lines(lines)


def stencils() -> Stencils:
    """In the active language."""
    return Stencils(translation.get_language() or "en")


@lru_cache(maxsize=8192)
def _cut(template: str, language: str, blanks: tuple[str, ...], inline: tuple[str, ...], facts: _Facts) -> _Cut:
    path = template
    markers = {name: Blank(path, name) for name in blanks}
    with translation.override(language):
        text: str = render_to_string(path, {**dict(facts), **markers})
    for name, blank in markers.items():
        text = blank.replace_in(text, f"\0{name}\0" if name in inline else f"\f\0{name}\0\f")
    cut = _Cut(Lines(line for piece in text.split("\f") for line in line_by_line(piece)), [], [])
    for number, line in enumerate(cut.lines):
        if (alone := _MARKER.fullmatch(line)) and alone[1] not in inline:
            cut.gaps.insert(0, (number, alone[1]))
        elif "\0" in line:
            cut.patterns.append((number, _MARKER.sub(r"%(\1)s", line.replace("%", "%%"))))
    return cut


class Memo:
    """Lets one version of a table reuse what the one before rendered. Unlike a shared cache, no table crowds it out."""

    def __init__(self, previous: "Memo | None" = None) -> None:
        self._before: dict[Hashable, Any] = (previous._now or previous._before) if previous else {}
        self._now: dict[Hashable, Any] = {}

    def __call__(self, render: Callable[[*Args], T], *args: *Args) -> T:
        """`render` must depend on its arguments alone."""
        key = render, args
        made = self._now.get(key)
        if made is None:
            made = self._now[key] = self._before.get(key) or render(*args)
        return made
