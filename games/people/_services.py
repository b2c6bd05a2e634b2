"""What a carer can do for someone, and how that person takes their account over."""

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, Player
from games.models.players import Kind, Restriction
from games.people._links import LOOKED_AFTER
from games.services import _guests, absence, accounts, notices, permissions, recovery
from games.services.changes import lock_site
from games.services.refusals import Refusal

MAX_PEOPLE = 20


@transaction.atomic
def add(carer: Player, name: str, *, is_child: bool, guest: Player | None = None) -> Player:
    """`name` must be valid. A `guest` from the carer's device becomes that person, and keeps their games."""
    if not carer.has_own_account:
        raise Refusal(_("To look after someone, you need an account of your own."))
    permissions.require_free_to(carer, Restriction.BAN)
    permissions.require_free_to(carer, Restriction.MUTE)  # Or a new name would get round the sanction.
    lock_site("names")
    if carer.dependants.filter(kind__in=LOOKED_AFTER).count() >= MAX_PEOPLE:
        raise Refusal(_("You can look after at most %(most)d people.") % {"most": MAX_PEOPLE})
    kind = Kind.CHILD if is_child else Kind.LOOKED_AFTER
    if guest:
        _guests.give_account(guest, name, kind)
        _update(_looked_after(carer, guest), is_link_withheld=recovery.must_withhold_first_link(guest))
        return guest
    if reason := Player.objects.why_taken(name):
        raise Refusal(reason)
    return Player.objects.create_user(name, kind=kind, carer=carer, is_sample=carer.is_sample)


@transaction.atomic
def change(carer: Player, person: Player, *, is_child: bool, may_take_over: bool, **look: object) -> None:
    kind = Kind.CHILD if is_child else Kind.LOOKED_AFTER
    accounts.lock_for_change(person)
    if kind != person.kind and is_child and Game.objects.open_for(person).filter(is_public=True).exists():
        raise Refusal(_("%(name)s is at a public table, where children cannot sit.") % {"name": person})
    _update(_looked_after(carer, person), kind=kind, may_take_over=is_child and may_take_over)
    accounts.change_settings(person, **look)


@transaction.atomic
def replace_link(carer: Player, person: Player) -> None:
    accounts.lock_for_change(person)
    if reason := recovery.why_no_new_link(person):
        raise Refusal(reason)
    if person.is_link_withheld:
        absence.seal_hands(person)
    end_link(carer, person)
    _update(_looked_after(carer, person), is_link_withheld=False)


@transaction.atomic
def end_link(carer: Player, person: Player) -> None:
    """Allowed at any time, since a device can be lost in the middle of a game."""
    _update(_looked_after(carer, person), password=make_password(None), link_used_at=None)
    notices.login_changed(person.pk)


def note_use(person: Player) -> None:
    Player.objects.filter(pk=person.pk, password=person.password).update(link_used_at=timezone.now())


def remove(carer: Player, person: Player) -> None:
    with transaction.atomic():
        accounts.lock_for_change(person)
        _update(carer.dependants.filter(pk=person.pk), carer=None)
        accounts.erase(person)
    accounts.end_sessions([person.pk])


def why_no_takeover(person: Player) -> str:
    if person.is_child and not person.may_take_over:
        return _("%(name)s must agree before you can set a password.") % {"name": person.carer}
    return ""


@transaction.atomic
def take_over(person: Player, password_hash: str) -> None:
    """Ends the link, the sign-ins that it made, and the carer's sight of any hand."""
    accounts.lock_for_change(person)
    allowed = Q(kind=Kind.LOOKED_AFTER) | Q(kind=Kind.CHILD, may_take_over=True)
    unchanged = Player.objects.filter(allowed, pk=person.pk, password=person.password)
    values = {"kind": Kind.ACCOUNT, "carer": None, "may_take_over": False, "link_used_at": None}
    if not unchanged.update(password=password_hash, **values):
        raise Refusal(_("This account has just been changed. Please try again."))
    person.refresh_from_db()
    recovery.leave_carers_device(person)
    accounts.show_new_name(person)  # A child's now leads to a page.
    notices.login_changed(person.pk)


def _looked_after(carer: Player, person: Player) -> QuerySet[Player]:
    return carer.dependants.filter(pk=person.pk, kind__in=LOOKED_AFTER)


def _update(person: QuerySet[Player], **values: object) -> None:
    """The condition is in the UPDATE, since they may have taken their account over a moment ago."""
    if not person.update(**values):
        raise Refusal(_("You do not look after that person."))
