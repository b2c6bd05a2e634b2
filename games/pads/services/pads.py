"""Starting a pad, writing on it, and the scorekeeper's say over it."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, tzinfo
from typing import Any, NamedTuple

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.permissions import as_member
from games.common.locks import lock_site
from games.common.refusals import Outdated, Refusal
from games.live import broadcasts
from games.models import Club, Member, Pad, PadChange, PadSeat, Placing, Player
from games.pads.permissions import Role, not_allowed, require_a_say, role_of
from games.pads.queries import Scores, possible, scores_of
from games.pads.services import results
from games.pads.services.names import Roll
from games.players.permissions import Can, require

MAX_OPEN_PADS = 20
MAX_PADS = 20_000  # Of a club, or with no club, of a scorekeeper.
MAX_CHANGES = 2000


@contextmanager
def changing_pad(seen: Pad, player: Player) -> Iterator[tuple[Scores, Role]]:
    """Yields the pad as it now is, and saves it. It takes the clubs' lock, so that two entries at once take turns."""
    with transaction.atomic():
        lock_site("names")
        if (pad := Pad.objects.filter(pk=seen.pk, is_hidden=False).select_related("club").first()) is None:
            raise Refusal(_("This score pad has been deleted."))
        scores = scores_of(pad)
        broadcasts.page_changed(pad.group)
        yield scores, role_of(scores, player)
        if pad.pk:
            seen.version = pad.version = pad.version + 1
            results.save(scores)


@contextmanager
def as_scorekeeper(seen: Pad, player: Player) -> Iterator[Scores]:
    with changing_pad(seen, player) as (scores, role):
        if not role.keeps_score:
            raise not_allowed(role)
        yield scores


@contextmanager
def adding(scorekeeper: Player, club: Club | None, count: int = 1) -> Iterator[Roll]:
    require(scorekeeper, Can.PLAY)
    with as_member(club, scorekeeper) if club else transaction.atomic():
        lock_site("names")
        if (club.pads if club else scorekeeper.pads.filter(club=None)).count() + count > MAX_PADS:
            raise Refusal(_("That would be more than %(most)d score pads, which is the limit."), most=MAX_PADS)
        yield Roll(club, scorekeeper)


def start(
    scorekeeper: Player, club: Club | None, line_up: Sequence[Member | str], highest: int, rounds: int, **rules: Any
) -> Pad:
    """`rules` are its `blanks`, `order` and `target`."""
    with adding(scorekeeper, club) as roll:
        if scorekeeper.pads.filter(ended_at=None).count() >= MAX_OPEN_PADS:
            reason = _("You have %(most)d unfinished score pads, which is the limit. Finish or delete one first.")
            raise Refusal(reason, most=MAX_OPEN_PADS)
        pad = Pad(scorekeeper=scorekeeper, club=club, set=highest, rounds=rounds, **rules)
        pad.doubles = sorted(range(highest + 1), reverse=pad.order == "down")
        return _make(pad, roll, [(who, [None] * (rounds + 1)) for who in line_up])


def add_past_game(scorekeeper: Player, club: Club | None, day: date, totals: Sequence[tuple[str, int]]) -> Pad:
    with adding(scorekeeper, club) as roll:
        ended_at = moment_of(datetime.combine(day, time()), club.zone if club else timezone.get_current_timezone())
        pad = Pad(scorekeeper=scorekeeper, club=club, rounds=0, doubles=[], ended_at=ended_at)
        return _make(pad, roll, [(name, [total]) for name, total in totals])


def moment_of(written: datetime, zone: tzinfo) -> datetime:
    """A day with no time is taken at noon, so that it is the same day to relatives in other zones."""
    if written.date() > timezone.localdate(timezone=zone):
        raise Refusal(_("%(date)s has not come yet."), date=written.date().isoformat())
    return min((written.replace(hour=12) if written.time() == time() else written).replace(tzinfo=zone), timezone.now())


def _make(pad: Pad, roll: Roll, lines: Sequence[tuple[Member | str, Sequence[int | None]]]) -> Pad:
    seats = [roll.seat(who) for who, _points in lines]
    roll.require_line_up(seats)
    pad.time_zone = pad.club.time_zone if pad.club else timezone.get_current_timezone_name()
    pad.save()
    for index, (seat, (_who, points)) in enumerate(zip(seats, lines, strict=True)):
        seat.pad, seat.index, seat.points = pad, index, list(points)
    results.save(Scores(pad, PadSeat.objects.bulk_create(seats)))
    return pad


def add_latecomer(seen: Pad, player: Player, name: str, agreed: int) -> None:
    """From the round that is being played."""
    with as_scorekeeper(seen, player) as scores:
        pad, roll = _in_play(scores), Roll(scores.pad.club, player)
        seat, number = roll.seat(name), scores.current_round
        roll.require_line_up([*scores.seats, seat])
        seat.pad, seat.index, seat.points = pad, len(scores.seats), [None] * (pad.rounds + 1)
        if number > 1 or agreed:
            seat.points[0], seat.joined_round, seat.mark = agreed, number, Placing.Mark.LATE
        seat.save()
        scores.seats = [*scores.seats, seat]


