"""HTML for live pages: rendered once where it can be, and sent as a patch of the lines that a socket has had."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache, lru_cache
from json.encoder import encode_basestring_ascii as quoted
from typing import Any, ParamSpec, TypeVar

import jinja2
import jinja2.ext
from django.template import engines
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext, override
from markupsafe import Markup

P = ParamSpec("P")
T = TypeVar("T")

NOTHING = SafeString()
_language = ContextVar("language", default="")


def active_language() -> str:
    return _language.get() or get_language() or "en"


@contextmanager
def in_language(language: str) -> Iterator[None]:
    """As `translation.override`, whose language is read under a lock that every thread shares."""
    token = _language.set(language)
    try:
        with nullcontext() if get_language() == language else override(language):
            yield
    finally:
        _language.reset(token)


def render(template: str, /, **context: object) -> SafeString:
    """A `.jinja` template is one that is rendered too often for Django's slower engine."""
    if template.endswith(".jinja"):
        return SafeString(_jinja(active_language(), template).render(context))
    return SafeString(_by_tag(render_to_string(template, context)))


def cached_by_language(work: Callable[P, T]) -> Callable[P, T]:
    """`work` must depend on the active language and its arguments alone. So none may be a row, which equals itself
    after it has changed."""
    cached: Any = lru_cache(maxsize=8192)(lambda language, /, *args, **kwargs: work(*args, **kwargs))
    return lambda *args, **kwargs: cached(active_language(), *args, **kwargs)


@cached_by_language
def fragment(template: str, /, **context: Hashable) -> SafeString:
    """As `render`, for a piece that is often the same."""
    return render(template, **context)


def joined(parts: Iterable[SafeString]) -> SafeString:
    return SafeString("\n".join(filter(None, parts)))


def on_one_line(html: SafeString) -> SafeString:
    """For an item of a long list, which comes and goes whole."""
    return SafeString(html.replace("\n", " "))


@lru_cache(maxsize=32)  # The seats of one table ask for the same patch of what they share, one after another.
def patch(old_html: str, new_html: str) -> str:
    """A JSON list of new lines, and of [start, end] runs of old ones. static/live/patches.js applies it.

    Most of a page is the same after a change, so this is both smaller and cheaper than compressing it for each socket.
    """
    old, new = _lines(old_html), _lines(new_html)
    places = dict(zip(old, range(len(old)), strict=True))
    known = (*old, None)  # No line is None, so a run ends there without a test of its length.
    steps = []
    start = end = 0
    for line in new:
        if known[end] == line:
            end += 1
            continue
        if start < end:
            steps.append(f"[{start},{end}]")
        if line in places:
            start = places[line]
            end = start + 1
        else:
            steps.append(quoted(line))
            start = end
    if start < end:
        steps.append(f"[{start},{end}]")
    return f"[{','.join(steps)}]"


def _lines(html: str) -> list[str]:
    return html.split("\n") if html else []


def _by_tag(html: str) -> str:
    """A line for each one that begins with an opening tag, so that wrapping and indenting a template costs nothing."""
    lines = [line for each in html.split("\n") if (line := each.strip())]
    return "".join([f"\n{line}" if line[0] == "<" and line[1:2] != "/" else f" {line}" for line in lines])[1:]


class _ByTag(jinja2.ext.Extension):
    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        # As a filter, so that Jinja translates each constant once, while it compiles.
        return re.sub(r"""\b_\((".*?"|'.*?')\)""", r"(\1|translated)", _by_tag(source))


@cache
def _jinja(language: str, name: str) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(engines["django"].dirs),
        extensions=[_ByTag],
        undefined=jinja2.StrictUndefined,
        autoescape=True,
    )
    environment.filters["translated"] = lambda text: Markup(gettext(text))
    environment.globals.clear()  # They would be copied for each rendering.
    return environment.get_template(name)
