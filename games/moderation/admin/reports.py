"""The queue of reports: the evidence, the person's record and the remedies on one page."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.models import LogEntry, Message, Player, Report
from games.moderation.admin import remedies
from games.moderation.admin.players import record_of
from games.moderation.admin.remedies import Remedy
from games.moderation.admin.site import Case, shortlist, site
from games.moderation.permissions import conflict_over_report, reports_for
from games.moderation.queries import answerable_for, keepers_of
from games.moderation.services import reports
from games.moderation.services.rulings import Ruling
from games.tables.snapshot import load_table


def _chat(report: Report) -> list[tuple[dict[str, Any], Message | None]]:
    """Each line of the evidence, with the message that it is a copy of, if that still stands."""
    lines = report.evidence.get("chat", [])
    said = Message.objects.select_related("author", "game").in_bulk([line["id"] for line in lines if line.get("id")])
    return [(line, said.get(line.get("id"))) for line in lines]


@admin.register(Report, site=site)
class ReportAdmin(Case):
    template = "moderation/admin/report.html"
    list_display = ["__str__", "excerpt", "reporter", "made_at", "closed_at"]
    list_select_related = ["subject", "game", "reporter"]
    list_filter = [
        shortlist(
            _("status"),
            open=(_("Open reports"), lambda found: found.filter(closed_at=None)),
            closed=(_("Dealt with"), lambda found: found.exclude(closed_at=None)),
        ),
        "reason",
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        assert isinstance(request.user, Player)
        return reports_for(request.user).order_by(*self.ordering)

    @admin.display(description=_("What was said"))
    def excerpt(self, report: Report) -> str:
        said = [line["text"] for line in report.evidence.get("chat", []) if line["is_reported"]]
        if said:
            return str(said[0])[:80]
        return _("The reporter’s note: %(note)s") % {"note": report.note[:80]} if report.note else ""

    def context(self, moderator: Player, report: Report) -> dict[str, Any]:
        players = [name or _("Former player") for name in report.evidence.get("players", ())]
        return {
            "report": report,
            "chat": _chat(report),
            "players": players,
            "lines": list(zip_longest(players, report.evidence.get("totals", ()))),
            "authors": keepers_of(report.club) if report.club else report.pad and answerable_for(report.pad),
            "rulings": report.log.select_related("moderator", "player", "game").order_by("-pk"),
            **(record_of(report.subject, moderator) if report.subject else {}),
        }

    def rulings(self, report: Report) -> QuerySet[LogEntry]:
        people = {report.subject_id, *(line.get("player") for line in report.evidence.get("chat", []))} - {None}
        places = {name: pk for name in ("game", "club", "pad") if (pk := getattr(report, f"{name}_id"))}
        return LogEntry.objects.filter(Q(report=report) | Q(player__in=people) | Q(**places))

    def conflict(self, moderator: Player, report: Report) -> str:
        return conflict_over_report(moderator, report)

    def remedies(self, moderator: Player, report: Report) -> Iterator[Remedy]:
        if report.closed_at:
            yield Remedy("reopen", str(_("Reopen the report")), lambda ruling, _values: reports.reopen(ruling, report))
        else:
            yield Remedy("close", str(_("Close the report with no action")), lambda _ruling, _values: None)
        if report.message:
            yield from remedies.for_message(report.message)
        if report.subject and report.subject != moderator:
            yield from remedies.for_player(report.subject)
        if not report.message:
            said = [message for _line, message in _chat(report) if message and message.author != report.reporter]
            yield from remedies.for_chat(moderator, said, besides=report.subject)
        if report.game_id:
            table = load_table(report.game_id)
            if not report.subject:
                yield from remedies.for_seats(moderator, table, besides=report.reporter)
            yield from remedies.for_game(moderator, table)
        if report.club:
            yield from remedies.for_club(report.club)
            yield from remedies.for_authors(moderator, keepers_of(report.club))
        if report.pad:
            yield from remedies.for_pad(report.pad)
            yield from remedies.for_authors(moderator, answerable_for(report.pad))

    def rule(self, ruling: Ruling, report: Report, remedy: Remedy, choices: dict[str, Any]) -> None:
        """The first remedy closes the report too. The page stays, for any others."""
        remedy.run(ruling._replace(report=report), choices)
        if not report.closed_at:
            reports.close(ruling, report)
