"""Whether the site is well: for a monitor, and for whoever runs it."""

import asyncio
import errno
import logging
import os
import secrets
import shutil
from collections.abc import Awaitable, Callable
from datetime import timedelta
from pathlib import Path
from typing import NamedTuple

from asgiref.sync import sync_to_async
from channels.layers import get_channel_layer
from django.conf import settings
from django.contrib.auth.hashers import get_hashers_by_algorithm
from django.db import connection, transaction
from django.http import HttpRequest, JsonResponse
from django.template.defaultfilters import filesizeformat
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from games.common.outages import is_disk_full, this_worker
from games.common.site import address_for_invites, is_this_machine_only
from games.hosting import backup_files
from games.models import Player, Worker

logger = logging.getLogger(__name__)
PATIENCE_SECONDS = 3
_ROOM = 256 * 1024
_PROBE_ROWS = 3000  # Which take about that many bytes.
LOW_DISK_BYTES = 1024**3
_OVERDUE, _FIRST_IS_DUE = timedelta(hours=26), timedelta(minutes=5)


async def health(request: HttpRequest) -> JsonResponse:
    report = {"database": await _state(_probe_database), "channel_layer": await _state(_probe_channel_layer)}
    return JsonResponse(report, status=200 if set(report.values()) == {"ok"} else 503)


async def _state(probe: Callable[[], Awaitable[None]]) -> str:
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            await probe()
    except Exception as error:
        logger.warning("A health check failed: %r", error)
        return "disk full" if is_disk_full(error) else "down"
    return "ok"


@sync_to_async
def _probe_database() -> None:
    """A write, since reads go on working on a full disk."""
    Worker.objects.update_or_create(id="healthz", defaults={"seen_at": timezone.now()})
    # So small a write can fit in the room that a larger one has just failed to fill.
    if connection.vendor == "sqlite" and shutil.disk_usage(Path(connection.settings_dict["NAME"]).parent).free < _ROOM:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    if this_worker.has_run_out_of_room:  # Free space says nothing of a quota, or of PostgreSQL's disk.
        _write_more_than_a_move()
        this_worker.has_run_out_of_room = False


@transaction.atomic
def _write_more_than_a_move() -> None:
    now, prefix = timezone.now(), f"{secrets.token_hex(4)}-"
    Worker.objects.bulk_create(Worker(id=f"{prefix}{number}", seen_at=now) for number in range(_PROBE_ROWS))
    Worker.objects.filter(id__startswith=prefix).delete()


async def _probe_channel_layer() -> None:
    await get_channel_layer().group_send("health", {"type": "health.probe"})


class Check(NamedTuple):
    key: str
    label: str
    value: str
    advice: str = ""
    is_wrong: bool = False


def checks(request: HttpRequest) -> list[Check]:
    version = Check("version", _("Version"), settings.VERSION)
    return [_address(request), _disk(), _backup(), _mail(), *_passwords(), version]


def _address(request: HttpRequest) -> Check:
    url = address_for_invites(request)
    check = Check("address", _("Invitations lead to"), url)
    if is_this_machine_only(url):
        advice = _("Only this computer can open that. For your Wi-Fi, start the site with --host 0.0.0.0.")
        return check._replace(advice=advice, is_wrong=True)
    if url.startswith("http://"):
        return check._replace(
            advice=_("That is not encrypted, so keep it to your own Wi-Fi. Other houses need a tunnel.")
        )
    if not settings.PUBLIC_URL:
        advice = _("The site does not know that this is its address. Start it with --public-url %(url)s") % {"url": url}
        return check._replace(advice=advice, is_wrong=True)
    return check


def _disk() -> Check:
    database = [Path(connection.settings_dict["NAME"]).parent] if connection.vendor == "sqlite" else []
    free = min(shutil.disk_usage(folder).free for folder in (settings.DATA_DIR, *database))
    check = Check("disk", _("Free disk space"), filesizeformat(free))
    if free < LOW_DISK_BYTES:
        return check._replace(advice=_("Make room soon: on a full disk, games and backups stop."), is_wrong=True)
    return check


def _backup() -> Check:
    label = _("Last automatic backup")
    overdue = _("One should be made each day. The window or log where the site runs says why not.")
    latest = max((backup.made_at for backup in backup_files.kept()), default=None)
    if latest is None:
        if not Player.objects.filter(date_joined__lt=timezone.now() - _FIRST_IS_DUE).exists():
            return Check("backup", label, _("None yet"), _("The first is made within a minute."))
        return Check("backup", label, _("None yet"), overdue, is_wrong=True)
    check = Check("backup", label, formats.date_format(timezone.localtime(latest), "DATETIME_FORMAT"))
    return check._replace(advice=overdue, is_wrong=True) if timezone.now() - latest > _OVERDUE else check


def _mail() -> Check:
    if settings.EMAIL_URL:
        return Check("mail", _("Mail is sent from"), settings.DEFAULT_FROM_EMAIL)
    advice = _("You can do without: if someone forgets their password, make them a link under Players.")
    return Check("mail", _("Mail"), _("Not set up"), advice)


def _passwords() -> list[Check]:
    """For a site that has moved to 32-bit ARM."""
    count = Player.objects.filter(password__startswith="argon2$").count()
    if not count or "argon2" in get_hashers_by_algorithm():
        return []
    advice = _("This computer lacks the Python package argon2-cffi. Install it, or make each a reset link.")
    return [Check("passwords", _("Passwords that cannot be checked"), str(count), advice, is_wrong=True)]
