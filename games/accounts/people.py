"""People I look after: accounts with no password, which a personal link signs in."""

from datetime import timedelta

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts import deletion
from games.accounts.services import leave_carers_device, must_withhold_first_link, why_no_new_link
from games.accounts.tokens import Tokens
from games.common.locks import lock_site
from games.common.refusals import Outdated, Refusal, refuse_if
from games.models import Game, Kind, Player, Sign
from games.players import traces
from games.players.logins import login_changed
from games.players.permissions import Can, require
from games.players.words import approved_name
from games.tables.play import absence
from games.tables.sitters import (
    carry_sanctions,
    change_name,
    change_settings,
    give_account,
    lock_for_change,
    show_new_name,
)

MAX_PEOPLE = 20
CARE_LINK_LASTS = timedelta(days=7)
_CARE_TOKENS = Tokens(
    lambda person: f"care {person.carer_id} {person.carer and person.carer.password}", CARE_LINK_LASTS
)
LOOKED_AFTER = (Kind.LOOKED_AFTER, Kind.CHILD)


@transaction.atomic
def add(carer: Player, name: str, *, is_child: bool, guest: Player | None = None) -> Player:
    """A `guest` from the carer's device becomes that person, and keeps their games."""
    require(carer, Can.LOOK_AFTER, Can.PLAY)
    name = approved_name(carer, name)
    lock_site("names")
    _require_room(carer)
    kind = Kind.CHILD if is_child else Kind.LOOKED_AFTER
    if guest:
        give_account(guest, name, kind)
        _update(_looked_after(carer, guest), is_link_withheld=must_withhold_first_link(guest))
        return guest
    refuse_if(Player.objects.why_taken(name))
    person = Player.objects.create_user(name, kind=kind, carer=carer, is_sample=carer.is_sample)
    carry_sanctions(traces.by_carer(carer), person, Sign.CARER)
    traces.require_name_not_held(person, name)
    return person


@transaction.atomic
def change(
    carer: Player, person: Player, *, is_child: bool, may_take_over: bool, name: str = "", **look: object
) -> None:
    kind = Kind.CHILD if is_child else Kind.LOOKED_AFTER
    lock_for_change(person)
    if kind != person.kind and is_child and Game.objects.open_for(person).filter(is_public=True).exists():
        raise Refusal(_("%(name)s is at a public table, where children cannot sit."), name=person)
    _update(_looked_after(carer, person), kind=kind, may_take_over=is_child and may_take_over)
    change_settings(person, **look)
    if name and name != person.name:
        change_name(person, name, by=carer)


@transaction.atomic
def replace_link(carer: Player, person: Player) -> None:
    lock_for_change(person)
    refuse_if(why_no_new_link(person))
    if person.is_link_withheld:
        absence.seal_hands(person)
    end_link(carer, person)
    _update(_looked_after(carer, person), is_link_withheld=False)


@transaction.atomic
def end_link(carer: Player, person: Player) -> None:
    """Allowed at any time, since a device can be lost in the middle of a game."""
    _update(_looked_after(carer, person), password=make_password(None), link_used_at=None)
    login_changed(person.pk)


def care_link(person: Player) -> str:
    """For the account that is to look after them next. It ends with any change of carer, or of the carer's password."""
    return reverse("take_care", args=[_CARE_TOKENS.make(person)])


def offered_by(token: str) -> Player | None:
    """Whoever a `care_link` hands over."""
    return _CARE_TOKENS.owner(token, Player.objects.filter(kind__in=LOOKED_AFTER, carer__isnull=False))


@transaction.atomic
def take_care(carer: Player, person: Player) -> None:
    """Their link and their devices go on working."""
    require(carer, Can.LOOK_AFTER, Can.PLAY)
    lock_for_change(person)
    _require_room(carer)
    if not Player.objects.filter(pk=person.pk, kind__in=LOOKED_AFTER, carer=person.carer_id).update(carer=carer):
        raise Outdated
    leave_carers_device(person)
    login_changed(person.pk)


def _require_room(carer: Player) -> None:
    if carer.dependants.filter(kind__in=LOOKED_AFTER).count() >= MAX_PEOPLE:
        raise Refusal(_("You can look after at most %(most)d people."), most=MAX_PEOPLE)


def remove(carer: Player, person: Player) -> None:
    with transaction.atomic():
        lock_for_change(person)
        _update(carer.dependants.filter(pk=person.pk), carer=None)
        deletion.erase(person)
    deletion.end_sessions([person.pk])


def why_no_takeover(person: Player) -> str:
    if person.is_child and not person.may_take_over:
        return _("%(name)s must agree before you can set a password.") % {"name": person.carer}
    return ""


@transaction.atomic
def take_over(person: Player, password_hash: str) -> None:
    """Ends the link, the sign-ins that it made, and the carer's sight of any hand."""
    lock_for_change(person)
    allowed = Q(kind=Kind.LOOKED_AFTER) | Q(kind=Kind.CHILD, may_take_over=True)
    unchanged = Player.objects.filter(allowed, pk=person.pk, password=person.password)
    values = {"kind": Kind.ACCOUNT, "carer": None, "may_take_over": False, "link_used_at": None}
    if not unchanged.update(password=password_hash, **values):
        raise Refusal(_("This account has just been changed. Please try again."))
    person.refresh_from_db()
    leave_carers_device(person)
    show_new_name(person)  # A child's now leads to a page.
    login_changed(person.pk)


def _looked_after(carer: Player, person: Player) -> QuerySet[Player]:
    return carer.dependants.filter(pk=person.pk, kind__in=LOOKED_AFTER)


def _update(person: QuerySet[Player], **values: object) -> None:
    """The condition is in the UPDATE, since they may have taken their account over a moment ago."""
    if not person.update(**values):
        raise Refusal(_("You do not look after that person."))
