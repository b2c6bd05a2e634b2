"""Who may sign up, changes to an account, and what a moderator's reset link must not open."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.services import members
from games.common import rate_limits
from games.common.locks import lock_site
from games.common.refusals import refuse_if
from games.models import Game, Kind, Player, Site, Status
from games.pads.queries import find_pad
from games.players.permissions import may_be_in_other_hands, reset_links_made
from games.tables.changes import changing, update_seat
from games.tables.permissions import link_invites
from games.tables.play import absence
from games.tables.sitters import lock_for_change
from games.tables.snapshot import load_table, look_up_code

IN_PLAY_FOR = timedelta(days=1)  # From its last move. A forgotten game must not hold up a new link for ever.


def may_sign_up(request: HttpRequest, destination: str) -> bool:
    """`destination` is the page that they came from, and will go back to."""
    if not Site.current().is_by_invitation:
        return True
    try:
        route = resolve(urlsplit(destination).path)
    except Resolver404:
        return False
    if route.url_name == "table":
        game_id = look_up_code(request, route.kwargs["code"], None)
        return game_id is not None and link_invites(Game.objects.get(pk=game_id))
    if route.url_name == "pad":
        pad = find_pad(route.kwargs["pad"])
        return rate_limits.count_guess(request, is_right=pad is not None) and pad is not None and not pad.ended_at
    if route.url_name != "club_invitation":
        return False
    named = members.named_by(route.kwargs["token"])
    return named.player is None if named else members.inviting(route.kwargs["token"]) is not None


def confirm_name(player: Player) -> None:
    """In the transaction that saves a new name, since no constraint stops two look-alikes arriving together."""
    lock_site("names")
    refuse_if(Player.objects.why_taken(player.username, player))


@transaction.atomic
def before_reset(player: Player) -> None:
    """Whoever makes a reset link can use it. They then know the account's password and can plant an e-mail address in
    it, so each later reset or change of that password is treated with the same care."""
    if reset_links_made(player).exists():
        lock_for_change(player)
        for person in player.dependants.filter(link_used_at__isnull=False):
            leave_carers_device(person)
        absence.seal_hands(player)


def withhold_links(carer: Player) -> None:
    """On a new password. A link in use goes on working, so that nobody is signed out because their carer was forgetful.

    An unused one ends, since whoever last held the account may have copied it for later.
    """
    if reset_links_made(carer).exists():
        people = carer.dependants.exclude(kind=Kind.GUEST)
        people.update(is_link_withheld=True)
        people.filter(link_used_at=None).update(password=make_password(None))


def leave_carers_device(person: Player) -> None:
    for game_id in Game.objects.open_for(person).values_list("pk", flat=True):
        with changing(load_table(game_id), is_activity=False) as table:
            if seat := table.seat_of(person.pk):
                update_seat(seat, device_id=None)


def why_no_new_link(person: Player) -> str:
    """A new link would put whoever holds it in this person's seat."""
    if person.is_link_withheld and _in_play(person).exists():
        reason = _("%(name)s is in the middle of a game. Make a new link after it, or after a day with no play.")
        return reason % {"name": person}
    return ""


def must_withhold_first_link(guest: Player) -> bool:
    """For a guest of the carer's device, whose link would open their seat to whoever made it."""
    return any(may_be_in_other_hands(guest, since=game.created_at) for game in _in_play(guest))


def _in_play(person: Player) -> QuerySet[Game]:
    begun = Game.objects.open_for(person).between_people().exclude(status=Status.WAITING)
    return begun.filter(touched_at__gt=timezone.now() - IN_PLAY_FOR)
