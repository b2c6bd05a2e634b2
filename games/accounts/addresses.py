"""E-mail addresses. `Player.email` holds only one whose owner has confirmed it."""

import logging
from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts.tokens import Tokens
from games.common import rate_limits
from games.common.outages import mail_fault
from games.common.refusals import Refusal
from games.common.site import address_for_mail
from games.models import Player, Sign
from games.players import traces
from games.tables.sitters import carry_sanctions, lock_for_change

LINK_LASTS = timedelta(days=3)
# With the password, so that a reset ends the link to an address that an intruder put there.
_TOKENS = Tokens(lambda player: f"address {player.unconfirmed_email} {player.password}", LINK_LASTS)
logger = logging.getLogger(__name__)


@transaction.atomic
def change(player: Player, address: str) -> None:
    """The old one goes on working until the new one is confirmed. A blank takes both away."""
    address = address.lower()
    player.unconfirmed_email = "" if address == player.email.lower() else address
    player.save(update_fields=["unconfirmed_email"])
    if not address:
        _set(player, "")


def send_link(request: HttpRequest, player: Player) -> bool:
    """Returns whether there was one to send. Outside any transaction, since mail can be slow. Raises Refusal."""
    if not (player.unconfirmed_email and settings.EMAIL_URL):
        return False
    rate_limits.count_mail(player.pk, player.unconfirmed_email)
    link = address_for_mail(request) + reverse("confirm_address", args=[_TOKENS.make(player)])
    try:
        get_adapter().send_mail("accounts/mail/confirm", player.unconfirmed_email, {"name": player, "link": link})
    except (OSError, ValueError) as error:
        logger.error("An address could not be mailed its link. Check EMAIL_URL: %s", mail_fault(error))
        reason = _("The mail to confirm your address could not be sent. Try again later, from your account page.")
        raise Refusal(reason) from None
    return True


def waiting_for(token: str) -> Player | None:
    return _TOKENS.owner(token, Player.objects.exclude(unconfirmed_email=""))


@transaction.atomic
def confirm(player: Player) -> None:
    lock_for_change(player)
    unchanged = Player.objects.filter(pk=player.pk, unconfirmed_email=player.unconfirmed_email)
    if unchanged.update(unconfirmed_email=""):
        _set(player, player.unconfirmed_email)
        carry_sanctions(traces.by_address(player.email), player, Sign.ADDRESS)


def _set(player: Player, address: str) -> None:
    traces.note_address(player)
    player.email, player.unconfirmed_email = address, ""
    player.save(update_fields=["email"])
    EmailAddress.objects.filter(user=player).delete()  # allauth would go on sending reset links to its own copy.
