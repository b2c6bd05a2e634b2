"""Rulings on people."""

from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.locks import lock_player
from games.common.refusals import Refusal, refuse_if
from games.models import Act, Game, Player, Restriction, Sanction, Seat, Status
from games.models.moderation import MODERATORS
from games.moderation.permissions import conflict
from games.moderation.services.rulings import Ruling, ruling_on
from games.players.permissions import Can, require
from games.players.services import tell
from games.players.words import valid_name
from games.tables import sitters
from games.tables.changes import changing
from games.tables.play import absence
from games.tables.seating import lobby
from games.tables.snapshot import load_table


def sanction(ruling: Ruling, player: Player, kind: Restriction, length: timedelta | None) -> Sanction:
    """A `length` of None is for good."""
    with ruling_on(ruling, Act(kind), player) as entry:
        if player == ruling.moderator:
            raise Refusal(_("You cannot sanction yourself."))
        if kind in (Restriction.BAN, Restriction.SUSPEND):
            _unseat(player)
        until = timezone.now() + length if length else None
        made = Sanction.objects.create(player=player, kind=kind, reason=entry.reason, until=until)
        entry.until = until
        _copy_restrictions(player)
        tell(player, kind, entry.reason, until=until)
    return made


def lift(ruling: Ruling, sanction: Sanction) -> None:
    with ruling_on(ruling, Act.LIFT, sanction.player) as entry:
        if not Sanction.objects.in_force().filter(pk=sanction.pk).update(lifted_at=timezone.now()):
            raise Refusal(_("That sanction is already over."))
        entry.detail = sanction.get_kind_display()
        _copy_restrictions(sanction.player)
        announced = sanction.player.notifications.filter(
            act=sanction.kind, reason=sanction.reason, until=sanction.until
        )
        announced.update(is_read=True, until=timezone.now())
        if another := sanction.player.restriction(Restriction(sanction.kind)):
            tell(sanction.player, sanction.kind, another.reason, until=another.until)
        else:
            tell(sanction.player, Act.LIFT, entry.reason, detail=sanction.kind)


def rename(ruling: Ruling, player: Player, name: str) -> None:
    with ruling_on(ruling, Act.RENAME, player) as entry:
        name, old_name = valid_name(name), player.name
        if name == old_name:
            raise Refusal(_("That is already their name."))
        sitters.rename(player, name)
        entry.detail = f"{old_name} → {player.name}"
        tell(player, Act.RENAME, entry.reason, detail=entry.detail)


def needs_reset_link(player: Player) -> bool:
    """Whether the site has no way to mail them one. Even where it has, the mail may be refused or go astray."""
    return not (player.email and settings.EMAIL_URL)


def reset_link(ruling: Ruling, player: Player) -> str:
    """The path of a link that works once, for three days."""
    with ruling_on(ruling, Act.RESET_LINK, player) as entry:
        require(player, Can.USE_PASSWORD)
        for person in player.dependants.all():  # The link opens their accounts too.
            refuse_if(conflict(ruling.moderator, person))
        tell(player, Act.RESET_LINK, entry.reason)
    key = {"uidb36": user_pk_to_url_str(player), "key": default_token_generator.make_token(player)}
    return reverse("account_reset_password_from_key", kwargs=key)


def moderators_group() -> Group:
    group, _created = Group.objects.get_or_create(name=MODERATORS)
    group.permissions.add(*Permission.objects.filter(content_type__app_label="games", codename="moderate"))
    return group


def set_moderator(ruling: Ruling, player: Player, *, is_moderator: bool) -> None:
    act = Act.APPOINT if is_moderator else Act.STAND_DOWN
    with ruling_on(ruling, act, player) as entry:
        if not ruling.moderator.is_superuser:
            raise Refusal(_("Only a superuser can choose moderators."))
        require(player, Can.USE_PASSWORD)
        (player.groups.add if is_moderator else player.groups.remove)(moderators_group())
        Player.objects.filter(pk=player.pk).update(is_staff=is_moderator or player.is_superuser)
        tell(player, act, entry.reason)


def _copy_restrictions(player: Player) -> None:
    lock_player(player)
    in_force = Sanction.objects.in_force().filter(player=player)
    player.restrictions = {
        sanction.kind: [sanction.until and sanction.until.isoformat(), sanction.reason]
        for sanction in sorted(in_force, key=lambda sanction: (sanction.until is None, sanction.until or 0))
    }  # Of two of a kind, the one that lasts longer comes later and wins.
    player.save(update_fields=["restrictions"])


def _unseat(player: Player) -> None:
    """A stand-in minds their games and does not forfeit them, so that lifting a mistaken ban undoes it.

    A daily deal keeps nobody waiting, and so just waits.
    """
    for game_id, status in Game.objects.open_for(player).filter(deal=None).values_list("pk", "status"):
        if status == Status.WAITING:
            lobby.leave(load_table(game_id), player)
            continue
        with changing(load_table(game_id)) as table:
            for seat in table.seats_at(player.pk):
                if seat.stand_in != Seat.StandIn.MODERATOR:
                    absence.set_stand_in(table, seat, Seat.StandIn.HANDED_OVER)
