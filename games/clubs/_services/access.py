"""May this person do that in this club? Every change to a club is made inside one of these."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext as _

from games.clubs._models import Club, Member
from games.models import Player
from games.models.players import Restriction
from games.services import notices, permissions
from games.services.changes import lock_site
from games.services.refusals import Refusal


@contextmanager
def changing_club(club: Club) -> Iterator[None]:
    """Brings `club` up to date. Its lock is that of deletions and new names, and comes before any game's."""
    with transaction.atomic():
        lock_site("names")
        if not Club.objects.filter(pk=club.pk, is_closed=False).exists():
            raise Refusal(_("This club is closed."))
        club.refresh_from_db()
        notices.page_changed(club.group)
        yield


@contextmanager
def as_member(club: Club, player: Player) -> Iterator[Member]:
    with changing_club(club):
        member = club.members.active().filter(player=player).first()
        if member is None:
            raise Refusal(_("You are not in this club."))
        yield member


@contextmanager
def as_keeper(club: Club, player: Player, *, even_if_banned: bool = False) -> Iterator[Member]:
    with as_member(club, player) as member:
        if not member.is_keeper:
            raise Refusal(_("Only a keeper of the club can do that."))
        if not even_if_banned:
            permissions.require_free_to(member.person, Restriction.BAN)
        yield member
