"""A pad as it stands, and what a hand on it can be worth."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from django.db.models import Prefetch, Q, QuerySet

from games.engine import Rules, Tile, full_set, tile_points
from games.models import Pad, PadSeat, Player
from games.models.codes import tidy_code


@dataclass
class Scores:
    pad: Pad
    seats: Sequence[PadSeat]

    @property
    def full_rounds(self) -> list[int]:
        """Those with no empty cell."""
        numbers = range(1, self.pad.rounds + 1)
        return [n for n in numbers if all(seat.points[n] is not None for seat in self.seats if seat.is_in(n))]

    @property
    def is_over(self) -> bool:
        full = self.full_rounds
        return len(full) == self.pad.rounds or (bool(full) and 0 < self.pad.target <= max(self.settled_totals))

    @property
    def current_round(self) -> int:
        full = self.full_rounds
        return next((n for n in range(1, self.pad.rounds + 1) if n not in full), self.pad.rounds)

    @property
    def counted_rounds(self) -> Sequence[int]:
        """At the end, a round that not everyone has a score for is left out."""
        return self.full_rounds if self.pad.ended_at else range(1, self.pad.rounds + 1)

    @property
    def totals(self) -> list[int]:
        return self._totals(self.counted_rounds)

    @property
    def settled_totals(self) -> list[int]:
        return self._totals(self.full_rounds)

    def _totals(self, rounds: Sequence[int]) -> list[int]:
        return [sum(seat.points[n] or 0 for n in (0, *rounds) if seat.is_in(n)) for seat in self.seats]

    def by_double(self, seat: PadSeat) -> dict[int, int]:
        cells = {self.pad.doubles[n - 1]: seat.points[n] for n in self.counted_rounds if seat.is_in(n)}
        return {double: points for double, points in cells.items() if points is not None}

    def in_columns(self, seat: PadSeat) -> list[int | None]:
        points = self.by_double(seat)
        return [points.get(double) for double in range(self.pad.set + 1)] if self.pad.rounds else []


def find_pad(typed_code: str) -> Pad | None:
    return Pad.objects.filter(code=tidy_code(typed_code), is_hidden=False).select_related("club").first()


def pads_of(player: Player) -> QuerySet[Pad]:
    """Those that they keep, or have a line on."""
    return Pad.objects.filter(Q(scorekeeper=player) | Q(pk__in=player.pad_seats.values("pad")))


def guests_on(scores: Scores) -> list[Player]:
    """Those whom a browser can say that it is."""
    people = dict.fromkeys([*(seat.player for seat in scores.seats), scores.pad.scorekeeper])
    return [each for each in people if each and each.can_be_claimed and each.has_own_device]


def named_lines(path: str = "seats") -> "Prefetch[str]":
    return Prefetch(path, PadSeat.objects.select_related("player", "member"))


def scores_of(pad: Pad) -> Scores:
    return Scores(pad, list(pad.seats.select_related("player", "member")))


class Possible(NamedTuple):
    most: int  # The whole set's points.
    gaps: tuple[int, ...]  # The scores up to half of that which no handful of tiles makes.

    def doubts(self, points: int, others: int) -> bool:
        """`others` is what the rest of the table scored. Over half the set in one hand is as good as impossible."""
        return points in self.gaps or 2 * points > self.most or points + others > self.most


@cache
def costs(highest: int, blanks: str) -> dict[Tile, int]:
    rules = Rules(blanks=blanks)
    return {tile: tile_points(tile, rules) for tile in full_set(highest)}


@cache
def possible(highest: int, blanks: str) -> Possible:
    sums, most = 1, sum(costs(highest, blanks).values())
    for cost in costs(highest, blanks).values():
        sums |= sums << cost  # Bit n is set if some tiles add up to n.
    return Possible(most, tuple(points for points in range(most // 2 + 1) if not sums >> points & 1))
