"""Dates, with day and month settled once for a whole file."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from dateutil import parser

from games.sheets import words
from games.sheets.advice import Advice
from games.sheets.errors import Choice, NoYear, Place, Question, gettext_noop


class _EnglishAndFrench(parser.parserinfo):
    MONTHS: list[Any] = [tuple(names) for names in words.MONTHS]
    JUMP = [*parser.parserinfo.JUMP, "er"]

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """A score sheet is of the past."""
        full = super().convertyear(year, century_specified)
        return full - 100 if year < 100 and full > datetime.now(UTC).year else full


_PARSER, _FLAGS = parser.parser(_EnglishAndFrench()), re.IGNORECASE | re.ASCII
_MONTH = "(?:{})\\.?".format("|".join(name for names in words.MONTHS for name in names))
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th|er)?", r"'?(?:\d{4}|\d\d)"
_DAY_AND_MONTH = rf"(?:{_DAY}[-/. ]{{0,2}}(?:of )?{_MONTH}|(?<![a-z]){_MONTH}[- ]{_DAY}(?!\d))"
_NUMERIC = re.compile(r"(\d\d?)[-/.](\d\d?)(?!\d)")
_DATE = re.compile(
    rf"(?<!\d)(?<!\d[/.])(?:\d{{4}}[-/._]\d\d?[-/._]\d\d?|(?:19|20)\d\d[01]\d[0-3]\d|{_NUMERIC.pattern}[-/.]{_YEAR}"
    rf"|{_DAY_AND_MONTH}[-/, ]{{0,2}}{_YEAR})(?!\d)(?:[ T]\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)?",
    _FLAGS,
)
_NO_YEAR = re.compile(rf"(?<!\d){_DAY_AND_MONTH}(?![a-z]|,? \d{{3}})|^(\d\d?)/(?!0?\1$)\d\d?$", _FLAGS)
_LIKE_A_DATE = re.compile(
    r"\d\d?\w{0,2} ([a-z]{4,}),? \d{3,5}|([a-z]{4,}) \d\d?\w{0,2},? \d{3,5}|\d{1,5}[-/]\d{1,3}[-/]\d{1,5}", _FLAGS
)
_SERIAL = re.compile(r"[2-5]\d{4}(\.\d{1,15})?", re.ASCII)  # A spreadsheet's count of days, from 1954 on.
YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_ORDERS = (
    Choice(gettext_noop("Day first: %(dmy)s"), "dates", "dmy"),
    Choice(gettext_noop("Month first: %(mdy)s"), "dates", "mdy"),
)


@lru_cache(maxsize=2**15)
def find(text: str) -> str:
    """The date in a title or a cell, whatever words are beside it."""
    if _SERIAL.fullmatch(text):
        return f"{datetime(1899, 12, 30, tzinfo=UTC) + timedelta(float(text)):%Y-%m-%d %H:%M}"
    text = words.unaccented(text)
    match = any(map(str.isdigit, text)) and (_DATE.search(text) or _NO_YEAR.search(text))
    if match:
        return match[0].replace("_", "-")
    # A date with a slip in it is still one, or its game would take another's.
    months = [name for names in words.MONTHS for name in names if len(name) > 3]
    like = _LIKE_A_DATE.search(text)
    return (
        like[0]
        if like and (not (word := like[1] or like[2]) or get_close_matches(word.lower(), months, 1, 0.75))
        else ""
    )


@lru_cache(maxsize=2**15)
def has_several(text: str) -> bool:
    return len({each[0] for each in _DATE.finditer(words.unaccented(text))}) > 1


@lru_cache(maxsize=2**15)
def as_double(text: str) -> int | None:
    """A spreadsheet turns 6-6 into the sixth of June."""
    parts = [word for word in words.words_of(text) if not YEAR.fullmatch(word)]
    months = {name: number for number, names in enumerate(words.MONTHS, 1) for name in names}
    numbers = [int(part) if part.isascii() and part.isdigit() else months.get(part) for part in parts]
    return numbers[0] if len(numbers) == 2 and numbers[0] == numbers[1] else None


def are_doubles(texts: Sequence[str]) -> bool:
    """Real dates may have the same day and month too, but those do not count down, or include 0-0."""
    doubles = [double for double in map(as_double, texts) if double is not None]
    return len(doubles) == len(texts) > 1 and (0 in doubles or doubles[0] > doubles[1])


class Calendar:
    def __init__(self, texts: Iterable[str], advice: Advice) -> None:
        """`texts` are all of a file's that hold a date."""
        pairs = [(int(match[1]), int(match[2])) for text in set(texts) if (match := _NUMERIC.match(find(text)))]
        proofs = Counter("dmy" if day > 12 else "mdy" for day, month in pairs if (day > 12) != (month > 12))
        self._order = advice.get("dates") or max(proofs, key=proofs.__getitem__, default="")
        self._read: dict[str, datetime] = {}

    def read(self, text: str, where: Place, year: str, *ways_out: Choice) -> datetime:
        """Naive, and midnight where no time was written. `year` is for a date that has none."""
        date = find(text)
        if has_several(text):
            raise Question(gettext_noop("“%(text)s” has two dates. Keep one."), where, *ways_out, text=text)
        if _NO_YEAR.fullmatch(date):
            if not year:
                raise NoYear(gettext_noop("“%(text)s” has no year. Please say which."), where, text=text)
            date += f"/{year}" if "/" in date else f" {year}"
        if date not in self._read:
            self._read[date] = self._parse(date, text, where, ways_out)
        return self._read[date]

    def _parse(self, date: str, text: str, where: Place, ways_out: Sequence[Choice]) -> datetime:
        if (numeric := _NUMERIC.match(date)) and (first := int(numeric[1])) != (then := int(numeric[2])):
            if not self._order and max(first, then) <= 12:
                reason = gettext_noop("%(date)s could have its day or its month first. Please say which.")
                with suppress(ValueError, OverflowError):  # Then it is no date in either order.
                    dmy, mdy = (_PARSER.parse(date, dayfirst=each).date() for each in (True, False))
                    raise Question(reason, where, *_ORDERS, date=date, dmy=dmy, mdy=mdy)
            if (then if self._order == "dmy" else first) > 12 >= min(first, then):
                reason = gettext_noop(
                    "%(date)s is no date if day and month are in the same order as in the rest of the file."
                )
                raise Question(reason, where, date=date)
        try:
            moment = _PARSER.parse(date, dayfirst=bool(numeric) and self._order == "dmy", ignoretz=True)
        except (ValueError, OverflowError):
            moment = None
        if moment is None or not _DATE.fullmatch(date) or not 1900 <= moment.year < 2200:
            raise Question(
                gettext_noop("“%(text)s” is not a date. Write it as 2019-01-13."), where, *ways_out, text=text
            )
        return moment
