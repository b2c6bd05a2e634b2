"""A player's complaint, with a copy of what it is about; and closing it."""

from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.clubs.queries import everyone
from games.common.locks import lock_player
from games.common.refusals import Refusal
from games.models import Act, Club, Game, Message, Pad, Player, Report
from games.moderation.services.rulings import Ruling, ruling_on
from games.pads.queries import scores_of
from games.players.notifications import tell
from games.players.words import valid_message
from games.tables.snapshot import Table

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
    about = {"subject": subject, "game": table.game if table else None, "message": message}
    _require_room(reporter, **about)
    evidence = {"name": str(subject or ""), **(_at_table(table, message) if table else {})}
    if subject and not table:
        evidence["chat"] = _lately_said(subject, reporter)
    return _file(reporter, reason, note, evidence=evidence, **about)


@transaction.atomic
def report_club_or_pad(subject: Club | Pad, reporter: Player, reason: str, note: str = "") -> Report:
    about = {"club" if isinstance(subject, Club) else "pad": subject}
    _require_room(reporter, **about)
    evidence = {"name": str(subject), **(_in_club(subject) if isinstance(subject, Club) else _on_pad(subject))}
    return _file(reporter, reason, note, evidence=evidence, **about)


def _in_club(club: Club) -> dict[str, Any]:
    """All that its organisers have typed."""
    members = [each for each in everyone(club) if each.is_active or (each.written_name and each.joined_at)]
    by_id = {each.pk: each for each in members}
    return {
        "players": [str(each) for each in members],
        "player_ids": [by_id.get(each.merged_into_id or 0, each).player_id for each in members],
        "seasons": [season.name for season in club.seasons.all()],
        "call_url": club.call_url,
    }


def _on_pad(pad: Pad) -> dict[str, Any]:
    seats = scores_of(pad).seats
    return {
        "players": [str(seat) for seat in seats],
        "player_ids": [seat.player_id for seat in seats],
        "totals": [seat.total for seat in seats],
    }


def _require_room(reporter: Player, **about: Any) -> None:
    lock_player(reporter)
    if reporter.reports_made.filter(closed_at=None, **about).exists():
        raise Refusal(_("You have already reported this, and a moderator will look at it."))
    if reporter.reports_made.filter(made_at__gt=timezone.now() - timedelta(hours=1)).count() >= REPORTS_AN_HOUR:
        raise Refusal(_("You can make %(most)d reports an hour. Please try again later."), most=REPORTS_AN_HOUR)


def _file(reporter: Player, reason: str, note: str, **fields: Any) -> Report:
    note = valid_message(note) if note.strip() else ""
    return Report.objects.create(reporter=reporter, reason=reason, note=note, **fields)


def _at_table(table: Table, reported: Message | None) -> dict[str, Any]:
    return {
        "players": [seat.name for seat in table.seats],
        "player_ids": [seat.player_id for seat in table.seats],
        "round": table.round.number if table.round else None,
        "move": len(table.position.events) if table.position else None,
        "chat": _chat(table.game, reported, is_reported=True),
    }


def _lately_said(subject: Player, reporter: Player) -> list[dict[str, Any]]:
    """Around the subject's latest line at a table where the reporter was, or else anywhere."""
    said = subject.messages.order_by("-pk")
    in_earshot = Q(game__in=reporter.seats.values("game")) | Q(game__in=reporter.watched.all())
    latest = said.filter(in_earshot).first() or said.first()
    return _chat(latest.game, latest, is_reported=False) if latest else []


def _chat(game: Game, around: Message | None, *, is_reported: bool) -> list[dict[str, Any]]:
    said = game.messages.select_related("author")
    before = said.filter(pk__lte=around.pk) if around else said
    after = said.filter(pk__gt=around.pk) if around else said.none()
    return [
        {
            "id": line.pk,
            "player": line.author_id,
            "name": str(line.author or ""),
            "text": str(line),
            "is_reported": is_reported and line == around,
        }
        for line in [*list(before.order_by("-pk")[: CHAT_BEFORE + 1])[::-1], *after.order_by("pk")[:CHAT_AFTER]]
    ]


def close(ruling: Ruling, report: Report) -> None:
    with ruling_on(ruling._replace(report=report), Act.CLOSE_REPORT, report.subject):
        if not Report.objects.filter(pk=report.pk, closed_at=None).update(closed_at=timezone.now()):
            raise Refusal(_("Another moderator has just dealt with this report."))
        # Without the reason, which is between the moderator and the person reported.
        about = "" if report.subject and report.subject.is_deleted else report.evidence["name"] or str(report.game)
        tell(report.reporter, Act.CLOSE_REPORT, detail=about)


def reopen(ruling: Ruling, report: Report) -> None:
    with ruling_on(ruling._replace(report=report), Act.REOPEN_REPORT, report.subject):
        Report.objects.filter(pk=report.pk).update(closed_at=None)
