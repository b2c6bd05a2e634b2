"""A pad as it stands, and what a hand on it can be worth."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from games.engine import Rules, Tile, full_set, tile_points
from games.models import Club, ClubGame, Pad, PadChange, PadSeat, Player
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
    def next_to_join(self) -> int:
        """A round that has any score has been played, so a latecomer starts after it."""
        number = self.current_round
        return number + any(seat.points[number] is not None for seat in self.seats)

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


def doubles_in_order(highest: int, order: str) -> list[int]:
    return sorted(range(highest + 1), reverse=order == "down")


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
    return Scores(pad, told_apart(list(pad.seats.select_related("player", "member"))))


def told_apart(seats: list[PadSeat]) -> list[PadSeat]:
    """Those who have one name get "(guest)" or a number, in the order in which their club tells them apart."""
    alike, seen = Counter(seat.name for seat in seats), Counter[str]()
    for seat in sorted(seats, key=lambda each: (each.named is None, each.member_id or 0, each.index)):
        if alike[seat.name] > 1 and not seat.told_apart:
            seen[name := str(seat.named or seat.name)] += 1
            seat.told_apart = name if seen[name] == 1 else f"{name} {seen[name]}"
    return seats


def entered_before(player: Player, club: Club | None, day: date, totals: Sequence[int]) -> Pad | ClubGame | None:
    """A game of that day with the same totals, in the club or among their own."""
    if club:
        games = club.games.filter(day=day).prefetch_related("placings")
        return next(
            (each for each in games if sorted(one.total for one in each.placings.all()) == sorted(totals)), None
        )
    pads = pads_of(player).filter(day=day, is_hidden=False).prefetch_related("seats")
    return next((each for each in pads if sorted(seat.total or 0 for seat in each.seats.all()) == sorted(totals)), None)


def made_or_joined(player: Player) -> QuerySet[Pad]:
    """Those in play first, then the latest. What they imported is under its club, unless they played in it."""
    mine = Q(scorekeeper=player, batch=None) | Q(pk__in=player.pad_seats.values("pad"))
    held = PadChange.objects.filter(pad=OuterRef("pk"), state=PadChange.State.HELD)
    found = Pad.objects.filter(mine, is_hidden=False).annotate(has_held=Exists(held))
    return found.order_by(F("ended_at").desc(nulls_first=True), "-pk").prefetch_related(named_lines())


def being_kept(player_ids: Collection[int]) -> QuerySet[Pad]:
    """Today's that are not over, and that these players keep or are on. Older ones were more likely given up."""
    theirs = Q(scorekeeper__in=player_ids) | Q(pk__in=PadSeat.objects.filter(player__in=player_ids).values("pad"))
    found = Pad.objects.filter(
        theirs, ended_at=None, created_at__gt=timezone.now() - timedelta(hours=12), is_hidden=False
    )
    return found.order_by("pk").select_related("entry").prefetch_related(named_lines())


def listed(found: Iterable[Pad]) -> list[tuple[Pad, list[PadSeat]]]:
    """What pads/listings.html shows."""
    return [(pad, told_apart(list(pad.seats.all()))) for pad in found]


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
