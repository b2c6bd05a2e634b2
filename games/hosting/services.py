"""The link that makes a new site's first superuser, and what only a superuser may do."""

import hashlib
import logging
import secrets
import smtplib
import socket
import ssl
from collections.abc import Set
from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import translation
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.common.locks import lock_site
from games.common.outages import mail_fault
from games.common.refusals import Refusal
from games.common.site import forget_site
from games.hosting import backups
from games.models import Act, LogEntry, Player, Result, Site
from games.players.logins import login_changed
from games.players.notifications import banner_changed
from games.results import sums
from games.tables.changes import lobby_changed

logger = logging.getLogger(__name__)
# The first that fits.
_MAIL_FAULTS: list[tuple[Any, Promise]] = [
    (
        smtplib.SMTPAuthenticationError,
        gettext_lazy("The mail server refused the name or password in EMAIL_URL. Many want an “app password”."),
    ),
    (UnicodeError, gettext_lazy("Mail cannot carry a name or password with accents. Choose another for EMAIL_URL.")),
    (
        smtplib.SMTPSenderRefused,
        gettext_lazy("The mail server will not send from this site’s address. Check EMAIL_FROM."),
    ),
    (smtplib.SMTPRecipientsRefused, gettext_lazy("The mail server will not send to that address.")),
    (
        ssl.SSLCertVerificationError,
        gettext_lazy("The mail server’s certificate is not trusted. Check its name in EMAIL_URL."),
    ),
    (
        (ssl.SSLError, smtplib.SMTPNotSupportedError),
        gettext_lazy("The mail server does not offer the encryption or the log-in that EMAIL_URL asks for."),
    ),
    (
        socket.gaierror,
        gettext_lazy("No mail server was found under the name in EMAIL_URL. Check it, and the internet."),
    ),
    (
        (ConnectionError, TimeoutError, smtplib.SMTPServerDisconnected),
        gettext_lazy("The mail server did not answer. Check its name and port in EMAIL_URL."),
    ),
    (Exception, gettext_lazy("Check EMAIL_URL. The window or log where the site runs has the details.")),
]


def new_setup_link() -> str:
    """Its path, or nothing if the site has a superuser. Any earlier link stops working."""
    if Player.objects.superusers().exists():
        Site.objects.exclude(host_link_digest="").update(host_link_digest="")
        return ""
    token = secrets.token_hex(16)
    Site.objects.update_or_create(pk=1, defaults={"host_link_digest": _digest(token)})
    return reverse("become_host", args=[token])


def is_setup_link_live(token: str) -> bool:
    return _waiting_for(token).exists() and not Player.objects.superusers().exists()


@transaction.atomic
def become_superuser(player: Player, token: str, zone: str) -> None:
    """A site where nobody has played yet takes its superuser's time zone."""
    if Player.objects.superusers().exists() or not _waiting_for(token).update(host_link_digest=""):
        raise Refusal(_("This link has been used, or the site has been restarted since it was printed."))
    Player.objects.filter(pk=player.pk).update(is_staff=True, is_superuser=True)
    lock_site("results")
    if not Result.objects.exists():
        Site.objects.filter(time_zone="UTC").update(time_zone=zone)
        transaction.on_commit(forget_site)
    _log(player, Act.BECOME_HOST)
    login_changed(player.pk)


@transaction.atomic
def change_site(superuser: Player, **chosen: object) -> None:
    lock_site("results")  # Or a game that ended now could be filed under the old zone's week.
    before = Site.current()
    changes = {name: value for name, value in chosen.items() if getattr(before, name) != value}
    if changes:
        site, _is_new = Site.objects.update_or_create(pk=1, defaults=changes)
        if "time_zone" in changes:
            sums.recount(Player.objects.all())
        with translation.override(settings.LANGUAGE_CODE):
            _log(superuser, Act.CHANGE_SITE, _summary(site, changes.keys()))
        transaction.on_commit(forget_site)
        lobby_changed()  # Its buttons follow these.
        if "banner" in changes:
            banner_changed()


def _summary(site: Site, changed: Set[str]) -> str:
    if "banner" in changed:
        return site.banner or _("Banner taken down")
    if changed <= {"about", "contact", "conduct", "privacy"}:
        return _("About this site")
    who = _("By invitation") if site.is_by_invitation else _("Anyone")
    off = " · " + _("No daily deal") if site.is_daily_off else ""
    return f"{site.title} · {site.time_zone} · {who}{off}"


def download_backup(superuser: Player) -> bytes:
    try:
        contents = backups.contents()
    except backups.BackupFailed as error:
        raise Refusal(_("The backup could not be made: %(why)s."), why=error) from None
    _log(superuser, Act.DOWNLOAD_BACKUP)
    return contents


def send_test_mail(address: str) -> None:
    subject = _("A test from %(site)s") % {"site": Site.current().title}
    try:
        send_mail(subject, _("Mail works, so players can reset their passwords."), None, [address])
    except (OSError, ValueError) as error:  # The second is for a password that SMTP cannot carry.
        logger.warning("The test mail failed: %s", mail_fault(error))
        why = next(words for kinds, words in _MAIL_FAULTS if isinstance(error, kinds))
        raise Refusal(_("The mail could not be sent. %(why)s"), why=why) from None


def _waiting_for(token: str) -> QuerySet[Site]:
    return Site.objects.filter(host_link_digest=_digest(token))


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _log(superuser: Player, act: Act, detail: str = "") -> None:
    LogEntry.objects.create(moderator=superuser, act=act, detail=detail)
