"""Starting a pad, and the scorekeeper's say over it."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time, tzinfo
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.permissions import as_member
from games.clubs.services import seasons
from games.common.locks import lock_site
from games.common.refusals import Outdated, Refusal
from games.live import broadcasts
from games.models import Amendment, Batch, Club, ClubGame, Member, Pad, PadChange, PadSeat, Placing, Player
from games.pads.permissions import Role, not_allowed, require_a_say, role_of
from games.pads.queries import Scores, doubles_in_order, scores_of
from games.pads.services import names, results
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
        ended_at, result = pad.ended_at, results.lines_of(scores)
        yield scores, role_of(scores, player)
        if pad.pk:
            seen.version = pad.version = pad.version + 1
            results.save(scores)
            if pad.club and ended_at and (pad.ended_at, results.lines_of(scores)) != (ended_at, result):
                moments = [each for each in (ended_at, pad.ended_at) if each]
                seasons.amend(pad.club, player, Amendment.Kind.CORRECTED, moments, pad.get_absolute_url())


@contextmanager
def as_scorekeeper(seen: Pad, player: Player) -> Iterator[Scores]:
    with changing_pad(seen, player) as (scores, role):
        if not role.keeps_score:
            raise not_allowed(role)
        yield scores


@contextmanager
def _adding(scorekeeper: Player, club: Club | None) -> Iterator[Roll]:
    require(scorekeeper, Can.PLAY)
    with as_member(club, scorekeeper) if club else transaction.atomic():
        lock_site("names")
        require_room(scorekeeper, club, 1)
        yield Roll(club, scorekeeper)


def require_room(scorekeeper: Player, club: Club | None, count: int) -> None:
    if (club.pads if club else scorekeeper.pads.filter(club=None)).count() + count > MAX_PADS:
        raise Refusal(_("That would be more than %(most)d score pads, which is the limit."), most=MAX_PADS)


def start(
    scorekeeper: Player, club: Club | None, line_up: Sequence[Member | str], highest: int, rounds: int, **rules: Any
) -> Pad:
    """`rules` are its `blanks`, `order` and `target`."""
    with _adding(scorekeeper, club) as roll:
        if scorekeeper.pads.filter(ended_at=None).count() >= MAX_OPEN_PADS:
            reason = _("You have %(most)d unfinished score pads, which is the limit. Finish or delete one first.")
            raise Refusal(reason, most=MAX_OPEN_PADS)
        pad = Pad(scorekeeper=scorekeeper, club=club, set=highest, rounds=rounds, **rules)
        pad.doubles = doubles_in_order(highest, pad.order)
        return _make(pad, roll, [(who, [None] * (rounds + 1)) for who in line_up])


def start_for(entry: ClubGame, keeper: Player, line_up: Sequence[Member]) -> Pad:
    """Under the club's lock, for one table of an evening. It has no scorekeeper until someone takes it."""
    club, rules = entry.club, entry.club.rules
    require_room(keeper, club, 1)
    pad = Pad(
        club=club, set=rules.set, rounds=rules.rounds, blanks=rules.blanks, order=rules.order, target=rules.target or 0
    )
    entry.is_real, entry.path = True, pad.get_absolute_url()
    entry.save()
    pad.entry, pad.doubles = entry, doubles_in_order(pad.set, pad.order)
    return _make(pad, Roll(club, keeper), [(who, [None] * (pad.rounds + 1)) for who in line_up])


def add_past_game(scorekeeper: Player, club: Club | None, day: date, totals: Sequence[tuple[str, int]]) -> Pad:
    with _adding(scorekeeper, club) as roll:
        ended_at = moment_of(datetime.combine(day, time()), club.zone if club else timezone.get_current_timezone())
        pad = Pad(scorekeeper=scorekeeper, club=club, rounds=0, doubles=[], ended_at=ended_at)
        if club:
            seasons.amend(club, scorekeeper, Amendment.Kind.ADDED, [ended_at], pad.get_absolute_url())
        return _make(pad, roll, [(name, [total]) for name, total in totals])


def moment_of(written: datetime, zone: tzinfo) -> datetime:
    """A day with no time is taken at noon, and today at once, so that it falls in the season that is open now."""
    if written.date() > (today := timezone.localdate(timezone=zone)):
        raise Refusal(_("%(date)s has not come yet."), date=written.date().isoformat())
    if written == datetime.combine(today, time()):
        return timezone.now()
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


