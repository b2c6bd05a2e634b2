"""Starting a pad, and the scorekeeper's say over it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, tzinfo
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs._models import Club, Member, Placing
from games.clubs._services.access import as_member
from games.models import Player
from games.models.players import Restriction
from games.pads._models import Pad, PadSeat
from games.pads._queries import Role, Scores
from games.pads._services import results
from games.pads._services.access import as_scorekeeper, changing_pad
from games.pads._services.line_up import Roll
from games.services import permissions
from games.services.changes import lock_site
from games.services.refusals import Refusal

MAX_OPEN_PADS = 20
MAX_PADS = 20_000  # Of a club, or with no club, of a scorekeeper.


@contextmanager
def adding(scorekeeper: Player, club: Club | None, count: int = 1) -> Iterator[Roll]:
    permissions.require_free_to(scorekeeper, Restriction.BAN)
    with as_member(club, scorekeeper) if club else transaction.atomic():
        lock_site("names")
        if (club.pads if club else scorekeeper.pads.filter(club=None)).count() + count > MAX_PADS:
            raise Refusal(_("That would be more than %(most)d score pads, which is the limit.") % {"most": MAX_PADS})
        yield Roll(club, scorekeeper)


def start(
    scorekeeper: Player, club: Club | None, line_up: Sequence[Member | str], highest: int, rounds: int, **rules: Any
) -> Pad:
    """`rules` are its `blanks`, `order` and `target`."""
    with adding(scorekeeper, club) as roll:
        if scorekeeper.pads.filter(ended_at=None).count() >= MAX_OPEN_PADS:
            reason = _("You have %(most)d unfinished score pads, which is the limit. Finish or delete one first.")
            raise Refusal(reason % {"most": MAX_OPEN_PADS})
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
        raise Refusal(_("%(date)s has not come yet.") % {"date": written.date().isoformat()})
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
            raise Refusal(_("A round has been played without %(name)s, so they cannot come back.") % {"name": seat})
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
        permissions.require_free_to(player, Restriction.BAN)
        _require_a_say(role)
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
            _require_a_say(role)
            seat.is_disowned = True
        else:
            raise Refusal(_("Only that player can do that."))


def _require_a_say(role: Role) -> None:
    if role.is_shut_out:
        raise Refusal(_("You can no longer change this score pad."))


def end_if_over(scores: Scores) -> None:
    pad, is_over = scores.pad, scores.is_over
    pad.ended_at = pad.ended_at or (timezone.now() if is_over else None)
    if not pad.batch_id:  # An imported game has only the rounds that were played.
        pad.ended_early = bool(pad.ended_at) and not is_over


def seat_at(scores: Scores, index: int) -> PadSeat:
    if not 0 <= index < len(scores.seats):
        raise Refusal(_("That cannot be done now. Things may have changed since you looked."))
    return scores.seats[index]


def _in_play(scores: Scores) -> Pad:
    if scores.pad.ended_at:
        raise Refusal(_("This game is already over."))
    return scores.pad
