"""Putting right a pad's names and its date. Each correction is listed on the pad."""

from collections.abc import Mapping
from copy import copy
from datetime import date, datetime
from difflib import SequenceMatcher

from games.common.refusals import Outdated
from games.models import Member, Pad, PadChange, PadSeat, Placing, Player
from games.models.names import name_key, tidy_name
from games.pads.services import names
from games.pads.services.pads import as_scorekeeper, moment_of, note, seat_at, tell_evening

_ALIKE = 0.7  # Margret and Margaret are 0.93, and Joan and Jean 0.75.
_WHO = ("member", "player", "written_name", "is_claimed", "is_disowned", "is_withdrawn")


def rename(seen: Pad, player: Player, typed: Mapping[int, str]) -> None:
    """By seat. Each corrects a spelling, or gives the line to whoever it should have been."""
    with as_scorekeeper(seen, player) as scores:
        roll = names.Roll(club := scores.pad.club, player)
        seats = [seat for index in typed if tidy_name(typed[index]) != (seat := seat_at(scores, index)).name]
        before = {seat.name: copy(seat) for seat in seats}
        for seat in seats:
            written = "" if seat.named else seat.written_name
            note(scores, player, PadChange.Kind.NAME, seat=seat.index, old_player=seat.named, old_text=written)
            new = before.get(tidy_name(typed[seat.index])) or _retyped(seat, roll, typed[seat.index], player)
            for field in _WHO:
                setattr(seat, field, getattr(new, field))
        roll.require_line_up(scores.seats)
        PadSeat.objects.filter(pk__in=[seat.pk for seat in seats]).update(player=None)  # Two may be changing places.
        PadSeat.objects.bulk_update(seats, _WHO)
        if (entry := scores.pad.entry) and entry.evening and entry.draw == entry.evening.draws:
            for seat in before.values():
                tell_evening(scores.pad, seat, is_here=False)
            for seat in seats:
                tell_evening(scores.pad, seat, is_here=not seat.has_left)
        if club:
            names.forget_unused(club)


def _retyped(seat: PadSeat, roll: names.Roll, typed: str, by: Player) -> PadSeat:
    if seat.member and not roll.find_as_typed(typed) and _is_misspelt_tonight(seat, typed):
        _respell(seat.member, written := roll.approved(typed))
        seat.written_name = written
        return seat
    new = roll.seat(typed)
    if new.member and new.member == seat.member and new.member.player is None:  # Only its case or accents differ.
        new.written_name = roll.approved(typed)
        is_keeper = new.member.club.members.filter(player=by, is_keeper=True).exists()
        if is_keeper or not new.member.pad_seats.exclude(pk=seat.pk).exists():
            _respell(new.member, new.written_name)
    if seat.is_claimed and new.player is None:
        new.player, new.is_claimed = seat.player, True
    if (new.member, new.player) == (seat.member, seat.player):
        new.is_disowned, new.is_withdrawn = seat.is_disowned, seat.is_withdrawn
    return new


def _is_misspelt_tonight(seat: PadSeat, typed: str) -> bool:
    """A name that came in with this evening is on its other pads and its roll call too, and is mended everywhere."""
    name, evening = seat.member, seat.pad.evening
    if not (name and evening) or name.player_id or name.pad_seats.exclude(pad__entry__evening=evening).exists():
        return False
    return SequenceMatcher(None, name_key(name.written_name), name_key(typed)).ratio() >= _ALIKE


def _respell(name: Member, written: str) -> None:
    Member.objects.filter(pk=name.pk).update(written_name=written)
    name.pad_seats.update(written_name=written)
    Placing.objects.filter(club=name.club_id, name=name.written_name, is_real=True).update(name=written)


def set_day(seen: Pad, player: Player, day: date) -> None:
    with as_scorekeeper(seen, player) as scores:
        if (pad := scores.pad).ended_at is None:
            raise Outdated
        if day != pad.day:
            note(scores, player, PadChange.Kind.DAY, old_text=str(pad.day))
            pad.ended_at = moment_of(datetime.combine(day, pad.ended_at.astimezone(pad.zone).time()), pad.zone)
