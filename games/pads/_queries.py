"""A pad as it stands, who may write on it, and pads in a player's history."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from games._features import RealGame
from games.models import Outcome, Player
from games.models.codes import tidy_code
from games.models.players import Restriction
from games.pads._models import Pad, PadSeat

LATE_ENTRIES = timedelta(days=1)  # For a player's own, sent by a phone that had no signal.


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

    def by_double(self, seat: PadSeat) -> dict[int, int | None]:
        return {self.pad.doubles[n - 1]: seat.points[n] for n in self.counted_rounds if seat.is_in(n)}

    def in_columns(self, seat: PadSeat) -> list[int | None]:
        points = self.by_double(seat)
        return [points.get(double) for double in range(self.pad.set + 1)] if self.pad.rounds else []


class Role(NamedTuple):
    keeps_score: bool = False  # Its scorekeeper, or a keeper of its club.
    seat: int | None = None  # The index of their own.
    may_enter_own: bool = False
    is_member: bool = False
    is_shut_out: bool = False  # They have no say in its club's standings, even over their own line.

    def may_write(self, seat: PadSeat) -> bool:
        return self.keeps_score or (self.may_enter_own and seat.index == self.seat)


def find_pad(typed_code: str) -> Pad | None:
    return Pad.objects.filter(code=tidy_code(typed_code), is_hidden=False).select_related("club").first()


def named_seats(path: str = "seats") -> "Prefetch[str]":
    return Prefetch(path, PadSeat.objects.select_related("player", "member"))


def scores_of(pad: Pad) -> Scores:
    return Scores(pad, list(pad.seats.select_related("player", "member")))


def role_of(scores: Scores, player: Player | None) -> Role:
    if player is None:
        return Role()
    pad, club = scores.pad, scores.pad.club
    known = club.members.filter(player=player).first() if club else None
    member = known if known and known.is_active else None
    mine = next((seat for seat in scores.seats if seat.player_id == player.pk), None)
    is_banned = bool(player.restriction(Restriction.BAN))
    is_shut_out = bool(club and (is_banned or club.is_closed or (known and known.is_former)))
    is_free, belongs = not (is_banned or is_shut_out), bool(member or not club)
    # Anyone with the link can be a new guest and claim a line, so a club's result is for its members alone to change.
    is_in_time = not pad.ended_at or (belongs and pad.ended_at > timezone.now() - LATE_ENTRIES)
    return Role(
        keeps_score=is_free and ((belongs and pad.scorekeeper_id == player.pk) or bool(member and member.is_keeper)),
        seat=mine.index if mine else None,
        may_enter_own=is_free and pad.lets_others and is_in_time and bool(mine and not mine.is_disowned),
        is_member=bool(member),
        is_shut_out=is_shut_out,
    )


def finished_seats(player: Player, opponent: Player | str | None = None) -> QuerySet[Any]:
    found = player.pad_seats.filter(is_disowned=False, pad__ended_at__isnull=False, pad__is_hidden=False)
    if opponent:
        is_them = (
            Q(written_name__iexact=opponent) if isinstance(opponent, str) else Q(player=opponent, is_disowned=False)
        )
        found = found.filter(Exists(PadSeat.objects.filter(is_them, pad=OuterRef("pad"))))
    return found.annotate(ended_at=F("pad__ended_at"), is_void=Q(pad__flaw="void"))


def described(seats: QuerySet[Any]) -> list[RealGame]:
    return [
        RealGame(
            path=seat.pad.get_absolute_url(),
            code=seat.pad.code,
            ended_at=seat.ended_at,
            opponents=[other.name for other in seat.pad.seats.all() if other != seat],
            outcome=Outcome(seat.outcome),
            place=seat.place,
            total=seat.total,
            points=Scores(seat.pad, list(seat.pad.seats.all())).in_columns(seat),
            joined_round=seat.joined_round,
            ended_early=seat.pad.ended_early,
            is_void=seat.is_void,
        )
        for seat in seats.select_related("pad").prefetch_related(named_seats("pad__seats"))
    ]
