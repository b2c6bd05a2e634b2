"""Making a club, and its keepers' settings."""

from contextlib import suppress
from copy import copy
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.permissions import as_keeper, can_bring_in
from games.clubs.services import members, nights, placings, play
from games.common.locks import lock_site
from games.common.refusals import Refusal
from games.engine import Rules
from games.models import Act, Block, Club, ClubGame, Game, Member, Player
from games.models.clubs import MAX_TITLE_LENGTH, new_token
from games.models.names import name_key, tidy_name
from games.players.permissions import Can, require
from games.players.words import approved_link, approved_title, valid_title
from games.rules.services import settle_rules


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
            if club.log.all().standing(Act.RENAME_CLUB, Act.UNDO_RENAME_CLUB):
                raise Refusal(_("A moderator chose this club’s name, so it cannot be changed."))
            set_name(club, name)
        if settings.get("call_url") not in (None, "", club.call_url):
            approved_link(keeper, settings["call_url"])
        before = copy(club)
        _set_rules(club, preset, house_rules)
        vars(club).update(settings)
        nights.follow_settings(club, before)
        if _terms(club) != _terms(before):
            club.rules_changed_at = timezone.now()
            play.follow_rules(club)
        club.save()
        play.show_at_tables(club)


def _terms(club: Club) -> tuple[object, ...]:
    return club.preset, club.rule_values, club.suits_hand, club.clock_seconds, club.is_rated


def replace_link(club: Club, keeper: Player) -> None:
    with as_keeper(club, keeper):
        club.token = new_token()
        club.save(update_fields=["token"])
        club.members.filter(player__isnull=False).update(token="")  # Those by name that have been used.


def set_name(club: Club, name: str) -> None:
    club.name = valid_title(name, MAX_TITLE_LENGTH)
    club.name_key = name_key(club.name)


def _set_rules(club: Club, preset: str, house_rules: Rules | None) -> None:
    preset, rules, _capacity = settle_rules(preset, house_rules, None)
    club.take_rules(preset, rules)


def set_ranking(club: Club, keeper: Player, ranking: str, min_games: int) -> None:
    with as_keeper(club, keeper):
        club.ranking, club.min_games = ranking, min_games
        club.save(update_fields=["ranking", "min_games"])
