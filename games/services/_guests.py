"""Guests: players with a name and a cookie, and no more."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games._features import FEATURES
from games.models import Game, Player
from games.models.moderation import Act
from games.models.players import Kind, Restriction, name_key, tidy_name, validate_name
from games.queries.table import load_table
from games.services import accounts, guards, notices, permissions
from games.services.refusals import Refusal

MAX_TYPED = 254  # Longer than any name, so that the rules for names are what refuse one.


def valid_name(typed: str) -> str:
    """Raises Refusal."""
    name = tidy_name(typed[:MAX_TYPED])
    try:
        validate_name(name)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None
    return name


def make(name: str = "", **fields: Any) -> Player:
    placeholder = f"#{secrets.randbelow(10**20):020}"
    return Player.objects.create_user(placeholder, kind=Kind.GUEST, guest_name=name, **fields)


@contextmanager
def arriving(request: HttpRequest, name: str = "", **fields: Any) -> Iterator[Player]:
    """A new guest, who is kept, and counted against the address, only if the body succeeds."""
    with transaction.atomic():
        yield make(name, **fields)
        guards.count_guest(request)


@contextmanager
def brought_by(request: HttpRequest, owner: Player, name: str) -> Iterator[Player]:
    """Someone at this player's device. The same name is the same person next week, so that their history grows."""
    known = next((each for each in owner.dependants.all() if name_key(each.name) == name_key(name)), None)
    if known:
        yield known
    else:
        permissions.require_may_type(owner)
        with arriving(request, name, carer=owner, is_sample=owner.is_sample) as guest:
            yield guest


def change_own_name(guest: Player, name: str) -> None:
    permissions.require_free_to(guest, Restriction.MUTE)
    if guest.log.filter(act=Act.RENAME).exists():
        raise Refusal(_("A moderator chose your name, so it cannot be changed."))
    rename(guest, name)


@transaction.atomic
def rename(guest: Player, name: str) -> None:
    accounts.lock_for_change(guest)
    for game_id in Game.objects.open_for(guest).values_list("pk", flat=True):
        table = load_table(game_id)
        permissions.require_distinct(table, name, besides=table.seat_of(guest.pk))
    for feature in FEATURES:
        feature.guest_renamed(guest, name)
    guest.guest_name = name
    guest.save(update_fields=["guest_name"])
    accounts.show_new_name(guest)
    notices.login_changed(guest.pk)


@transaction.atomic
def give_account(guest: Player, name: str, kind: Kind = Kind.ACCOUNT) -> None:
    """The same row, so every seat, score and sanction stays. `name` must be valid. Raises Refusal if it is taken."""
    accounts.lock_for_change(guest)
    if reason := Player.objects.why_taken(name):
        raise Refusal(reason)
    if not Player.objects.filter(pk=guest.pk, kind=Kind.GUEST, is_deleted=False).update(kind=kind):
        raise Refusal(_("That guest already has an account."))
    guest.username, guest.guest_name, guest.kind = name, "", kind
    guest.save(update_fields=["username", "guest_name"])
    accounts.show_new_name(guest)
    notices.login_changed(guest.pk)
