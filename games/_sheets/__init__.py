"""Reading a family's old score sheets. No Django, so that `chickenfoot read_scores` needs no site."""

from games._sheets.cells import MAX_BYTES
from games._sheets.errors import AmbiguousDates, SheetError
from games._sheets.reader import read_scores
from games._sheets.scores import Line, ReadGame

__all__ = ["MAX_BYTES", "AmbiguousDates", "Line", "ReadGame", "SheetError", "read_scores"]
