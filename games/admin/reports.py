"""The queue of reports: the evidence, the person's record and the remedies on one page."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.admin import remedies
from games.admin.base import Case, shortlist
from games.admin.players import record_of
from games.admin.remedies import Remedy
from games.admin.site import site
from games.models import Player, Report
from games.queries.table import load_table
from games.services.moderation import reports
from games.services.moderation.rulings import Ruling, conflict


@admin.register(Report, site=site)
class ReportAdmin(Case):
    template = "admin/moderation/report.html"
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

    @admin.display(description=_("What was said"))
    def excerpt(self, report: Report) -> str:
        said = [line["text"] for line in report.evidence.get("chat", []) if line["is_reported"]]
        return str(said[0] if said else report.note)[:80]

    def facts(self, report: Report) -> dict[str, Any]:
        return {
            "report": report,
            "rulings": report.log.select_related("moderator", "player", "game").order_by("-pk"),
            **(record_of(report.subject) if report.subject else {}),
        }

    def conflict(self, moderator: Player, report: Report) -> str:
        return conflict(moderator, report.subject, report.game)

    def remedies(self, moderator: Player, report: Report) -> Iterator[Remedy]:
        if report.closed_at:
            yield Remedy("reopen", str(_("Reopen the report")), lambda ruling, _values: reports.reopen(ruling, report))
        else:
            yield Remedy("close", str(_("Close the report with no action")), lambda _ruling, _values: None)
        if report.message:
            yield from remedies.for_message(report.message)
        if report.subject and report.subject != moderator:
            yield from remedies.for_player(report.subject)
        if report.game_id:
            yield from remedies.for_game(moderator, load_table(report.game_id))

    def rule(self, ruling: Ruling, report: Report, remedy: Remedy, choices: dict[str, Any]) -> None:
        """The first remedy closes the report too. The page stays, for any others."""
        remedy.run(ruling._replace(report=report), choices)
        if not report.closed_at:
            reports.close(ruling, report)
