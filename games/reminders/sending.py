"""The background task that sends what is due, and keeps each person's reminders to a few."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone, translation
from django.utils.formats import time_format
from django.utils.translation import gettext as _

from games.common.locks import lock_player
from games.common.site import cached_site
from games.live import tasks
from games.live.threads import Pool, ordered_writes
from games.models import Mailbox, Player, Reminder, Subscription
from games.models.nights import DOORS_OPEN
from games.players.logins import player_of_session
from games.players.permissions import Can, may
from games.reminders import mail, push
from games.reminders.due import Due, due_for
from games.tables.render.waiting import waiting_for_me

logger = logging.getLogger(__name__)

AN_EVENING = timedelta(hours=12)
MOST_AN_EVENING = 4
_APART = {
    Reminder.About.TURN: timedelta(minutes=10),
    Reminder.About.GATHERING: timedelta(hours=3),
    Reminder.About.REPORTS: timedelta(hours=1),
}
_NEARLY_AN_HOUR = DOORS_OPEN - timedelta(minutes=10)
_BEATS_BETWEEN_LOOKS = 2
_AT_ONCE = 4
_PATH = "/?go"  # The home page, which goes on to whoever is waiting.
# Threads of its own, so that a service which hangs holds up nothing else.
_reader, _senders = Pool(1, "reminders"), Pool(_AT_ONCE, "reminders-sending")
_under_way: set[asyncio.Task[None]] = set()


class Words(NamedTuple):
    title: str
    body: str


async def keep_reminding() -> float:
    return await send_due(find_due, deliver)


async def send_due(find: Callable[[], list[Due]], send: Callable[[Due], None]) -> float:
    """One look, as a background task."""
    if due := await _reader.run(find):
        mine = [each for each in due if await ordered_writes.run(claim, each)]
        _under_way.add(task := tasks.spawn(_send_all(mine, send)))
        task.add_done_callback(_under_way.discard)
    return _BEATS_BETWEEN_LOOKS * tasks.HEARTBEAT_SECONDS


async def _send_all(due: list[Due], send: Callable[[Due], None]) -> None:
    # A few at a time, so that the pool has no queue to work through when the site is stopped.
    for start in range(0, len(due), _AT_ONCE):
        sending = (_senders.run(send, each) for each in due[start : start + _AT_ONCE])
        for error in filter(None, await asyncio.gather(*sending, return_exceptions=True)):
            logger.warning("A reminder was not sent: %r", error)


def find_due() -> list[Due]:
    """It only reads, so that an idle site's disk can sleep."""
    asked = {*Subscription.objects.values_list("player", flat=True)} if push.is_installed() else set()
    if settings.EMAIL_URL:
        asked.update(Mailbox.objects.filter(is_on=True).values_list("player", flat=True))
    return with_room(due_for(asked)) if asked else []


def with_room(due: list[Due]) -> list[Due]:
    sent = defaultdict(list)
    for reminder in Reminder.objects.filter(player__in=[each.player_id for each in due]):
        sent[reminder.player_id].append(reminder)
    return [each for each in due if _has_room(each, sent[each.player_id])]


def _has_room(due: Due, sent: list[Reminder]) -> bool:
    now = timezone.now()
    alike = [each for each in sent if each.about == due.about]
    if any(each.key == due.key or now - each.sent_at < _APART.get(due.about, timedelta()) for each in alike):
        return False
    tonight = [each for each in sent if each.about != Reminder.About.REPORTS and now - each.sent_at < AN_EVENING]
    return due.about == Reminder.About.REPORTS or len(tonight) < MOST_AN_EVENING


@transaction.atomic
def claim(due: Due) -> bool:
    """Whether this worker is the one to send it."""
    lock_player(Player(pk=due.player_id))
    if not _has_room(due, list(Reminder.objects.filter(player=due.player_id))):
        return False
    Reminder.objects.create(player_id=due.player_id, about=due.about, key=due.key)
    return True


def deliver(due: Due) -> None:
    player = Player.objects.get(pk=due.player_id)
    if may(player, Can.PLAY) and due.until > timezone.now():
        send_to(player, partial(_words, due), _PATH, due.until - timezone.now())


def send_to(player: Player, words: Callable[[], Words], path: str, lasts: timedelta) -> None:
    """To each browser that has asked, and to their mailbox. Outside any transaction."""
    for browser in list(player.subscriptions.all()) if push.is_installed() else []:
        with _for(browser):
            message = {**words()._asdict(), "path": path}
        is_theirs = player_of_session(browser.session_key) == player
        if not (is_theirs and push.send(browser, message, lasts)):
            browser.delete()
    mailbox = Mailbox.objects.filter(player=player, is_on=True).first()
    if mailbox and settings.EMAIL_URL and may(player, Can.GET_MAIL):
        with mail.logging_failure(), _for(mailbox):
            mail.send_reminder(mailbox, *words(), path)


@contextmanager
def _for(recipient: Subscription | Mailbox) -> Iterator[None]:
    with translation.override(recipient.language), timezone.override(recipient.player.time_zone or recipient.time_zone):
        yield


def _words(due: Due) -> Words:
    """They name no tile and hold no code."""
    if due.about == Reminder.About.TURN:
        return Words(_("Your turn"), _("The others are waiting for you at %(site)s.") % {"site": cached_site().title})
    if due.about == Reminder.About.GATHERING:
        return Words(waiting_for_me(due.names) or _("Game night has begun"), due.club)
    title = _("Game night in an hour") if due.until - timezone.now() > _NEARLY_AN_HOUR else _("Game night is soon")
    return Words(
        title, _("%(club)s, at %(time)s") % {"club": due.club, "time": time_format(timezone.localtime(due.until))}
    )


def forget_old() -> None:
    Reminder.objects.filter(sent_at__lt=timezone.now() - 2 * AN_EVENING).delete()
