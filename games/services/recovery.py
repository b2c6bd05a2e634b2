"""What a moderator's reset link must not open.

Whoever makes a link can use it. They then know the account's password and can plant an e-mail address in it, so each
later reset or change of that password is treated with the same care.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.models import Game, LogEntry, Player, Status
from games.models.moderation import Act
from games.models.players import Kind
from games.queries.table import load_table
from games.services import absence, accounts, rounds
from games.services.changes import changing
from games.services.refusals import Refusal


@transaction.atomic
def before_reset(player: Player) -> None:
    if _links_made(player).exists():
        accounts.lock_for_change(player)
        for person in player.dependants.filter(link_used_at__isnull=False):
            leave_carers_device(person)
        absence.seal_hands(player)


def withhold_links(carer: Player) -> None:
    """On a new password. The links go on working, so that nobody is signed out because their carer was forgetful."""
    if _links_made(carer).exists():
        carer.dependants.exclude(kind=Kind.GUEST).update(is_link_withheld=True)


def may_be_in_other_hands(player: Player, since: datetime) -> bool:
    """Whether a moderator's link may have been used on this account since then."""
    return _links_made(player).filter(made_at__gt=since - timedelta(seconds=settings.PASSWORD_RESET_TIMEOUT)).exists()


def leave_carers_device(person: Player) -> None:
    for game_id in Game.objects.open_for(person).values_list("pk", flat=True):
        with changing(load_table(game_id), is_activity=False) as table:
            if seat := table.seat_of(person.pk):
                rounds.update_seat(seat, device_id=None)


def why_no_new_link(person: Player) -> str:
    """A new link would put whoever holds it in this person's seat."""
    begun = Game.objects.open_for(person).between_people().exclude(status=Status.WAITING)
    if person.is_link_withheld and begun.exists():
        reason = _("%(name)s is in the middle of a game. You can make a new link once it is over.")
        return reason % {"name": person}
    return ""


def require_may_share_device(person: Player) -> None:
    """Or the carer's device would show a hand that is being played on another."""
    if person.is_link_withheld and person.link_used_at:
        reason = _("Since your password was reset, %(name)s needs a new link before playing on your device.")
        raise Refusal(reason % {"name": person})


def _links_made(player: Player) -> QuerySet[LogEntry]:
    return player.log.filter(act=Act.RESET_LINK)
