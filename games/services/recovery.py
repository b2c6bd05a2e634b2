"""What a moderator's reset link must not open.

Whoever makes a link can use it. They then know the account's password and can plant an e-mail address in it, so each
later reset or change of that password is treated with the same care.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Game, LogEntry, Player, Status
from games.models.moderation import Act
from games.models.players import Kind
from games.queries.table import load_table
from games.services import absence, accounts, rounds
from games.services.changes import changing

IN_PLAY_FOR = timedelta(days=1)  # From its last move. A forgotten game must not hold up a new link for ever.


@transaction.atomic
def before_reset(player: Player) -> None:
    if _links_made(player).exists():
        accounts.lock_for_change(player)
        for person in player.dependants.filter(link_used_at__isnull=False):
            leave_carers_device(person)
        absence.seal_hands(player)


def withhold_links(carer: Player) -> None:
    """On a new password. A link in use goes on working, so that nobody is signed out because their carer was forgetful.

    An unused one ends, since whoever last held the account may have copied it for later.
    """
    if _links_made(carer).exists():
        people = carer.dependants.exclude(kind=Kind.GUEST)
        people.update(is_link_withheld=True)
        people.filter(link_used_at=None).update(password=make_password(None))


def may_be_in_other_hands(player: Player, since: datetime) -> bool:
    """Whether a moderator's link may have been used since then on this account, or on its carer's."""
    return _links_made(player).filter(made_at__gt=since - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)).exists()


def leave_carers_device(person: Player) -> None:
    for game_id in Game.objects.open_for(person).values_list("pk", flat=True):
        with changing(load_table(game_id), is_activity=False) as table:
            if seat := table.seat_of(person.pk):
                rounds.update_seat(seat, device_id=None)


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


def _links_made(player: Player) -> QuerySet[LogEntry]:
    return LogEntry.objects.filter(act=Act.RESET_LINK, player__in=[player.pk, player.carer_id])