def set_left(seen: Pad, player: Player, index: int, *, has_left: bool) -> None:
    """They play no more rounds, and come last."""
    with as_scorekeeper(seen, player) as scores:
        _in_play(scores)
        seat, number = seat_at(scores, index), scores.current_round
        if has_left == seat.has_left:
            return
        if not has_left and any(full >= (seat.left_round or 0) for full in scores.full_rounds):
            raise Refusal(_("A round has been played without %(name)s, so they cannot come back."), name=seat)
        if has_left and sum(not other.has_left for other in scores.seats if other != seat) < 2:
            raise Refusal(_("That would leave one player. Finish the game here instead."))
        seat.left_round = number + (seat.points[number] is not None) if has_left else None
        seat.mark = Placing.Mark.LEFT if has_left else Placing.Mark.LATE if seat.joined_round else ""
        end_if_over(scores)


def let_others(seen: Pad, player: Player, *, are_let: bool) -> None:
    with as_scorekeeper(seen, player) as scores:
        scores.pad.lets_others = are_let


def finish(seen: Pad, player: Player) -> None:
    with as_scorekeeper(seen, player) as scores:
        if not scores.full_rounds:
            raise Refusal(_("A game can finish early once a round has been played."))
        _in_play(scores).ended_at = timezone.now()
        end_if_over(scores)


def carry_on(seen: Pad, player: Player) -> None:
    with as_scorekeeper(seen, player) as scores:
        if scores.pad.ended_early and not scores.pad.batch_id:
            scores.pad.ended_at, scores.pad.ended_early = None, False


def delete(seen: Pad, player: Player) -> None:
    with as_scorekeeper(seen, player) as scores:
        results.delete(Pad.objects.filter(pk=seen.pk))
        scores.pad.pk = None
        if scores.pad.club:
            forget_unused_names(scores.pad.club)


def forget_unused_names(club: Club) -> None:
    for _pass in range(2):  # A name's other spellings go first.
        club.members.filter(status=Member.Status.NAME, pad_seats=None, other_names=None).delete()


def claim(seen: Pad, player: Player, index: int) -> None:
    """ "This is me": their own word, which puts the game in their history."""
    with changing_pad(seen, player) as (scores, role):
        require(player, Can.PLAY)
        require_a_say(role)
        seat = seat_at(scores, index)
        if role.seat not in (None, index):
            raise Refusal(_("You already have a line on this pad."))
        if seat.player_id not in (None, player.pk) or not (seat.player_id or seat.written_name):
            raise Refusal(_("That line is already someone else’s."))
        seat.is_claimed |= seat.player_id is None
        seat.player, seat.is_disowned = player, False


def disown(seen: Pad, player: Player, index: int) -> None:
    """Its own player takes it out of their history. The scorekeeper can free a line that the wrong person claimed."""
    with changing_pad(seen, player) as (scores, role):
        seat = seat_at(scores, index)
        if seat.is_claimed and (role.keeps_score or role.seat == index):
            seat.player, seat.is_claimed = None, False
        elif role.seat == index:
            require_a_say(role)
            seat.is_disowned = True
        else:
            raise Refusal(_("Only that player can do that."))


def end_if_over(scores: Scores) -> None:
    pad, is_over = scores.pad, scores.is_over
    pad.ended_at = pad.ended_at or (timezone.now() if is_over else None)
    if not pad.batch_id:  # An imported game has only the rounds that were played.
        pad.ended_early = bool(pad.ended_at) and not is_over


def seat_at(scores: Scores, index: int) -> PadSeat:
    if not 0 <= index < len(scores.seats):
        raise Outdated
    return scores.seats[index]


def _in_play(scores: Scores) -> Pad:
    if scores.pad.ended_at:
        raise Refusal(_("This game is already over."))
    return scores.pad


class Entry(NamedTuple):
    key: str
    kind: str
    round: int
    seat: int = 0
    value: int | None = None  # Points, or a double. None empties the cell.
    is_sure: bool = False


class Doubt(Refusal):
    """The same entry with `is_sure` would be saved."""


def write_entry(seen: Pad, player: Player, entry: Entry) -> None:
    with changing_pad(seen, player) as (scores, role):
        pad = scores.pad
        if pad.changes.filter(key=entry.key).exists():
            return
        if not 0 <= entry.round <= pad.rounds:
            raise Refusal(_("This game has no round %(round)d."), round=entry.round)
        if pad.changes.count() >= MAX_CHANGES:
            raise Refusal(_("A pad can take %(most)d entries, and this one is full."), most=MAX_CHANGES)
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
    is_later_scored = any(points is not None for seat in scores.seats for points in seat.points[entry.round + 1 :])
    if place < at or is_later_scored:
        doubles[at], doubles[place] = doubles[place], old
    else:
        doubles.insert(at, doubles.pop(place))
    return int(old)
