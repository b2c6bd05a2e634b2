"""Cutting rendered HTML into the lines that sockets compare."""

import re
from collections.abc import Mapping

from django.template.loader import render_to_string

from games.presenters.lines import Lines

_BEFORE_A_TAG = re.compile(r"\n\s*(?=<\w)")
_LINE_BREAK = re.compile(r"\s*\n\s*")


def line_by_line(html: str) -> Lines:
    """A line for each one that begins with an opening tag, so that wrapping and indenting a template costs nothing."""
    return Lines(filter(None, (_LINE_BREAK.sub(" ", line.strip()) for line in _BEFORE_A_TAG.split(html))))


def render_lines(template: str, context: Mapping[str, object]) -> Lines:
    return line_by_line(render_to_string(template, context))
