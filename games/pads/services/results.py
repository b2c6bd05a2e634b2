"""What finished pads come to: places, and lines in their clubs' standings. Never a rating or a leaderboard."""

from django.db.models import QuerySet
from django.utils import timezone

from games.clubs.services import placings
from games.common.locks import lock_site
from games.live import broadcasts
from games.models import ClubGame, Pad, PadSeat
from games.pads.queries import Scores, named_lines
from games.results.outcome import Finish, placed

BATCH = 500
_SEAT_FIELDS = [each.name for each in PadSeat._meta.fields if each.name not in ("id", "pad", "index")]


def save(scores: Scores) -> None:
    """Write it as it now is, with all that follows from that."""
    pad = scores.pad
    settle(scores)
    if pad.club and (pad.ended_at or pad.entry):
        lock_site("results")
        (entry := entry_for(pad)).save()
        pad.entry = entry
        placings.store([(entry, lines_of(scores))])
        broadcasts.page_changed(pad.club.group)
    pad.save()
    PadSeat.objects.bulk_update(scores.seats, _SEAT_FIELDS)


def recount(found: QuerySet[Pad]) -> None:
    """After a change to who their seats are, which moves no place."""
    lock_site("results")
    ids = list(found.exclude(entry=None).values_list("pk", flat=True).distinct())
    for start in range(0, len(ids), BATCH):
        pads = Pad.objects.filter(pk__in=ids[start : start + BATCH]).prefetch_related("entry", named_lines())
        placings.store([(pad.entry, lines_of(Scores(pad, list(pad.seats.all())))) for pad in pads if pad.entry])


def settle(scores: Scores) -> None:
    """In memory alone."""
    pad, seats = scores.pad, scores.seats
    pad.day = pad.ended_at and timezone.localdate(pad.ended_at, pad.zone)
    finishes = []
    for seat, total in zip(seats, scores.totals, strict=True):
        # At an evening the site seats people, and one who is drawn and never sits down has lost nothing.
        has_played = bool(scores.by_double(seat)) or not (seat.joined_round or (seat.has_left and pad.evening))
        finishes.append(Finish.of(seat)._replace(total=total, place=None, has_played=has_played))
    is_placed = pad.ended_at and pad.flaw != ClubGame.Flaw.UNFINISHED
    for seat, finish in zip(seats, placed(finishes) if is_placed else finishes, strict=True):
        seat.total, seat.place, seat.outcome = finish.total, finish.place, finish.outcome


def entry_for(pad: Pad) -> ClubGame:
    """Unsaved. A pad that is taken up again keeps its entry, and so any keeper's word that it is left out."""
    entry = pad.entry or ClubGame(club=pad.club, is_real=True, path=pad.get_absolute_url())
    entry.ended_at, entry.day, entry.ended_early = pad.ended_at, pad.day, pad.ended_early
    entry.flaw = ClubGame.Flaw.VOID if pad.is_hidden else pad.flaw
    return entry


def lines_of(scores: Scores) -> list[placings.Line]:
    return [
        placings.Line(
            Finish.of(seat),
            scores.in_columns(seat),
            player_id=None if seat.written_name else seat.player_id,
            name=seat.written_name,
            member_id=(seat.member.merged_into_id or seat.member_id) if seat.member and not seat.is_withdrawn else None,
        )
        for seat in (scores.seats if scores.pad.ended_at else ())
    ]


def delete(found: QuerySet[Pad]) -> None:
    lock_site("results")
    ClubGame.objects.filter(pad__in=found).delete()
    found.delete()
