"""A period's standings."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import inf

from django.db.models import Avg, Count, QuerySet, Sum

from games.clubs._models import Member, Placing, Ranking
from games.clubs._queries.periods import Period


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

    def figure(self, ranking: str) -> float | None:
        """Rounded as it is shown, so that figures which look equal share a rank."""
        return figure(ranking, self.games, self.wins, self.share, self.points, self.rounds)


def figure(ranking: str, games: int, wins: int, share: float | None, points: int, rounds: int) -> float | None:
    match ranking:
        case Ranking.WINS:
            return wins
        case Ranking.WIN_RATE:
            return round(100 * wins / games, 1)
        case Ranking.POINTS:
            return round(points / rounds, 1) if rounds else None
    return None if share is None else round(100 * share, 1)


def counted(member_ids: Collection[int], period: Period) -> QuerySet[Placing]:
    return Placing.objects.filter(period.span, member__in=list(member_ids), counts=True)


def standings(members: Mapping[int, Member], period: Period, *, with_deleted: bool = False) -> list[Row]:
    """The ranked in order, and then those with too few games."""
    shown = [pk for pk, member in members.items() if with_deleted or not member.is_deleted]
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
    """A deleted account keeps its title, or the runner-up would be crowned years late."""
    return [row for row in standings(members, period, with_deleted=True) if row.rank == 1]
