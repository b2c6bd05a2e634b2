"""Asking for reminders, and stopping them."""

import logging
from typing import Any

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common import rate_limits
from games.common.locks import lock_player
from games.common.outages import mail_fault
from games.common.refusals import Refusal
from games.common.site import address_for_mail
from games.live.html import active_language
from games.models import Mailbox, Player, Reminder, Subscription
from games.models.clubs import new_token
from games.players.permissions import Can, require
from games.reminders import mail, push

logger = logging.getLogger(__name__)

MAX_BROWSERS = 5


def _locale() -> dict[str, str]:
    return {"language": active_language(), "time_zone": timezone.get_current_timezone_name()}


@transaction.atomic
def subscribe(player: Player, session_key: str, endpoint: str, p256dh: str, auth: str) -> None:
    """A browser has one subscription, which is that of whoever is signed in on it. Past the limit, the oldest goes."""
    if not (push.is_installed() and push.is_known_service(endpoint) and push.are_keys(p256dh, auth)):
        raise Refusal(_("This browser’s notifications come through a service that this site does not know."))
    lock_player(player)
    Subscription.objects.filter(endpoint=endpoint).delete()
    unsubscribe(session_key)
    player.subscriptions.create(session_key=session_key, endpoint=endpoint, p256dh=p256dh, auth=auth, **_locale())
    newest = list(player.subscriptions.order_by("-pk").values_list("pk", flat=True)[:MAX_BROWSERS])
    player.subscriptions.exclude(pk__in=newest).delete()


def unsubscribe(session_key: str) -> None:
    Subscription.objects.filter(session_key=session_key).delete()


def follow_session(old_key: str | None, new_key: str | None) -> None:
    """A browser's session gets a new key when its password changes, or its guest signs up."""
    if old_key and new_key and old_key != new_key:
        Subscription.objects.filter(session_key=old_key).update(session_key=new_key)


def on_sign_out(request: HttpRequest, **kwargs: Any) -> None:
    unsubscribe(request.session.session_key or "")


def ask_for_mail(request: HttpRequest, player: Player, address: str) -> Mailbox:
    """Any address but the one that their account has confirmed is first asked whether it wants them."""
    require(player, Can.GET_MAIL)
    if not settings.EMAIL_URL:
        raise Refusal(_("This site is not set up to send mail."))
    address, site_url = address.lower(), address_for_mail(request)
    is_known = (
        address == player.email.lower() or Mailbox.objects.filter(player=player, address=address, is_on=True).exists()
    )
    if not is_known:
        rate_limits.count_mail(player.pk, address)
    values = {"address": address, "site_url": site_url, "is_on": is_known, **_locale()}
    with transaction.atomic():
        lock_player(player)
        Mailbox.objects.filter(player=player).exclude(address=address).update(token=new_token())
        mailbox, _is_new = Mailbox.objects.update_or_create(player=player, defaults=values)
    try:
        if not is_known:
            mail.send_question(mailbox, site_url)
    except (OSError, ValueError) as error:
        logger.error("An address could not be mailed its link. Check EMAIL_URL: %s", mail_fault(error))
        raise Refusal(_("The mail could not be sent. Please try again later.")) from None
    return mailbox


def set_mail(mailbox: Mailbox, *, is_on: bool) -> None:
    """For whoever holds its token, which only that address has been sent."""
    Mailbox.objects.filter(pk=mailbox.pk, token=mailbox.token).update(is_on=is_on)


def forget(player: Player) -> None:
    for model in (Subscription, Mailbox, Reminder):
        model.objects.filter(player=player).delete()
