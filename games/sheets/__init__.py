"""Reading a family's old score sheets. No Django, so that `chickenfoot read_scores` needs no site.

`files` gives a `grid` of text, which is cut into `tables`. Their `columns`, `rows` and `grouping` say which cells make
up each game as it is `written`, `titles` dates those, and `scores` checks them. `reader` accounts for all the rest.
"""

from games.sheets.errors import Choice, Place, Question, Remark, SheetError
from games.sheets.files import MAX_BYTES
from games.sheets.report import Report, read_scores
from games.sheets.scores import Line, ReadGame

__all__ = [
    "MAX_BYTES",
    "Choice",
    "Line",
    "Place",
    "Question",
    "ReadGame",
    "Remark",
    "Report",
    "SheetError",
    "read_scores",
]
