"""A club's figures over a period: standings, an evening's board, records, and the games behind each."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from math import inf
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Avg, Count, F, FloatField, OuterRef, Prefetch, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Cast
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.queries import mark_namesakes, named
from games.common.formats import rounded
from games.models import Amendment, Club, ClubGame, Evening, Member, Placing, Ranking, Season

ALL_TIME = "all"
_MOST_AMENDMENTS = 100
_ZONES_APART = timedelta(hours=26)


class Period(NamedTuple):
    key: str
    title: str
    since: datetime | None
    until: datetime | None
    ranking: str
    min_games: int
    tiles: str = ""  # "real" or "online" narrows it to those games.
    season_id: int = 0
    latecomers: tuple[int, ...] = ()  # The members who joined only after it had closed.
    kept_table: list[list[Any]] | None = None

    @property
    def is_over(self) -> bool:
        return bool(self.until and self.until <= timezone.now())

    def holds(self, moment: datetime) -> bool:
        return not (self.since and moment < self.since) and not (self.until and moment >= self.until)

    def is_changed_by(self, amendment: Amendment) -> bool:
        """After it was over. One that was opened again was over before that."""
        is_after = amendment.kind == Amendment.Kind.REOPENED or bool(self.until and self.until <= amendment.made_at)
        return is_after and self.holds(amendment.played_at)

    @property
    def query(self) -> str:
        return f"period={self.key}&tiles={self.tiles}" if self.tiles else f"period={self.key}"

    @property
    def span(self) -> Q:
        found = Q(is_real=self.tiles == "real") if self.tiles else Q()
        if self.since and self.until and not self.season_id:
            # A year goes by each game's own day. The moments only narrow the search.
            days = Q(day__gte=self.since.date(), day__lt=self.until.date())
            return found & days & Q(ended_at__gte=self.since - _ZONES_APART, ended_at__lt=self.until + _ZONES_APART)
        bounds = {"ended_at__gte": self.since, "ended_at__lt": self.until}
        return found & Q(**{test: moment for test, moment in bounds.items() if moment})


class Periods(NamedTuple):
    """Each list has the newest first."""

    seasons: list[Period]
    years: list[Period]
    all_time: Period

    @property
    def all(self) -> list[Period]:
        return [self.all_time, *self.seasons, *self.years]

    @property
    def current(self) -> Period:
        return next((season for season in self.seasons if not season.until), self.years[0])

    @property
    def past(self) -> list[Period]:
        over = [(each.until, each) for each in (*self.seasons, *self.years) if each.until and each.is_over]
        return [each for _until, each in sorted(over, key=itemgetter(0), reverse=True)]

    def find(self, key: str) -> Period | None:
        """The current one, if no key is given."""
        key = key.strip().lower() or self.current.key
        return next((each for each in self.all if each.key == key), None)


def periods(club: Club) -> Periods:
    today, zone = timezone.localdate(timezone=club.zone), club.zone
    first = club.games.exclude(ended_at=None).order_by("ended_at").values_list("day", flat=True).first() or today
    years, seasons = range(today.year, min(first, today).year - 1, -1), list(club.seasons.all())
    joined_late = club.members.exclude(missed_until=None).values_list("pk", "missed_until") if seasons else ()

    def year(number: int) -> Period:
        since, until = (datetime(each, 1, 1, tzinfo=zone) for each in (number, number + 1))
        return Period(str(number), str(number), since, until, club.ranking, club.min_games)

    def season(it: Season) -> Period:
        ranked = it if it.closed_at else club
        late = tuple(pk for pk, until in joined_late if until and it.closed_at and it.closed_at <= until)
        period = Period(f"s{it.pk}", it.name, it.opened_at, it.closed_at, ranked.ranking, ranked.min_games)
        return period._replace(season_id=it.pk, latecomers=late, kept_table=it.kept_table)

    all_time = Period(ALL_TIME, _("All time"), None, None, club.ranking, club.min_games)
    return Periods(list(map(season, seasons)), list(map(year, years)), all_time)


@dataclass
class Row:
    member: Member
    games: int
    wins: int
    podiums: int
    share: float | None
    points: int
    rounds: int
    rank: int | None = None

    def __post_init__(self) -> None:
        if self.share is not None:  # The last digits of a mean depend on the order in which the database added.
            self.share = round(self.share, 12)

    @property
    def figures(self) -> list[float | None]:
        return [self.games, self.wins, self.podiums, self.share, self.points, self.rounds, self.rank]

    def figure(self, ranking: str) -> float | None:
        """Rounded as it is shown, so that figures which look equal share a rank."""
        return figure(ranking, self.games, self.wins, self.share, self.points, self.rounds)


def figure(ranking: str, games: int, wins: int, share: float | None, points: int, rounds: int) -> float | None:
    match ranking:
        case Ranking.WINS:
            return wins
        case Ranking.WIN_RATE:
            return rounded(100 * wins / games)
        case Ranking.POINTS:
            return rounded(points / rounds) if rounds else None
    return None if share is None else rounded(100 * share)


def counted(member_ids: Collection[int], period: Period) -> QuerySet[Placing]:
    found = Placing.objects.filter(period.span, member__in=list(member_ids), counts=True)
    return found.exclude(member__in=period.latecomers, is_real=False) if period.latecomers else found


def standings(members: Mapping[int, Member], period: Period, *, with_deleted: bool = False) -> list[Row]:
    """The ranked in order, and then those with too few games. A deleted account keeps its place once it is over."""
    if period.kept_table is not None and not period.tiles:
        return [Row(members[pk], *figures) for pk, *figures in period.kept_table if pk in members]
    shown = [pk for pk, member in members.items() if with_deleted or period.is_over or not member.is_deleted]
    sums = Count("*"), Sum("won"), Sum("podium"), Avg("share"), Sum("points"), Sum("rounds")
    found = counted(shown, period).values_list("member").annotate(**{f"sum{n}": each for n, each in enumerate(sums)})
    rows = [Row(members[member_id], *figures) for member_id, *figures in found]
    sign = 1 if period.ranking == Ranking.POINTS else -1
    order = {row.member.pk: sign * value for row in rows if (value := row.figure(period.ranking)) is not None}
    ranked = [row for row in rows if row.games >= period.min_games and row.member.pk in order]
    for row in ranked:
        row.rank = 1 + sum(order[other.member.pk] < order[row.member.pk] for other in ranked)
    return sorted(
        rows, key=lambda row: (row.rank or len(rows) + 1, order.get(row.member.pk, inf), -row.games, row.member.pk)
    )


def champions(members: Mapping[int, Member], period: Period) -> list[Row]:
    return [row for row in standings(members, period) if row.rank == 1]


def amendments(club: Club, period: Period) -> list[Amendment]:
    """The latest first."""
    bounds = {"played_at__gte": period.since, "played_at__lt": period.until}
    found = club.amendments.filter(**{test: moment for test, moment in bounds.items() if moment})
    return list(found.select_related("by").order_by("-pk")[:_MOST_AMENDMENTS])


@dataclass
class BoardRow:
    member: Member
    placings: list[Placing | None]  # One for each draw.
    rank: int | None = None

    @property
    def games(self) -> list[tuple[Placing | None, float]]:
        """Each draw's placing, if it counts, and what that scored."""
        return [
            (each, rounded(100 * (each.share or 0))) if each and each.counts else (None, 0) for each in self.placings
        ]

    @property
    def score(self) -> int:
        """100 for each first place and nothing for a last, with even steps between."""
        return int(rounded(100 * sum(each.share or 0 for each in self.placings if each and each.counts), 0))


