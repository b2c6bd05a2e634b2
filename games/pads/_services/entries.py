"""Writing in a cell. Each entry has a key, so that a phone can send it again and again and it is saved once."""

import secrets
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Player
from games.pads._checks import possible
from games.pads._models import Pad, PadChange, PadSeat
from games.pads._queries import Role, Scores
from games.pads._services.access import changing_pad, not_allowed
from games.pads._services.pads import end_if_over, seat_at
from games.services.refusals import Refusal

MAX_CHANGES = 2000


class Entry(NamedTuple):
    key: str
    kind: str
    round: int
    seat: int = 0
    value: int | None = None  # Points, or a double. None empties the cell.
    is_sure: bool = False


class Doubt(Refusal):
    """The same entry with `is_sure` would be saved."""


def write(seen: Pad, player: Player, entry: Entry) -> None:
    with changing_pad(seen, player) as (scores, role):
        pad = scores.pad
        if pad.changes.filter(key=entry.key).exists():
            return
        if not 0 <= entry.round <= pad.rounds:
            raise Refusal(_("This game has no round %(round)d.") % {"round": entry.round})
        if pad.changes.count() >= MAX_CHANGES:
            raise Refusal(_("A pad can take %(most)d entries, and this one is full.") % {"most": MAX_CHANGES})
        change = PadChange(pad=pad, key=entry.key, by=player, kind=entry.kind, round=entry.round)
        if entry.kind == PadChange.Kind.OPENER:
            change.old, change.new = _open_with(scores, role, entry), entry.value
        else:
            seat = _writable(scores, role, entry)
            points = 0 if entry.kind == PadChange.Kind.OUT else _checked(scores, seat, entry)
            change.seat, change.old, change.new = seat.index, seat.points[entry.round], points
            seat.points[entry.round] = points
            if entry.kind == PadChange.Kind.OUT:
                _take_back_out(scores, role, entry, player)
                pad.went_out[str(entry.round)] = seat.index
            elif pad.went_out.get(str(entry.round)) == seat.index:
                del pad.went_out[str(entry.round)]
        change.save()
        end_if_over(scores)


def _take_back_out(scores: Scores, role: Role, entry: Entry, player: Player) -> None:
    """Only one player goes out, so an earlier tap was a slip, and its 0 was never a score."""
    earlier = scores.pad.went_out.get(str(entry.round))
    if earlier not in (None, entry.seat) and role.keeps_score and not scores.pad.ended_at:
        scores.seats[earlier].points[entry.round] = None
        scores.pad.changes.create(
            key=secrets.token_hex(8), by=player, kind=PadChange.Kind.SCORE, round=entry.round, seat=earlier, old=0
        )


def _writable(scores: Scores, role: Role, entry: Entry) -> PadSeat:
    seat = seat_at(scores, entry.seat)
    if not role.may_write(seat):
        raise not_allowed(role)
    if not seat.is_in(entry.round):
        raise Refusal(_("%(name)s did not play that round.") % {"name": seat.name})
    return seat


def _checked(scores: Scores, seat: PadSeat, entry: Entry) -> int | None:
    pad, number = scores.pad, entry.round
    if entry.value is None:
        if number == 0 or (pad.ended_at and number in scores.full_rounds):
            raise Refusal(_("That score counts towards the result, so it can be changed but not left empty."))
    elif number and not entry.is_sure:
        others = sum(other.points[number] or 0 for other in scores.seats if other != seat)
        if possible(pad.set, pad.blanks).doubts(entry.value, others):
            raise Doubt(_("That hardly seems possible with this set. Is it right?"))
    return entry.value


def _open_with(scores: Scores, role: Role, entry: Entry) -> int:
    """Returns the double that was there. One that is passed over is wanted again next."""
    doubles, at = scores.pad.doubles, entry.round - 1
    if not role.keeps_score:
        raise not_allowed(role)
    if entry.value not in doubles or at < 0:
        raise Refusal(_("This set has no such double."))
    old, place = doubles[at], doubles.index(entry.value)
    is_later_scored = any(points is not None for seat in scores.seats for points in seat.points[entry.round + 1 :])
    if place < at or is_later_scored:
        doubles[at], doubles[place] = doubles[place], old
    else:
        doubles.insert(at, doubles.pop(place))
    return int(old)
