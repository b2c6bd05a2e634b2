"""What cannot be read, and where."""

from collections.abc import Callable
from typing import NamedTuple


class Place(NamedTuple):
    sheet: str  # Empty unless the file has several.
    row: int


def gettext_noop(sentence: str) -> str:
    """Marks it for `make messages`. Django's own needs settings."""
    return sentence


class SheetError(ValueError):
    """`str()` gives it in English. A site translates `sentence` and fills in `values` itself."""

    def __init__(self, sentence: str, where: Place | None = None, **values: object) -> None:
        self.sentence, self.where = sentence, where
        self.values = {name: value[:60] if isinstance(value, str) else value for name, value in values.items()}
        super().__init__(self.worded(str))

    def worded(self, translate: Callable[[str], str]) -> str:
        cause = translate(self.sentence) % self.values
        if self.where is None:
            return cause
        on_sheet = gettext_noop("Sheet “%(sheet)s”, row %(row)d: %(cause)s")
        frame = on_sheet if self.where.sheet else gettext_noop("Row %(row)d: %(cause)s")
        return translate(frame) % {"sheet": self.where.sheet, "row": self.where.row, "cause": cause}


class AmbiguousDates(SheetError):
    """Only a person can say whether the day or the month comes first."""
