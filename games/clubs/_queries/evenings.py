"""An evening's standings."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.clubs._models import Evening, Member, Placing


@dataclass
class BoardRow:
    member: Member
    placings: list[Placing | None]  # One for each draw.
    rank: int | None = None

    @property
    def score(self) -> int:
        """100 for each first place and nothing for a last, with even steps between."""
        return round(100 * sum(each.share or 0 for each in self.placings if each and each.counts))


def board(evening: Evening, members: Mapping[int, Member]) -> list[BoardRow]:
    """Everyone who is here, or who played."""
    placings = Placing.objects.filter(entry__evening=evening).select_related("entry__game")
    played = {(placing.member_id, placing.entry.draw): placing for placing in placings}
    people = {*evening.here.values_list("pk", flat=True), *(member_id for member_id, _draw in played)}
    rows = [
        BoardRow(member, [played.get((pk, draw)) for draw in range(1, evening.draws + 1)])
        for pk, member in members.items()
        if pk in people
    ]
    scores = [row.score for row in rows]
    for row, score in zip(rows, scores, strict=True):
        if any(each and each.counts for each in row.placings):
            row.rank = 1 + sum(other > score for other in scores)
    return sorted(rows, key=lambda row: (row.rank or len(rows) + 1, str(row.member).casefold()))
