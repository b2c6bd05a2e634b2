"""What stops a file from being read, and what only a person can settle."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


def gettext_noop(sentence: str) -> str:
    """Marks it for `make messages`. Django's own needs settings."""
    return sentence


def letters(column: int) -> str:
    """As a spreadsheet heads it, counting from 0."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class Place(NamedTuple):
    sheet: int
    title: str  # Empty unless the file has several worksheets.
    row: int
    column: int

    def __str__(self) -> str:
        return f"{letters(self.column)}{self.row}"


class Choice(NamedTuple):
    """One answer to a question: a piece of advice, as `advice.py` describes it."""

    label: str  # It may name its question's values.
    key: str
    value: str


class SheetError(Exception):
    """`str()` gives it in English. A site translates `sentence` and fills in `values` itself."""

    def __init__(self, sentence: str, **values: object) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.values = {name: value[:60] if isinstance(value, str) else value for name, value in values.items()}

    def __str__(self) -> str:
        return self.worded(str)

    def worded(self, translate: Callable[[str], str]) -> str:
        return translate(self.sentence) % self.values


class Remark(SheetError):
    """Something said of one place in a file, and what a person can do about it."""

    def __init__(self, sentence: str, where: Place | None = None, *choices: Choice, **values: object) -> None:
        super().__init__(sentence, **values)
        self.where = where
        self.choices: Sequence[Choice] = choices

    def worded(self, translate: Callable[[str], str]) -> str:
        cause = super().worded(translate)
        if self.where is None:
            return cause
        on_sheet = gettext_noop("Sheet “%(sheet)s”, cell %(cell)s: %(cause)s")
        frame = on_sheet if self.where.title else gettext_noop("Cell %(cell)s: %(cause)s")
        return translate(frame) % {"sheet": self.where.title, "cell": self.where, "cause": cause}


class Question(Remark):
    """Nothing is saved until it is answered, by one of `choices` or by a change to the grid."""


class NoYear(Question):
    """Its answer is typed, and not chosen."""
