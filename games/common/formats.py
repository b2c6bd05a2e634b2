"""Numbers, lists, moments and spreadsheets, as people write and read them."""

import csv
import io
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _


def whole_number(text: str) -> int | None:
    """None unless it is plain digits, and small enough for any database."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 19 else None


def listed(names: Sequence[str]) -> str:
    if len(names) < 2:
        return "".join(names)
    return _("%(others)s and %(last)s") % {"others": ", ".join(names[:-1]), "last": names[-1]}


def few(names: Sequence[str]) -> str:
    """As `listed`, or where that would run to several lines, how many there are."""
    return listed(names) if len(names) <= 3 else _("%(count)d players") % {"count": len(names)}


def how_long(until: datetime | None) -> str:
    if until is None:
        return _("until further notice")
    local = timezone.localtime(until)
    words = _("until %(moment)s") if until > timezone.now() else _("(this ended on %(moment)s)")
    return words % {"moment": f"{date_format(local, 'DATETIME_FORMAT')} {local.tzname()}"}


def as_text(cell: str) -> str:
    """An apostrophe stops a spreadsheet from reading -1+2 as a formula, or 007 as a number."""
    return cell if cell[:1].isalpha() or not cell else f"'{cell}"


def as_csv(rows: Sequence[Sequence[Any]]) -> str:
    """Each row is made as long as the first."""
    file = io.StringIO()
    file.write("\ufeff")  # Without a BOM, Excel garbles accents.
    csv.writer(file).writerows([*row, *[None] * (len(rows[0]) - len(row))] for row in rows)
    return file.getvalue()
