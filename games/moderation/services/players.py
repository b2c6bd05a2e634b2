"""Rulings on people."""

from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.refusals import Outdated, Refusal, refuse_if
from games.models import Act, Notification, Player, Restriction, Sanction
from games.models.moderation import MODERATORS
from games.moderation.permissions import conflict
from games.moderation.services.rulings import Ruling, ruling_on
from games.players import sanctions, traces
from games.players.notifications import tell, tell_with_carer
from games.players.permissions import Can, require
from games.players.words import has_imposed_name, valid_name
from games.tables import sitters


def sanction(ruling: Ruling, player: Player, kind: Restriction, length: timedelta | None) -> Sanction:
    """A `length` of None is for good."""
    with ruling_on(ruling, Act(kind), player) as entry:
        if player == ruling.moderator:
            raise Refusal(_("You cannot sanction yourself."))
        if kind in (Restriction.BAN, Restriction.SUSPEND):
            sitters.unseat(player)
        entry.until = until = timezone.now() + length if length else None
        sanctions.impose(made := Sanction(player=player, kind=kind, reason=entry.reason, until=until))
    return made


def lift(ruling: Ruling, sanction: Sanction) -> None:
    """With every copy that has been carried over from it."""
    with ruling_on(ruling, Act.LIFT, sanction.player) as entry:
        if not Sanction.objects.in_force().filter(pk=sanction.pk).update(lifted_at=timezone.now()):
            raise Refusal(_("That sanction is already over."))
        entry.detail = sanction.get_kind_display()
        copies = _spread_from(sanction)
        Sanction.objects.filter(pk__in=[each.pk for each in copies]).update(lifted_at=timezone.now())
        for each in (sanction, *copies):
            _release(each, entry.reason)
        traces.forget_lapsed()


def _spread_from(sanction: Sanction) -> list[Sanction]:
    """A copy is made after the one that passed it on, so one pass in order finds them all."""
    # Locked as `sanctions.carry` locks it, so that no copy is made meanwhile.
    origin = Sanction.objects.select_for_update(no_key=True).get(pk=sanction.origin_id)
    reached = {sanction.pk}
    for pk, source_id in origin.copies.order_by("pk").values_list("pk", "passed_on_by"):
        if source_id in reached:
            reached.add(pk)
    return list(origin.copies.all().in_force().filter(pk__in=reached).select_related("player").order_by("player"))


def _release(lifted: Sanction, reason: str) -> None:
    player = lifted.player
    sanctions.copy_restrictions(player)
    announced = _told_about(player)
    announced.filter(act=lifted.kind, reason=lifted.reason, until=lifted.until).update(
        is_read=True, until=timezone.now()
    )
    if another := player.restriction(Restriction(lifted.kind)):
        tell_with_carer(player, lifted.kind, another.reason, until=another.until)
    else:
        tell_with_carer(player, Act.LIFT, reason, detail=lifted.kind)


def _told_about(player: Player) -> QuerySet[Notification]:
    return Notification.objects.filter(Q(player=player, person=None) | Q(person=player))


def rename(ruling: Ruling, player: Player, name: str) -> None:
    with ruling_on(ruling, Act.RENAME, player) as entry:
        name, old_name = valid_name(name), player.name
        if name == old_name:
            raise Refusal(_("That is already their name."))
        sitters.rename(player, name)
        entry.detail = f"{old_name} → {player.name}"
        tell_with_carer(player, Act.RENAME, entry.reason, detail=entry.detail)


def undo_rename(ruling: Ruling, player: Player) -> None:
    """They have the name that they had, and may change it as they could before."""
    with ruling_on(ruling, Act.UNDO_RENAME, player) as entry:
        if not has_imposed_name(player):
            raise Outdated
        imposed = player.name
        sitters.give_name_back(player)
        entry.detail = "" if imposed == player.name else f"{imposed} → {player.name}"
        _told_about(player).filter(act=Act.RENAME).update(is_read=True)
        tell_with_carer(player, Act.UNDO_RENAME, entry.reason, detail=entry.detail)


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