def add_latecomer(seen: Pad, player: Player, name: str, agreed: int, number: int) -> None:
    """From round `number`: the one whose scores are being entered, or the next."""
    with as_scorekeeper(seen, player) as scores:
        pad, roll = _in_play(scores), Roll(scores.pad.club, player)
        if not scores.current_round <= number <= min(scores.current_round + 1, pad.rounds):
            raise Outdated
        seat = roll.seat(name)
        roll.require_line_up([*scores.seats, seat])
        seat.pad, seat.index, seat.points = pad, len(scores.seats), [None] * (pad.rounds + 1)
        if number > 1 or agreed:
            seat.points[0], seat.joined_round, seat.mark = agreed, number, Placing.Mark.LATE
        seat.save()
        scores.seats = [*scores.seats, seat]
        tell_evening(pad, seat, is_here=True)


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
        after_scored = (at + 1 for at, points in enumerate(seat.points) if points is not None)
        seat.left_round = max([number, *after_scored]) if has_left else None  # Someone else's cell may hold up a round.
        seat.mark = Placing.Mark.LEFT if has_left else Placing.Mark.LATE if seat.joined_round else ""
        tell_evening(scores.pad, seat, is_here=not has_left)
        end_if_over(scores)


def tell_evening(pad: Pad, seat: PadSeat, *, is_here: bool) -> None:
    """Whoever comes to one of its tables, or leaves one, is in or out of the next draw."""
    if not (pad.evening and pad.evening.is_under_way and seat.member):
        return
    member = seat.member.merged_into or seat.member
    elsewhere = PadSeat.objects.filter(pad__entry__evening=pad.evening, pad__ended_at=None, left_round=None)
    if is_here:
        pad.evening.here.add(member)
    elif not elsewhere.filter(member__in=[member, seat.member]).exclude(pk=seat.pk).exists():
        pad.evening.here.remove(member)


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
            note(scores, player, PadChange.Kind.CARRY_ON)
            scores.pad.ended_at, scores.pad.ended_early = None, False


def delete(seen: Pad, player: Player) -> None:
    with as_scorekeeper(seen, player) as scores:
        if role_of(scores, player).is_visitor:
            raise Refusal(_("You are not in this club."))
        was_finished = scores.pad.ended_at or scores.pad.changes.filter(kind=PadChange.Kind.CARRY_ON).exists()
        if (club := scores.pad.club) and was_finished:
            seasons.amend(club, player, Amendment.Kind.DELETED, [scores.pad.ended_at or timezone.now()])
        for batch in Batch.objects.filter(club=club, pk__gte=scores.pad.batch_id) if scores.pad.batch_id else ():
            batch.advice[f"deleted:{scores.pad.fingerprint}"] = "out"  # Or its file would bring it back.
            batch.save(update_fields=["advice"])
        results.delete(Pad.objects.filter(pk=seen.pk))
        scores.pad.pk = None
        if club:
            names.forget_unused(club)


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
        seat.is_withdrawn &= bool(role.closed_season)


def disown(seen: Pad, player: Player, index: int) -> None:
    """Its own player takes it out of their history. The scorekeeper can free a line that the wrong person claimed."""
    with changing_pad(seen, player) as (scores, role):
        seat = seat_at(scores, index)
        if seat.is_claimed and (role.keeps_score or role.seat == index):
            seat.player, seat.is_claimed = None, False
        elif role.seat == index:
            require_a_say(role)
            seat.is_disowned = True
            seat.is_withdrawn |= not role.closed_season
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


def note(scores: Scores, by: Player, kind: str, *, key: str = "", number: int = 0, **fields: Any) -> PadChange:
    """Call it before the change itself, which may end the game."""
    pad = scores.pad
    if pad.changes.count() >= MAX_CHANGES:
        raise Refusal(_("A pad can take %(most)d entries, and this one is full."), most=MAX_CHANGES)
    key = key or secrets.token_hex(8)
    return pad.changes.create(key=key, by=by, kind=kind, round=number, is_after_end=bool(pad.ended_at), **fields)
