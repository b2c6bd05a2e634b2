"""Telling moderators that reports are waiting, through the reminders' channels and within their limits."""

from datetime import timedelta
from functools import partial

from django.conf import settings
from django.core.mail import send_mail
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.site import cached_site
from games.models import Mailbox, Player, Reminder, Report
from games.moderation.permissions import reports_for
from games.players.permissions import Can, may
from games.reminders import mail, push, sending
from games.reminders.due import Due

_LASTS = timedelta(hours=12)


async def keep_alerting() -> float:
    return await sending.send_due(find_due, deliver)


def _is_reachable(moderator: Player) -> bool:
    has_address = moderator.email or _has_mailbox(moderator)
    return bool(settings.EMAIL_URL and has_address) or (push.is_installed() and moderator.subscriptions.exists())


def _has_mailbox(moderator: Player) -> bool:
    return Mailbox.objects.filter(player=moderator, is_on=True).exists()


def _waiting_for(moderator: Player) -> QuerySet[Report]:
    is_on_duty = moderator.is_moderator and may(moderator, Can.SIGN_IN)
    return reports_for(moderator).filter(closed_at=None) if is_on_duty else Report.objects.none()


def find_due() -> list[Due]:
    """The key is the newest report, so one that goes on waiting is news again only when its reminder is forgotten."""
    if not Report.objects.filter(closed_at=None).exists():
        return []
    staff = Player.objects.filter(Q(is_staff=True) | Q(is_superuser=True) | Q(groups__isnull=False)).distinct()
    newest = {each.pk: _waiting_for(each).order_by("pk").last() for each in staff if _is_reachable(each)}
    until = timezone.now() + _LASTS
    return sending.with_room(
        [Due(pk, Reminder.About.REPORTS, str(report.pk), until) for pk, report in newest.items() if report]
    )


def deliver(due: Due) -> None:
    """A moderator who has asked for no reminders by mail is written to at their account's own address."""
    moderator = Player.objects.get(pk=due.player_id)
    if not (count := _waiting_for(moderator).count()):
        return
    path = reverse("admin:index")
    sending.send_to(moderator, partial(_words, count), path, _LASTS)
    if settings.EMAIL_URL and moderator.email and not _has_mailbox(moderator):
        words, link = _words(count), (settings.PUBLIC_URL or settings.LISTENING_URL) + path
        with mail.logging_failure():
            text = render_to_string("moderation/alert.txt", {**words._asdict(), "link": link})
            send_mail(words.title, text, None, [moderator.email])


def _words(count: int) -> sending.Words:
    """They say nothing of what was reported, or by whom."""
    title = ngettext("%(count)d report is waiting", "%(count)d reports are waiting", count) % {"count": count}
    return sending.Words(title, _("Open the admin panel of %(site)s.") % {"site": cached_site().title})