def board(evening: Evening, members: Mapping[int, Member]) -> list[BoardRow]:
    """Everyone who is here, or who played."""
    placings = Placing.objects.filter(entry__evening=evening).select_related("entry__game")
    placings = placings.order_by("counts", "share")  # Someone who changed tables keeps the better place.
    played = {(placing.member_id, placing.entry.draw): placing for placing in placings}
    people = {*evening.here.values_list("pk", flat=True), *(member_id for member_id, _draw in played)}
    rows = [
        BoardRow(member, [played.get((pk, draw)) for draw in range(1, evening.draws + 1)])
        for pk, member in members.items()
        if pk in people
    ]
    scores = [row.score for row in rows]
    for row, score in zip(rows, scores, strict=True):
        if any(each and each.counts for each in row.placings):
            row.rank = 1 + sum(other > score for other in scores)
    return sorted(rows, key=lambda row: (row.rank or len(rows) + 1, str(row.member).casefold()))


class Trophy(NamedTuple):
    holders: list[Member]
    day: date | None
    path: str


class Streak(NamedTuple):
    member: Member
    placing_ids: list[int]
    day: date | None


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
        return Trophy(leaders, latest.day, evening.get_absolute_url())
    holders = wins.filter(entry=entry).order_by("pk").values_list("member", flat=True)
    return Trophy([members[pk] for pk in holders], latest.day, entry.get_absolute_url())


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
    return Streak(final.member, longest, final.day) if final and final.member else None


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


def games_behind(
    club: Club, period: Period, member: Member | None = None, against: Member | None = None, show: str = ""
) -> QuerySet[ClubGame]:
    """Newest first. With a member, only those that count for them: all, `wins` or their `streak`."""
    found = club.games.filter(period.span, ended_at__isnull=False).order_by("-ended_at", "-pk")
    if show == "left_out":
        return found.exclude(left_out_by=None)
    if member and show == "streak":
        streak = longest_streak({member.pk: member}, period)
        return found.filter(placings__in=streak.placing_ids if streak else [])
    if member:
        narrowed = {"won": 1} if show == "wins" else {}
        found = found.filter(pk__in=counted([member.pk], period).filter(**narrowed).values("entry"))
    if against:
        theirs = counted([against.pk], period)
        if member and (test := {"ahead": "lt", "behind": "gt"}.get(show)):
            theirs = theirs.filter(entry__placings__member=member, **{f"entry__placings__place__{test}": F("place")})
        found = found.filter(pk__in=theirs.values("entry"))
    return found


def with_placings(found: QuerySet[ClubGame]) -> list[ClubGame]:
    placings = Prefetch("placings", named(Placing.objects.all()).order_by(F("place").asc(nulls_last=True), "pk"))
    members = Prefetch("placings__member", named(Member.objects.all()))
    entries = list(found.prefetch_related("game", "left_out_by", placings, members))
    mark_namesakes({each.member for entry in entries for each in entry.placings.all() if each.member})
    return entries
