"""Opening and closing seasons, and what ranks."""

from datetime import date, datetime, time

from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs._models import Club
from games.clubs._models.clubs import MAX_TITLE_LENGTH
from games.clubs._services.access import as_keeper
from games.models import Player
from games.models.players import Restriction, name_key
from games.services import permissions
from games.services.refusals import Refusal
from games.services.titles import valid_title

MAX_SEASONS = 200


def open_season(club: Club, keeper: Player, name: str, first_day: date | None = None) -> None:
    """From the start of that day, or of today, but never before the last season closed."""
    with as_keeper(club, keeper):
        permissions.require_free_to(keeper, Restriction.MUTE)
        name = valid_title(name, MAX_TITLE_LENGTH)
        seasons, today = list(club.seasons.all()), timezone.localdate(timezone=club.zone)
        opened_at = datetime.combine(first_day or today, time(), club.zone)
        if seasons:
            if (last_closed := seasons[0].closed_at) is None:
                raise Refusal(_("Close %(season)s first.") % {"season": seasons[0]})
            if opened_at.date() < timezone.localdate(last_closed, club.zone):
                raise Refusal(_("That day was in %(season)s. Seasons cannot overlap.") % {"season": seasons[0]})
            opened_at = max(opened_at, last_closed)
        if first_day and first_day > today:
            raise Refusal(_("A season cannot begin later than today."))
        if name_key(name) in (name_key(season.name) for season in seasons):
            raise Refusal(_("An earlier season has that name."))
        if len(seasons) >= MAX_SEASONS:
            raise Refusal(_("A club can have at most %(most)d seasons.") % {"most": MAX_SEASONS})
        club.seasons.create(name=name, opened_at=opened_at)


def close_season(club: Club, keeper: Player, season_id: int) -> None:
    with as_keeper(club, keeper):
        frozen = {"ranking": club.ranking, "min_games": club.min_games}
        if not club.seasons.filter(pk=season_id, closed_at=None).update(closed_at=timezone.now(), **frozen):
            raise Refusal(_("That cannot be done now. Things may have changed since you looked."))


def reopen_season(club: Club, keeper: Player, season_id: int) -> None:
    with as_keeper(club, keeper):
        if (latest := club.seasons.first()) is None or latest.pk != season_id:
            raise Refusal(_("Only the latest season can be opened again."))
        club.seasons.filter(pk=season_id).update(closed_at=None)


def delete_season(club: Club, keeper: Player, season_id: int) -> None:
    """One that is open, and was a mistake. Its games stay in their years."""
    with as_keeper(club, keeper):
        club.seasons.filter(pk=season_id, closed_at=None).delete()


def set_ranking(club: Club, keeper: Player, ranking: str, min_games: int) -> None:
    with as_keeper(club, keeper):
        club.ranking, club.min_games = ranking, min_games
        club.save(update_fields=["ranking", "min_games"])
