"""What is going on in some clubs just now. Its queries do not grow with them, since every open home page needs it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import takewhile

from django.db.models import QuerySet

from games.clubs.queries import OpenTable, mark_namesakes, open_tables
from games.models import Answer, Club, Evening, Member, Night, Pad
from games.models.nights import next_night, weeks_ahead


@dataclass
class ClubNow:
    club: Club
    tables: list[OpenTable] = field(default_factory=list)
    night: Night | None = None
    skipped: list[Night] = field(default_factory=list)  # Those before `night`.
    answers: list[Answer] = field(default_factory=list)
    evening: Evening | None = None
    here: set[int] = field(default_factory=set)  # The players who are ticked for `evening`.
    pads: list[Pad] = field(default_factory=list)  # Its tables of real tiles that are in play.

    def answer_of(self, player_id: int) -> bool | None:
        return next((each.is_coming for each in self.answers if each.member.player_id == player_id), None)


def clubs_now(club_ids: Collection[int]) -> dict[int, ClubNow]:
    """Those that are closed are left out."""
    found = {club.pk: ClubNow(club) for club in Club.objects.filter(pk__in=club_ids, is_closed=False)}
    if found:
        read_tables(found)
        _add_nights(found)
        _add_evenings(found)
    return found


def read_tables(found: dict[int, ClubNow]) -> None:
    tables = defaultdict(list)
    for table in open_tables(list(found)) if found else ():
        tables[table.entry.club_id].append(table)
    for pk, now in found.items():
        now.tables = tables[pk]


def _add_nights(found: dict[int, ClubNow]) -> None:
    stored = defaultdict(list)
    for night in Night.objects.recent().filter(club__in=[pk for pk, now in found.items() if now.club.night_time]):
        stored[night.club_id].append(night)
    for pk, now in found.items():
        now.night = next_night(now.club, stored[pk])
        now.skipped = list(takewhile(lambda night: night.is_skipped, weeks_ahead(now.club, stored[pk])))
    answered = [now.night for now in found.values() if now.night and now.night.pk]
    answers = Answer.objects.filter(night__in=answered, member__status=Member.Status.ACTIVE)
    for answer in answers.select_related("member__player"):
        found[answer.member.club_id].answers.append(answer)
    for now in found.values():
        mark_namesakes(answer.member for answer in now.answers)


def _add_evenings(found: dict[int, ClubNow]) -> None:
    evenings = list(Evening.objects.under_way().filter(club__in=list(found)))
    for evening in evenings:
        now = found[evening.club_id]
        now.evening, evening.club = evening, now.club
    ticked = Evening.here.through.objects.filter(evening__in=evenings)
    for club_id, player_id in ticked.values_list("evening__club", "member__player"):
        found[club_id].here.add(player_id)
    for pad in open_pads(*evenings).select_related("entry").prefetch_related("seats"):
        found[pad.club_id or 0].pads.append(pad)


def open_pads(*evenings: Evening) -> QuerySet[Pad]:
    """Their tables of real tiles that are in play."""
    return Pad.objects.filter(entry__evening__in=evenings, ended_at=None, is_hidden=False)


def pad_of(pads: Iterable[Pad], player_id: int) -> Pad | None:
    return next(
        (pad for pad in pads for seat in pad.seats.all() if seat.player_id == player_id and not seat.has_left), None
    )
