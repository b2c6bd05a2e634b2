"""E-mail addresses. `Player.email` holds only one whose owner has confirmed it."""

import logging
from contextlib import suppress
from datetime import timedelta

from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.db import transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from games.common import rate_limits
from games.common.formats import whole_number
from games.common.refusals import Refusal
from games.common.site import address_for_mail
from games.models import Player

LINK_LASTS = timedelta(days=3)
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
    link = address_for_mail(request) + reverse("confirm_address", args=[_signer(player).sign(str(player.pk))])
    try:
        get_adapter().send_mail("accounts/mail/confirm", player.unconfirmed_email, {"name": player, "link": link})
    except (OSError, ValueError) as error:
        logger.error("An address could not be mailed its link. Check EMAIL_URL: %r", error)
        reason = _("The mail to confirm your address could not be sent. Try again later, from your account page.")
        raise Refusal(reason) from None
    return True


def waiting_for(token: str) -> Player | None:
    player = Player.objects.filter(pk=whole_number(token.partition(":")[0]) or 0).exclude(unconfirmed_email="").first()
    with suppress(signing.BadSignature):
        return player if player and _signer(player).unsign(token, max_age=LINK_LASTS) else None
    return None


@transaction.atomic
def confirm(player: Player) -> None:
    unchanged = Player.objects.filter(pk=player.pk, unconfirmed_email=player.unconfirmed_email)
    if unchanged.update(unconfirmed_email=""):
        _set(player, player.unconfirmed_email)


def _set(player: Player, address: str) -> None:
    player.email, player.unconfirmed_email = address, ""
    player.save(update_fields=["email"])
    EmailAddress.objects.filter(user=player).delete()  # allauth would go on sending reset links to its own copy.


def _signer(player: Player) -> signing.TimestampSigner:
    """With the password, so that a reset ends the link to an address that an intruder put there."""
    return signing.TimestampSigner(salt=f"address {player.unconfirmed_email} {player.password}")
