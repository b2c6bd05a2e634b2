"""Writing on a pad. An entry says what it replaces, so that none overwrites a score that its sender never saw."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from games.common.refusals import Outdated, Refusal
from games.models import Pad, PadChange, PadSeat, Player
from games.pads.permissions import Role, not_allowed
from games.pads.queries import Scores, possible
from games.pads.services.pads import changing_pad, end_if_over, note, seat_at

MAX_HELD = 40  # Of one person's on one pad, so that nobody can fill it with them.
_Kind, _State = PadChange.Kind, PadChange.State


class Entry(NamedTuple):
    key: str
    kind: str
    round: int
    seat: int = 0
    value: int | None = None  # Points, or a double. None empties the cell.
    was: int | None = None  # What its sender saw there.
    was_out: int | None = None  # The seat that they saw as having gone out.
    was_over: bool = False  # Whether they knew that the game had ended.
    is_sure: bool = False


class Doubt(Refusal):
    """The same entry with `is_sure` would be saved."""


def write(seen: Pad, player: Player, entry: Entry) -> bool:
    """Returns whether it is in its cell. If not, it is held for whoever can settle it."""
    with changing_pad(seen, player) as (scores, role):
        if earlier := scores.pad.changes.filter(key=entry.key).first():
            if (
                (earlier.kind, earlier.round) == (entry.kind, entry.round)
                and (entry.kind == _Kind.OUT or earlier.new == entry.value)
                and earlier.seat in (None, entry.seat)
            ):
                return earlier.state == _State.SAVED
            entry = entry._replace(key="")  # A plain form, filled in afresh after Back.
        if not 0 <= entry.round <= scores.pad.rounds:
            raise Refusal(_("This game has no round %(round)d."), round=entry.round)
        if entry.kind == _Kind.OPENER:
            old = _open_with(scores, role, entry)
            note(scores, player, entry.kind, key=entry.key, number=entry.round, old=old, new=entry.value)
            return True
        seat = _own_or_kept(scores, role, entry)
        points = 0 if entry.kind == _Kind.OUT else _checked(scores, seat, entry)
        if _can_stand(scores, role, entry, points):
            _put(scores, role, player, entry._replace(value=points))
            return True
        if scores.pad.changes.filter(by=player, state=_State.HELD).count() >= MAX_HELD:
            raise Refusal(_("%(most)d of your scores are already waiting for the scorekeeper."), most=MAX_HELD)
        held = {"seat": seat.index, "new": points, "state": _State.HELD}
        note(scores, player, entry.kind, key=entry.key, number=entry.round, **held)
        return False


def settle(seen: Pad, player: Player, change_id: int, was: int | None, *, is_taken: bool) -> None:
    """Chooses between a held entry and what its cell has, which they saw as `was`."""
    with changing_pad(seen, player) as (scores, role):
        held = scores.pad.changes.filter(pk=change_id, state=_State.HELD).first()
        if held is None or (seat := seat_at(scores, held.seat or 0)).points[held.round] != was:
            raise Outdated
        if not role.may_write(seat):
            raise not_allowed(role)
        if is_taken:
            # The question was about one cell, so its answer takes back nobody else's Out.
            kind = _Kind.SCORE if str(held.round) in scores.pad.went_out else held.kind
            entry = Entry("", kind, held.round, seat.index, held.new, is_sure=True)
            _checked(scores, _own_or_kept(scores, role, entry), entry)
            _put(scores, role, player, entry)
        held.old, held.state, held.settled_by = was, _State.TAKEN if is_taken else _State.DECLINED, player
        held.save()


@transaction.atomic
def take_into_empty_cells(seen: Pad, player: Player, change_ids: Sequence[int]) -> None:
    """Several that are held, as when a whole round comes in late. None of them writes over a score."""
    for change_id in change_ids:
        settle(seen, player, change_id, None, is_taken=True)


def _can_stand(scores: Scores, role: Role, entry: Entry, points: int | None) -> bool:
    seat = scores.seats[entry.seat]
    # Tapping Out takes back an earlier tap's 0, so its sender must have seen that too.
    is_out_unseen = entry.kind == _Kind.OUT and _went_out(scores, entry) not in (None, entry.seat, entry.was_out)
    if seat.points[entry.round] == points:
        return not is_out_unseen
    is_end_unseen = scores.pad.ended_at and not entry.was_over
    return role.may_write(seat) and seat.points[entry.round] == entry.was and not (is_out_unseen or is_end_unseen)


def _went_out(scores: Scores, entry: Entry) -> int | None:
    index: int | None = scores.pad.went_out.get(str(entry.round))
    return index


def _put(scores: Scores, role: Role, player: Player, entry: Entry) -> None:
    pad, seat, earlier = scores.pad, scores.seats[entry.seat], _went_out(scores, entry)
    cell = {"number": entry.round, "seat": seat.index, "old": seat.points[entry.round], "new": entry.value}
    note(scores, player, entry.kind, key=entry.key, **cell)
    seat.points[entry.round] = entry.value
    if entry.kind == _Kind.OUT and role.may_write(seat):
        # Only one player goes out, so an earlier tap was a slip, and its 0 was never a score.
        if earlier is not None and earlier != seat.index and role.keeps_score and not pad.ended_at:
            note(scores, player, _Kind.SCORE, number=entry.round, seat=earlier, old=0)
            scores.seats[earlier].points[entry.round] = None
        pad.went_out[str(entry.round)] = seat.index
    elif earlier == seat.index and entry.value != 0:
        del pad.went_out[str(entry.round)]
    # Whoever typed the same as an entry that is held has settled it.
    same = pad.changes.filter(state=_State.HELD, round=entry.round, seat=seat.index, new=entry.value)
    same.update(state=_State.TAKEN, settled_by=player)
    end_if_over(scores)


def _own_or_kept(scores: Scores, role: Role, entry: Entry) -> PadSeat:
    seat = seat_at(scores, entry.seat)
    if not (role.may_write(seat) or (role.may_offer_own and seat.index == role.seat)):
        raise not_allowed(role)
    if not seat.is_in(entry.round):
        raise Refusal(_("%(name)s did not play that round."), name=seat.name)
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
    if entry.was is not None and old not in (entry.was, entry.value):
        raise Refusal(_("Someone has since said that this round opened with %(double)d-%(double)d."), double=old)
    if scores.pad.ended_at and not entry.was_over and old != entry.value:
        raise Refusal(_("This game is already over."))
    is_later_scored = any(points is not None for seat in scores.seats for points in seat.points[entry.round + 1 :])
    if place < at or is_later_scored:
        doubles[at], doubles[place] = doubles[place], old
    else:
        doubles.insert(at, doubles.pop(place))
    return int(old)
