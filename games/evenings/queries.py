"""Finding an evening, who could be ticked for it, and its tables."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.clubs.now import open_pads
from games.clubs.queries import can_be_drawn, everyone, open_tables
from games.models import Club, Evening, Member, Pad, Round
from games.models.codes import tidy_code
from games.models.pads import MAX_SEATS
from games.pads.queries import Scores, named_lines, told_apart
from games.tables.presence import company

_REGULAR = timedelta(days=180)


def find_evening(typed_code: str, key: str | None = None) -> Evening | None:
    """With a `key`, only if that is its scorers'."""
    found = Evening.objects.filter(code=tidy_code(typed_code), club__is_closed=False).select_related("club").first()
    if not (found and found.is_on_show):
        return None
    return found if key is None or constant_time_compare(key, found.scorers_key) else None


def largest_table(club: Club, *, is_real: bool) -> int:
    return MAX_SEATS if is_real else club.rules.max_players


def roll_call(evening: Evening) -> list[Member]:
    """With real tiles it has mere names too, but not those known only from old score sheets."""
    club = evening.club
    if not evening.is_real:
        return can_be_drawn(club)
    lately = club.placings.filter(ended_at__gt=timezone.now() - _REGULAR, member__isnull=False).values("member")
    seated = Q(pad_seats__pad__entry__evening=evening)
    known = club.members.filter(Q(pk__in=lately) | Q(pk__in=evening.here.all()) | ~Q(token="") | seated)
    regulars = set(
        known.filter(status__in=(Member.Status.NAME, Member.Status.INVITED), merged_into=None).values_list(
            "pk", flat=True
        )
    )
    return [each for each in everyone(club) if each.is_active or each.pk in regulars]


def busy_playing(club: Club) -> set[int | None]:
    """The players who have one of its games in play open."""
    tables = [table for table in open_tables([club.pk]) if table.is_in_play]
    present = company([table.listing.game.pk for table in tables])
    return {seat.player_id for table in tables for seat in table.listing.seats if present[seat.game_id].attends(seat)}


class Sitting(NamedTuple):
    """One table that is in play, of either kind."""

    number: int
    names: list[str]
    player_ids: set[int | None]
    path: str
    round: int
    double: int
    pad: Pad | None = None


def sittings(evening: Evening) -> list[Sitting]:
    return sorted(_at_pads(evening) if evening.is_real else _online(evening), key=lambda each: each.number)


def _at_pads(evening: Evening) -> list[Sitting]:
    found = []
    for pad in open_pads(evening).select_related("entry", "scorekeeper").prefetch_related(named_lines()):
        assert pad.entry
        scores = Scores(pad, told_apart(list(pad.seats.all())))
        seats, number = [seat for seat in scores.seats if not seat.has_left], scores.current_round
        who = [seat.name for seat in seats], {seat.player_id for seat in seats}
        found.append(
            Sitting(pad.entry.table_number or 0, *who, pad.get_absolute_url(), number, pad.doubles[number - 1], pad)
        )
    return found


def _online(evening: Evening) -> list[Sitting]:
    tables = [table for table in open_tables([evening.club_id]) if table.is_of(evening)]
    rounds = Round.objects.filter(game__in=[table.listing.game for table in tables])
    latest = {game_id: (number, double) for game_id, number, double in rounds.values_list("game", "number", "double")}
    found = []
    for table in tables:
        game, seats = table.listing.game, [seat for seat in table.listing.seats if not seat.has_left]
        who = [seat.short_name for seat in seats], {seat.player_id for seat in seats}
        found.append(Sitting(table.entry.table_number or 0, *who, game.get_absolute_url(), *latest[game.pk]))
    return found
