"""What follows, on a table's page, from who has it open."""

from typing import NamedTuple

from games.queries.presence import Company
from games.queries.table import Table
from games.services import _finishing, absence


class Attendance(NamedTuple):
    here: frozenset[int]  # Seats.
    can_hand_over: bool
    is_host_away: bool
    awaited: tuple[int, ...]  # The seats that have yet to agree to finish, if any has.


def attendance(table: Table, company: Company) -> Attendance:
    is_proposed = any(seat.wants_to_finish for seat in table.seats)
    return Attendance(
        frozenset([seat.index for seat in table.seats if company.attends(seat)]),
        absence.can_hand_over(table, company),
        absence.is_host_away(table, company),
        tuple(seat.index for seat in _finishing.awaited(table, company)) if is_proposed else (),
    )
