"""Several players at one device. Whoever is signed in on it acts for the seat whose owner has tapped."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.common.refusals import Refusal
from games.models import Player
from games.tables.changes import Stale, Unchanged, changing, update_seat
from games.tables.permissions import require_hand, require_seat, require_sharing, require_taken
from games.tables.play import absence
from games.tables.seating import lobby
from games.tables.snapshot import Table, next_up, turn_key, uncovered


@transaction.atomic
def seat_beside(seen: Table, owner: Player, person: Player) -> Table:
    require_sharing(seen)
    if person.carer_id != owner.pk:
        raise Refusal(_("You do not look after that person."))
    if seen.seat_of(person.pk):
        raise Refusal(_("%(name)s already has a seat at this table."), name=person.name)
    table = lobby.join(seen, person, device=owner)
    if require_seat(table, owner).device_id:  # Last, since only now is the table locked.
        raise Refusal(_("Your own seat is played on someone else’s device."))
    return table


def unseat(seen: Table, owner: Player, seat_id: int) -> Table:
    person = _sitter(seen, owner, require_taken(seen, seat_id).index)
    return lobby.leave(seen, person, only_if_waiting=True)


def uncover(seen: Table, owner: Player, seat_index: int) -> Table:
    with changing(seen) as table:
        seats = table.seats_at(owner.pk)
        seat = require_hand(table, _sitter(table, owner, seat_index))
        if seat != next_up(table, seats):
            raise Stale
        turn = turn_key(table, seats)
        if seat.uncovered_for == turn:
            raise Unchanged
        update_seat(seat, uncovered_for=turn)
    return table


def take_back(seen: Table, owner: Player, seat_index: int) -> Table:
    return absence.take_back(seen, _sitter(seen, owner, seat_index))


def mover(table: Table, owner: Player) -> Player:
    """Whose move this device's is. A covered hand has none, or a refusal could tell what it holds."""
    seats = table.seats_at(owner.pk)
    if len(seats) < 2:
        return owner
    if (seat := uncovered(table, seats)) is None:
        raise Refusal(_("Show your tiles first."))
    return _sitter(table, owner, seat.index)


def _sitter(table: Table, owner: Player, seat_index: int) -> Player:
    seat = next((seat for seat in table.seats_at(owner.pk) if seat.index == seat_index), None)
    if seat and seat.player_id == owner.pk:
        return owner
    require_seat(table, owner)
    # Read afresh, since they may have been banned, or have taken their account over.
    person = seat and owner.dependants.filter(pk=seat.player_id or 0).first()
    if not person:
        raise Refusal(_("That seat is not played on this device."))
    return person
