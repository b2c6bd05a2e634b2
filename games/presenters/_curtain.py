"""What a shared device shows in place of a hand, until the hand's owner taps."""

from games.models import Seat
from games.presenters._markup import render_lines
from games.presenters.lines import Lines
from games.presenters.memo import Memo
from games.presenters.stencils import Stencils
from games.queries._devices import next_up
from games.queries.table import Table

_Named = tuple[int, str]


def curtain(
    stencil: Stencils, memo: Memo, table: Table, names: list[str], seats: list[Seat], *, can_hand_over: bool
) -> Lines:
    def named(seat: Seat | None) -> _Named | None:
        return (seat.index, names[seat.index]) if seat else None

    away = tuple((seat.index, names[seat.index]) for seat in seats if seat.stand_in not in ("", Seat.StandIn.MODERATOR))
    return memo(_render, stencil, named(next_up(table, seats)), away, named(table.to_move if can_hand_over else None))


def _render(stencil: Stencils, up: _Named | None, away: tuple[_Named, ...], idle: _Named | None) -> Lines:
    """`stencil` is for the memo, and stands for the active language."""
    return render_lines("table/curtain.html", {"up": up, "away": away, "idle": idle})
