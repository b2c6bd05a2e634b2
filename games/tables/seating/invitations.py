"""Asking one person, inside the site, to come and play."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.locks import lock_site
from games.common.refusals import Refusal, TooMany, refuse_if
from games.models import Game, Member, News, Notification, Origin, Player, Status
from games.models.tables import PUT_BY_AFTER
from games.players.notifications import tell
from games.players.permissions import Can, may, why_not
from games.tables.changes import changing
from games.tables.permissions import at_odds_with
from games.tables.seating import lobby
from games.tables.snapshot import Table, load_table

MOST_AN_HOUR = 10
AFTER_A_NO = timedelta(hours=1)
_MOST_AN_HOUR_TO_ONE = 3


def why_no_invitation(inviter: Player, person: Player) -> str:
    """A block reads like any other reason, so that nobody learns of it here."""
    if reason := why_not(inviter, Can.PLAY, Can.INVITE):
        return reason
    is_open = person.has_page and person != inviter and may(person, Can.PLAY)
    if not is_open or person.pk in at_odds_with(inviter.pk) or (person.is_looked_after and not _knows(inviter, person)):
        return _("You cannot invite %(name)s.") % {"name": person}
    return ""


def _knows(inviter: Player, person: Player) -> bool:
    """Someone who is looked after is not troubled by strangers."""
    clubs = Member.objects.active().filter(player=inviter).values("club")
    known = Q(carer=inviter) | Q(seats__game__in=inviter.seats.values("game"))
    known |= Q(memberships__in=Member.objects.active().filter(club__in=clubs))
    return Player.objects.filter(known, pk=person.pk).exists()


@transaction.atomic
def invite(inviter: Player, person: Player) -> Game:
    """To a private table that keeps a seat for them. Several who are asked in a row come to the same one."""
    refuse_if(why_no_invitation(inviter, person))
    lock_site("pickup")  # So that two taps, or two people who ask each other, make one table.
    lately = timezone.now() - PUT_BY_AFTER
    waiting = Game.objects.filter(origin=Origin.INVITATION, status=Status.WAITING, touched_at__gt=lately)
    if theirs := waiting.filter(host=person, invited=inviter).first():
        return lobby.join(load_table(theirs.pk), inviter).game
    mine = [load_table(pk) for pk in waiting.filter(host=inviter).order_by("-pk").values_list("pk", flat=True)]
    if already := next((each for each in mine if person in each.invited or each.seat_of(person.pk)), None):
        asked = person.notifications.filter(act=News.INVITED, detail=already.game.code, made_at__gt=lately)
        if person in already.invited and not asked.exists():  # The last note has lapsed.
            _require_room(inviter, person)
            tell(person, News.INVITED, detail=already.game.code, person=inviter)
        return already.game
    _require_room(inviter, person)
    seen = next((each for each in mine if _would_welcome(each, person)), None)
    with changing(seen or lobby.open_table(inviter, origin=Origin.INVITATION)) as table:
        if table.game.status != Status.WAITING or not table.free_seats:
            raise Refusal(_("Sorry, the last seat has just been taken."))
        table.game.invited.add(person)
        table.invited = (*table.invited, person)
        tell(person, News.INVITED, detail=table.game.code, person=inviter)
    return table.game


def _would_welcome(table: Table, person: Player) -> bool:
    there = {*(seat.player_id for seat in table.seats), *(each.pk for each in table.invited)}
    return table.free_seats > 0 and person.pk not in table.barred and not there & at_odds_with(person.pk)


def _require_room(inviter: Player, person: Player) -> None:
    now = timezone.now()
    if inviter.notifications.filter(act=News.DECLINED, person=person, made_at__gt=now - AFTER_A_NO).exists():
        raise Refusal(_("%(name)s has just said no. You can ask again in an hour."), name=person)
    sent = Notification.objects.filter(act=News.INVITED, person=inviter, made_at__gt=now - timedelta(hours=1))
    if sent.count() >= MOST_AN_HOUR or sent.filter(player=person).count() >= _MOST_AN_HOUR_TO_ONE:
        raise TooMany(_("You have sent as many invitations as you can for now. Please try again in an hour."))


def call_off(one: Player, other: Player) -> None:
    """On a block: any seat that either keeps for the other."""
    for host, guest in ((one, other), (other, one)):
        for game_id in guest.invitations.filter(host=host, status=Status.WAITING).values_list("pk", flat=True):
            with changing(load_table(game_id)) as table:
                lobby.uninvite(table, guest.pk)
