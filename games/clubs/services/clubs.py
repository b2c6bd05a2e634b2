"""Making a club, and its keepers' settings and seasons."""

from contextlib import suppress
from datetime import date, datetime, time
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.permissions import as_keeper, can_bring_in
from games.clubs.services import members, placings
from games.common.locks import lock_site
from games.common.refusals import Outdated, Refusal
from games.engine import Rules
from games.models import Act, Block, Club, ClubGame, Game, Member, Player
from games.models.clubs import MAX_TITLE_LENGTH, new_token
from games.models.names import name_key, tidy_name
from games.players.permissions import Can, require
from games.players.words import approved_title, valid_title
from games.rules.services import settle_rules

MAX_SEASONS = 200


@transaction.atomic
def make(keeper: Player, name: str, preset: str, *, house_rules: Rules | None = None, **settings: Any) -> Club:
    require(keeper, Can.KEEP_CLUB, Can.PLAY)
    lock_site("names")
    club = Club(**settings)
    set_name(club, approved_title(keeper, name))
    _set_rules(club, preset, house_rules)
    club.save()
    members.enrol(club, keeper, Member.Status.ACTIVE, is_keeper=True)
    return club


def bring_in(club: Club, keeper: Player, game: Game) -> None:
    """A game that the keeper played. The others are invited, but for those whom the keeper looks after."""
    with as_keeper(club, keeper):
        if not can_bring_in(game, keeper):
            raise Refusal(_("A club can be made only of a finished game that you played in."))
        others = Player.objects.filter(seats__game=game, is_deleted=False).exclude(pk=keeper.pk)
        others = others.exclude(pk__in=Block.objects.filter(blocked=keeper).values("player"))
        for player in others.exclude(pk__in=keeper.blocks.values("blocked")).order_by("pk"):
            with suppress(Refusal):  # A limit of theirs must not keep the others out.
                is_mine = player.carer_id == keeper.pk
                members.enrol(club, player, Member.Status.ACTIVE if is_mine else Member.Status.INVITED)
        lock_site("results")
        game.refresh_from_db()
        placings.recount([ClubGame.objects.create(club=club, game=game)])


def change(club: Club, keeper: Player, name: str, preset: str, *, house_rules: Rules | None, **settings: Any) -> None:
    with as_keeper(club, keeper):
        if tidy_name(name) != club.name:
            name = approved_title(keeper, name)
            if club.log.filter(act=Act.RENAME_CLUB).exists():
                raise Refusal(_("A moderator chose this club’s name, so it cannot be changed."))
            set_name(club, name)
        _set_rules(club, preset, house_rules)
        vars(club).update(settings)
        club.save()


def replace_link(club: Club, keeper: Player) -> None:
    with as_keeper(club, keeper):
        club.token = new_token()
        club.save(update_fields=["token"])


def set_name(club: Club, name: str) -> None:
    club.name = valid_title(name, MAX_TITLE_LENGTH)
    club.name_key = name_key(club.name)


def _set_rules(club: Club, preset: str, house_rules: Rules | None) -> None:
    preset, rules, _capacity = settle_rules(preset, house_rules, None)
    club.take_rules(preset, rules)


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
        club.seasons.filter(pk=season_id).update(closed_at=None)


def delete_season(club: Club, keeper: Player, season_id: int) -> None:
    """One that is open, and was a mistake. Its games stay in their years."""
    with as_keeper(club, keeper):
        club.seasons.filter(pk=season_id, closed_at=None).delete()


def set_ranking(club: Club, keeper: Player, ranking: str, min_games: int) -> None:
    with as_keeper(club, keeper):
        club.ranking, club.min_games = ranking, min_games
        club.save(update_fields=["ranking", "min_games"])
