"""Reading a family's old score sheets. No Django, so that `chickenfoot read_scores` needs no site."""

from games.sheets.cells import MAX_BYTES, AmbiguousDates, SheetError
from games.sheets.reader import read_scores
from games.sheets.scores import Line, ReadGame

__all__ = ["MAX_BYTES", "AmbiguousDates", "Line", "ReadGame", "SheetError", "read_scores"]
