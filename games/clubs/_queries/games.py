"""The games behind a figure."""

from django.db.models import F, Prefetch, QuerySet

from games.clubs._models import Club, ClubGame, Member, Placing
from games.clubs._queries.members import named
from games.clubs._queries.periods import Period
from games.clubs._queries.records import longest_streak
from games.clubs._queries.standings import counted


def games(
    club: Club, period: Period, member: Member | None = None, against: Member | None = None, show: str = ""
) -> QuerySet[ClubGame]:
    """Newest first. With a member, only those that count for them: all, `wins`, `podiums` or their `streak`."""
    found = club.games.filter(period.span, ended_at__isnull=False).order_by("-ended_at", "-pk")
    if show == "left_out":
        return found.exclude(left_out_by=None)
    if member and show == "streak":
        streak = longest_streak({member.pk: member}, period)
        return found.filter(placings__in=streak.placing_ids if streak else [])
    if member:
        narrowed = {"wins": {"won": 1}, "podiums": {"podium": 1}}.get(show, {})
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
    return list(found.prefetch_related("game", "left_out_by", placings, members))
