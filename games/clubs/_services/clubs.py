"""Making a club, and its keepers' settings."""

from contextlib import suppress
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.clubs._models import Club, ClubGame, Member
from games.clubs._models.clubs import MAX_TITLE_LENGTH, new_token
from games.clubs._services import members, placings
from games.clubs._services.access import as_keeper
from games.engine import Rules
from games.models import Block, Game, Player, Status
from games.models.moderation import Act
from games.models.players import Restriction, name_key, tidy_name
from games.services import lobby, permissions, results
from games.services.changes import lock_site
from games.services.refusals import Refusal
from games.services.titles import valid_title


def why_no_club(player: Player) -> str:
    return "" if player.has_own_account else _("To keep a club, you need an account of your own.")


@transaction.atomic
def make(keeper: Player, name: str, preset: str, *, house_rules: Rules | None = None, **settings: Any) -> Club:
    if reason := why_no_club(keeper):
        raise Refusal(reason)
    permissions.require_free_to(keeper, Restriction.BAN)
    permissions.require_free_to(keeper, Restriction.MUTE)
    lock_site("names")
    club = Club(**settings)
    set_name(club, name)
    _set_rules(club, preset, house_rules)
    club.save()
    members.enrol(club, keeper, Member.Status.ACTIVE, is_keeper=True)
    return club


def can_bring_in(game: Game, player: Player) -> bool:
    return game.status == Status.FINISHED and game.seats.filter(player=player).exists()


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
        results.lock_results()
        game.refresh_from_db()
        placings.recount([ClubGame.objects.create(club=club, game=game)])


def change(club: Club, keeper: Player, name: str, preset: str, *, house_rules: Rules | None, **settings: Any) -> None:
    with as_keeper(club, keeper):
        if tidy_name(name) != club.name:
            permissions.require_free_to(keeper, Restriction.MUTE)
            if club.rulings.filter(entry__act=Act.RENAME_CLUB).exists():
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
    preset, rules, _capacity = lobby.settle_rules(preset, house_rules, None)
    club.take_rules(preset, rules)
