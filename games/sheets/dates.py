"""Dates, with day and month settled once for a whole file."""

import re
from collections.abc import Collection
from datetime import UTC, datetime
from typing import Any, NamedTuple

from dateutil import parser
from openpyxl.utils.datetime import from_excel

from games.sheets.cells import AmbiguousDates, Place, SheetError, gettext_noop
from games.sheets.words import unaccented

_FRENCH = "janv janvier,fev fevr fevrier,mars,avr avril,mai,juin,juil juillet,aout,septembre,octobre,novembre,decembre"


class _EnglishAndFrench(parser.parserinfo):
    MONTHS: list[Any] = [
        (*en, *fr.split()) for en, fr in zip(parser.parserinfo.MONTHS, _FRENCH.split(","), strict=True)
    ]
    JUMP = [*parser.parserinfo.JUMP, "er"]

    def convertyear(self, year: int, century_specified: bool = False) -> int:
        """A score sheet is of the past."""
        full = super().convertyear(year, century_specified)
        return full - 100 if year < 100 and full > datetime.now(UTC).year else full


_PARSER = parser.parser(_EnglishAndFrench())
_MONTH = "(?:{})\\.?".format("|".join(name for names in _EnglishAndFrench.MONTHS for name in names))
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th|er)?", r"'?(?:\d{4}|\d\d)"
_NUMERIC = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.]{_YEAR}")
_DATE = re.compile(
    rf"(?<![\w/.-])(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|(?:19|20)\d{{6}}|{_NUMERIC.pattern}"
    rf"|{_DAY}[-/ ]?(?:of )?{_MONTH}[-/, ]{{0,2}}{_YEAR}|{_MONTH}[- ]{_DAY}[-, ]{{1,2}}{_YEAR})(?!\d)"
    r"(?:[ T]\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)?",
    re.IGNORECASE | re.ASCII,
)


class Written(NamedTuple):
    text: str
    where: Place


def find(text: str, where: Place) -> Written | None:
    """The date in a title or a cell."""
    match = _DATE.search(unaccented(text))
    return Written(match[0], where) if match else None


def in_column(text: str, where: Place) -> Written | None:
    """As `find`, where a number can only be a spreadsheet's count of days."""
    if re.fullmatch(r"[1-6]\d{4}(\.\d{1,15})?", text, re.ASCII):
        return Written(f"{from_excel(float(text)):%Y-%m-%d %H:%M}", where)
    return find(text, where)


def settle(dates: Collection[Written], order: str) -> dict[str, datetime]:
    """By their text. `order` is "dmy" or "mdy", or empty to go by the dates themselves."""
    numeric = [(date, int(match[1]), int(match[2])) for date in dates if (match := _NUMERIC.match(date.text))]
    proofs = {
        "dmy": [date for date, first, _ in numeric if first > 12],
        "mdy": [date for date, _, then in numeric if then > 12],
    }
    order = order or next((each for each in sorted(proofs, key=lambda each: -len(proofs[each])) if proofs[each]), "")
    if not order:
        for date, first, then in numeric:
            if first != then:
                reason = gettext_noop("%(date)s could have its day or its month first. Please say which.")
                raise AmbiguousDates(reason, date.where, date=date.text)
    for date in proofs.get({"dmy": "mdy", "mdy": "dmy"}.get(order, ""), ()):
        reason = gettext_noop("%(date)s is no date if day and month are in the same order as in the rest of the file.")
        raise SheetError(reason, date.where, date=date.text)
    once_each = {date.text: date for date in reversed(list(dates))}
    return {text: _parse(date, order == "dmy" and bool(_NUMERIC.match(text))) for text, date in once_each.items()}


def _parse(date: Written, is_day_first: bool) -> datetime:
    try:
        moment = _PARSER.parse(date.text, dayfirst=is_day_first, ignoretz=True)
    except (ValueError, OverflowError):
        moment = None
    if moment is None or not 1900 <= moment.year < 2200:
        raise SheetError(gettext_noop("“%(text)s” is not a date. Write it as 2019-01-13."), date.where, text=date.text)
    return moment
