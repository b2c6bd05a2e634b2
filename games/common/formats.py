"""Numbers, lists and moments, as people write and read them."""

from collections.abc import Sequence
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal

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


def rounded(number: float, places: int = 1) -> float:
    """As people do it, with a half going up. A sum of floats may fall a hair short of the half that it means."""
    return float(Decimal(f"{number:.9f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP))


def seconds_until(moment: datetime | None) -> int | None:
    return max(0, round((moment - timezone.now()).total_seconds())) if moment else None
