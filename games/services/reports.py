"""A player's complaint, with a copy of what it is about."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Message, Player, Report
from games.queries.table import Table
from games.services import chat
from games.services.changes import lock_player
from games.services.refusals import Refusal

REPORTS_AN_HOUR = 5
CHAT_BEFORE, CHAT_AFTER = 10, 5


@transaction.atomic
def report(
    reporter: Player,
    reason: str,
    note: str = "",
    *,
    subject: Player | None = None,
    table: Table | None = None,
    message: Message | None = None,
) -> Report:
    subject = message.author if message else subject
    if subject == reporter:
        raise Refusal(_("You cannot report yourself."))
    lock_player(reporter)
    about = {"subject": subject, "game": table.game if table else None, "message": message}
    if reporter.reports_made.filter(closed_at=None, **about).exists():
        raise Refusal(_("You have already reported this, and a moderator will look at it."))
    if reporter.reports_made.filter(made_at__gt=timezone.now() - timedelta(hours=1)).count() >= REPORTS_AN_HOUR:
        raise Refusal(_("You can make %(most)d reports an hour. Please try again later.") % {"most": REPORTS_AN_HOUR})
    evidence = {"name": str(subject or ""), **(_evidence(table, message) if table else {})}
    note = chat.tidy_text(note) if note.strip() else ""
    return Report.objects.create(reporter=reporter, reason=reason, note=note, evidence=evidence, **about)


def _evidence(table: Table, reported: Message | None) -> dict[str, Any]:
    said = table.game.messages.select_related("author")
    before = said.filter(pk__lte=reported.pk) if reported else said
    after = said.filter(pk__gt=reported.pk) if reported else said.none()
    lines = [*list(before.order_by("-pk")[: CHAT_BEFORE + 1])[::-1], *after.order_by("pk")[:CHAT_AFTER]]
    return {
        "players": [seat.name for seat in table.seats],
        "round": table.round.number if table.round else None,
        "move": len(table.position.events) if table.position else None,
        "chat": [
            {"name": str(line.author or ""), "text": str(line), "is_reported": line == reported} for line in lines
        ],
    }
