"""Closing a report, and thinking better of it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Report
from games.models.moderation import Act
from games.services.moderation.rulings import Ruling, ruling_on, tell
from games.services.refusals import Refusal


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
