"""Opening and closing seasons. A closed one changes only by a keeper's or a moderator's word, and that shows."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time

from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.permissions import as_keeper
from games.clubs.queries import with_figures
from games.clubs.standings import Period, Row, periods, standings
from games.common.refusals import Outdated, Refusal
from games.models import Amendment, Club, Player, Season
from games.models.names import name_key
from games.players.words import approved_title

MAX_SEASONS = 200


def open_season(club: Club, keeper: Player, name: str, first_day: date | None = None) -> None:
    """From the start of that day, or of today, but never before the last season closed."""
    with as_keeper(club, keeper):
        name = approved_title(keeper, name)
        seasons, today = list(club.seasons.all()), timezone.localdate(timezone=club.zone)
        opened_at = datetime.combine(first_day or today, time(), club.zone)
        if seasons:
            if (last_closed := seasons[0].closed_at) is None:
                raise Refusal(_("Close %(season)s first."), season=seasons[0])
            if opened_at.date() < timezone.localdate(last_closed, club.zone):
                raise Refusal(_("That day was in %(season)s. Seasons cannot overlap."), season=seasons[0])
            opened_at = max(opened_at, last_closed)
        if first_day and first_day > today:
            raise Refusal(_("A season cannot begin later than today."))
        if name_key(name) in (name_key(season.name) for season in seasons):
            raise Refusal(_("An earlier season has that name."))
        if len(seasons) >= MAX_SEASONS:
            raise Refusal(_("A club can have at most %(most)d seasons."), most=MAX_SEASONS)
        club.seasons.create(name=name, opened_at=opened_at)


def close_season(club: Club, keeper: Player, season_id: int) -> None:
    with as_keeper(club, keeper):
        frozen = {"ranking": club.ranking, "min_games": club.min_games}
        if not club.seasons.filter(pk=season_id, closed_at=None).update(closed_at=timezone.now(), **frozen):
            raise Outdated


def reopen_season(club: Club, keeper: Player, season_id: int) -> None:
    with as_keeper(club, keeper):
        if (latest := club.seasons.first()) is None or latest.pk != season_id:
            raise Refusal(_("Only the latest season can be opened again."))
        if latest.closed_at:
            club.amendments.create(kind=Amendment.Kind.REOPENED, by=keeper, played_at=latest.opened_at)
        club.seasons.filter(pk=season_id).update(closed_at=None, kept_table=None)


def delete_season(club: Club, keeper: Player, season_id: int) -> None:
    """One that is open, and was a mistake. Its games stay in their years."""
    with as_keeper(club, keeper):
        club.seasons.filter(pk=season_id, closed_at=None).delete()


def closed_over(club: Club | None, moment: datetime | None) -> Season | None:
    return club.seasons.filter(opened_at__lte=moment, closed_at__gt=moment).first() if club and moment else None


def is_closed(season: Season) -> Refusal:
    return Refusal(_("%(season)s is closed, so only an organiser of the club can change its games."), season=season)


def amend(club: Club, by: Player | None, kind: Amendment.Kind, moments: Sequence[datetime], path: str = "") -> None:
    """For a change to games that ended at these moments. `by` is None for a moderator."""
    outside = set(moments)
    for season in club.seasons.exclude(closed_at=None):
        if within := list(filter(season.closed_over, moments)):
            if by and not club.members.active().filter(player=by, is_keeper=True).exists():
                raise is_closed(season)
            games = 1 if path else len(within)
            club.amendments.create(kind=kind, by=by, played_at=max(within), games=games, path=path)
            club.seasons.filter(pk=season.pk).update(kept_table=None)
            outside -= set(within)
    if outside and kind == Amendment.Kind.DELETED:  # Any other change shows on the game itself.
        club.amendments.create(kind=kind, by=by, played_at=max(outside), games=sum(each in outside for each in moments))


def _tables(club: Club, *, as_kept: bool) -> list[tuple[Period, list[Row]]]:
    closed, members = [each for each in periods(club).seasons if each.until], with_figures(club)
    return [(each, standings(members, each if as_kept else each._replace(kept_table=None))) for each in closed]


@contextmanager
def relinking(club: Club, keeper: Player) -> Iterator[None]:
    """Around a keeper's change to who is who, which shows in any closed season whose table it alters."""
    before = _tables(club, as_kept=False)
    yield
    for (period, was), (_same, now) in zip(before, _tables(club, as_kept=False), strict=True):
        if period.since and was != now:
            amend(club, keeper, Amendment.Kind.LINKED, [period.since])


@contextmanager
def keeping_tables(clubs: Sequence[Club], heir: Player) -> Iterator[None]:
    """Around joining a guest to their heir, which is nobody's correction. The guest's line takes the heir's name."""
    before = [(club, _tables(club, as_kept=True)) for club in clubs]
    yield
    for club, tables in before:
        members = with_figures(club)
        own = next((pk for pk, member in members.items() if member.player_id == heir.pk), None)
        for (period, was), (_same, now) in zip(tables, _tables(club, as_kept=False), strict=True):
            kept = [[row.member.pk if row.member.pk in members else own, *row.figures] for row in was]
            is_same = sorted(map(str, kept)) == sorted(str([row.member.pk, *row.figures]) for row in now)
            club.seasons.filter(pk=period.season_id).update(kept_table=None if is_same else kept)
