"""How did this game come out? One answer for a table, a score pad and an imported sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from games.engine.scoring import places
from games.models import Outcome, PadSeat, Placing, Result, Seat

PODIUM = 3
_Mark = Placing.Mark


class Finish(NamedTuple):
    """How one seat ended."""

    total: int
    place: int | None = None
    has_left: bool = False
    was_stood_in: bool = False  # For most of its moves.
    is_late: bool = False
    is_bot: bool = False
    has_played: bool = True  # A latecomer to a pad may have nothing but their agreed score.

    @classmethod
    def of(cls, seat: Seat | PadSeat | Result) -> "Finish":
        is_late = (seat.joined_round or 1) > 1
        if isinstance(seat, Result):
            return cls(seat.total, seat.place, seat.outcome == Outcome.LEFT, seat.outcome == Outcome.STOOD_IN, is_late)
        if isinstance(seat, PadSeat):
            # A seat has one mark, so of someone who came late and then left, only the first cell tells.
            is_agreed = seat.points[0] is not None and len(seat.points) > 1
            is_late, is_bot = (
                seat.mark == _Mark.LATE or (seat.has_left and (is_late or is_agreed)),
                seat.mark == _Mark.BOT,
            )
            return cls(seat.total or 0, seat.place, seat.has_left, seat.was_stood_in, is_late, is_bot)
        return cls(seat.total or 0, seat.place, seat.has_left, seat.was_stood_in, is_late, seat.is_bot)

    @property
    def outcome(self) -> Outcome:
        if self.has_left:
            return Outcome.LEFT
        if self.was_stood_in:
            return Outcome.STOOD_IN
        if self.place is None:
            return Outcome.UNFINISHED
        return Outcome.WON if self.place == 1 else Outcome.LOST

    @property
    def mark(self) -> str:
        """What a club's list of games says beside it."""
        marks = {
            _Mark.STOOD_IN: self.was_stood_in,
            _Mark.BOT: self.is_bot,
            _Mark.LEFT: self.has_left,
            _Mark.LATE: self.is_late,
        }
        return next((mark for mark, is_so in marks.items() if is_so), "")

    @property
    def has_won(self) -> bool:
        return self.outcome == Outcome.WON

    @property
    def is_on_podium(self) -> bool:
        return self.place is not None and self.place <= PODIUM and not self.has_left

    def is_whole(self, *, ended_early: bool) -> bool:
        """Whether its total is one person's, for every round, so that it can go into an average."""
        return not (ended_early or self.is_late)

    def best_first(self) -> tuple[bool, bool, int]:
        """A key to sort by."""
        return self.place is None, self.has_left, self.place or 0

    def share(self, others: Sequence["Finish"]) -> float | None:
        """Of its opponents, those that it beat, with a tie as half. A seat with no place is no opponent."""
        if self.place is None:
            return None
        beaten = [(self.place < other.place) + (self.place == other.place) / 2 for other in others if other.place]
        return sum(beaten) / len(beaten) if beaten else float(self.has_won)


def placed(seats: Sequence[Finish]) -> list[Finish]:
    """Lowest total first, and ties shared. Those who left share last place.

    A seat that its player did not play takes none, and pushes down nobody but those who left.
    """
    left = {index for index, seat in enumerate(seats) if seat.has_left}
    unplaced = {index for index, seat in enumerate(seats) if seat.was_stood_in or not seat.has_played}
    ranked, last = places([seat.total for seat in seats], left | unplaced), len(seats) - len(left) + 1
    return [
        seat._replace(place=None if index in unplaced else last if seat.has_left else ranked[index])
        for index, seat in enumerate(seats)
    ]


def rated_places(seats: Sequence[Finish], *, is_finished: bool) -> Sequence[int | None]:
    """Walking away never protects a rating: even if nobody finishes, those who left rank below those who had not."""
    leavers, unrated = sum(seat.has_left for seat in seats), [None] * len(seats)
    if not is_finished and not 0 < leavers < len(seats):
        return unrated
    ranked = [seat.place for seat in placed(seats if is_finished else [seat._replace(total=0) for seat in seats])]
    if leavers and all(seat.has_left or seat.was_stood_in for seat in seats):
        return [place or 1 for place in ranked]  # The leavers must still have someone to lose to.
    return ranked if sum(place is not None for place in ranked) > 1 else unrated
