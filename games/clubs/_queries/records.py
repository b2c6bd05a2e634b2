"""The trophy, the records, and head to head."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from django.db.models import F, FloatField, OuterRef, Subquery
from django.db.models.functions import Cast

from games.clubs._models import Club, Evening, Member, Placing
from games.clubs._queries.evenings import board
from games.clubs._queries.periods import Period
from games.clubs._queries.standings import counted


class Trophy(NamedTuple):
    holders: list[Member]
    won_at: datetime
    path: str


class Streak(NamedTuple):
    member: Member
    placing_ids: list[int]
    ended_at: datetime


class Rival(NamedTuple):
    member: Member
    games: int
    ahead: int
    behind: int


def trophy(club: Club, members: Mapping[int, Member]) -> Trophy | None:
    """It passes to the latest member to win: a game, or an evening of several tables."""
    wins = club.placings.filter(counts=True, won=1, member__joined_at__isnull=False)
    latest = wins.select_related("entry").order_by("-ended_at", "-pk").first()
    if latest is None:
        return None
    entry = latest.entry
    if entry.evening_id:
        evening = Evening.objects.select_related("club").get(pk=entry.evening_id)
        leaders = [row.member for row in board(evening, members) if row.rank == 1]
        return Trophy(leaders, latest.ended_at, evening.get_absolute_url())
    holders = wins.filter(entry=entry).order_by("pk").values_list("member", flat=True)
    return Trophy([members[pk] for pk in holders], latest.ended_at, entry.get_absolute_url())


def best_game(members: Mapping[int, Member], period: Period) -> Placing | None:
    """By points a round, since games differ in length. Of equals, the first to be played."""
    whole = counted(members, period).filter(rounds__gt=0).exclude(mark=Placing.Mark.LEFT)
    pace = Cast("points", FloatField()) / F("rounds")
    return _shown(whole.order_by(pace, "-rounds", "ended_at", "entry").values_list("pk", flat=True).first())


def worst_round(members: Mapping[int, Member], period: Period) -> Placing | None:
    scored = counted(members, period).filter(worst_round__gt=0)
    return _shown(scored.order_by("-worst_round", "ended_at", "entry").values_list("pk", flat=True).first())


def _shown(placing_id: int | None) -> Placing | None:
    return Placing.objects.select_related("entry", "member__player").get(pk=placing_id) if placing_id else None


def longest_streak(members: Mapping[int, Member], period: Period) -> Streak | None:
    """Wins in a row, among the games that they played. Only the wins are read, each with the game before it."""
    undated = period._replace(since=None, until=None)  # So that the index is searched from the win's own date.
    before = (
        Placing.objects.filter(undated.span, counts=True, member=OuterRef("member"), ended_at__lte=OuterRef("ended_at"))
        .exclude(ended_at=OuterRef("ended_at"), entry__gte=OuterRef("entry"))  # A day's past games all end at noon.
        .order_by("-ended_at", "-entry")
    )
    wins = counted(members, period).filter(won=1).order_by("member", "ended_at", "entry")
    runs: list[list[int]] = []
    for pk, pk_before in wins.values_list("pk", Subquery(before.values("pk")[:1])):
        if not runs or runs[-1][-1] != pk_before:
            runs.append([])
        runs[-1].append(pk)
    longest = max(runs, key=len, default=[])
    final = _shown(longest[-1]) if len(longest) > 1 else None
    return Streak(final.member, longest, final.ended_at) if final and final.member else None


def rivals(member: Member, members: Mapping[int, Member], period: Period) -> list[Rival]:
    """The most played first."""
    mine = dict(counted([member.pk], period).values_list("entry", "place"))
    theirs = Placing.objects.filter(entry__in=counted([member.pk], period).values("entry"), counts=True)
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for entry_id, other_id, place in theirs.values_list("entry", "member", "place"):
        if other_id in members and other_id != member.pk and (my_place := mine.get(entry_id)) and place:
            met[other_id][(my_place < place) - (my_place > place)] += 1
    found = [Rival(members[pk], games.total(), games[1], games[-1]) for pk, games in met.items()]
    return sorted(found, key=lambda rival: (-rival.games, rival.member.pk))
