"""The two mails: one that asks whether reminders are wanted, and a reminder."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from games.common.outages import mail_fault
from games.models import Mailbox

logger = logging.getLogger(__name__)


@contextmanager
def logging_failure() -> Iterator[None]:
    """For a mail that nobody is waiting to see go."""
    try:
        yield
    except (OSError, ValueError) as error:
        logger.error("A reminder could not be mailed. Check EMAIL_URL: %s", mail_fault(error))


def send_question(mailbox: Mailbox, site_url: str) -> None:
    link = site_url + reverse("reminder_mail", args=[mailbox.token])
    body = render_to_string("reminders/question.txt", {"name": mailbox.player.name, "link": link})
    EmailMessage(_("Do you want reminders of game night?"), body, to=[mailbox.address]).send()


def send_reminder(mailbox: Mailbox, title: str, body: str, path: str) -> None:
    site_url = settings.PUBLIC_URL or settings.LISTENING_URL or mailbox.site_url
    stop = site_url + reverse("stop_reminder_mail", args=[mailbox.token])
    text = render_to_string(
        "reminders/reminder.txt", {"title": title, "body": body, "link": site_url + path, "stop": stop}
    )
    headers = {"List-Unsubscribe": f"<{stop}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    EmailMessage(title, text, to=[mailbox.address], headers=headers).send()
