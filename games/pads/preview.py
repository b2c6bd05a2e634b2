"""An import as its keeper looks it over."""

from datetime import date
from typing import Any, NamedTuple

from django.core.paginator import Paginator
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.models import Club, Season
from games.pads.services.names import known_names
from games.pads.services.pads import moment_of
from games.pads.services.plans import THERE, NoDate, Plan, Planned
from games.sheets import Place, Remark, Report
from games.sheets.advice import OUT, Advice, RowUse, digest
from games.sheets.columns import LABELS
from games.sheets.errors import NoYear, letters
from games.sheets.excerpt import Excerpt
from games.sheets.grid import Role

QUESTIONS_SHOWN, REMARKS_SHOWN, GAMES_A_PAGE = 5, 50, 25
_ROLES = {
    Role.PLAYER: pgettext_lazy("a cell", "player"),
    Role.DATE: pgettext_lazy("a cell", "date"),
    Role.GAME: pgettext_lazy("a cell", "game"),
    Role.ROUND: pgettext_lazy("a cell", "round"),
    Role.SCORE: pgettext_lazy("a cell", "score"),
    Role.TOTAL: pgettext_lazy("a cell", "total"),
    Role.HEADING: pgettext_lazy("a cell", "heading"),
    Role.OUT: pgettext_lazy("a cell", "left out"),
}
_ROW_USES = {
    RowUse.HEADINGS: _("Headings"),
    RowUse.SCORES: _("Scores"),
    RowUse.FIRST: _("Scores that begin a new game"),
    RowUse.TOTAL: _("Totals"),
    RowUse.OUT: _("Left out"),
}


class Said(NamedTuple):
    text: str
    at: str
    choices: list[tuple[str, str]]  # Each one's label, and the value of its button.
    ways_out: list[tuple[str, str]]  # Those that leave something out.
    year_of: str  # The worksheet, if its answer is a year.
    wants_date: bool


class Square(NamedTuple):
    address: str
    text: str
    as_written: str | None
    role: str
    label: str
    value: str  # As `AnswerForm` takes it.
    is_asked: bool
    is_chosen: bool


def _at(place: Place | None) -> str:
    return f"{place.sheet}.{place.row}.{place.column}" if place else ""


def context(
    club: Club, report: Report, plan: Plan, advice: Advice, near: Place | None, page: str | None
) -> dict[str, Any]:
    """What pads/preview.html shows. The club's own questions wait until the file has none."""
    questions, excerpt = report.questions or plan.questions, report.excerpt
    asked = {_at(each.where) for each in questions if not isinstance(each, NoDate)}
    chosen = _at(near or (report.questions[0].where if report.questions else None))
    games = Paginator(plan.games, GAMES_A_PAGE).get_page(page)
    return {
        "questions": [_said(each, excerpt) for each in questions[:QUESTIONS_SHOWN]],
        "asked": len(questions),
        "passed_over": [_said(each, excerpt) for each in report.passed_over[:REMARKS_SHOWN]],
        "more_passed_over": len(report.passed_over[REMARKS_SHOWN:]),
        "excerpt": excerpt,
        "tab": excerpt.tabs[excerpt.sheet],
        "letters": list(map(letters, excerpt.columns)),
        "rows": _squares(excerpt, asked, chosen),
        "beyond": {way: _at(place) for way, place in excerpt.beyond.items()},
        "row_uses": _ROW_USES,
        "column_uses": {use: gettext(label) for use, label in LABELS.items()},
        "people": plan.people.values(),
        "known": {str(member.pk): name for member, name in known_names(club).items()},
        "page": games,
        "games": [(each, *_in_words(each)) for each in games],
        "new": len(plan.new),
        "closed": _closed_seasons(club, plan),
        "old": sum(each.state == THERE for each in plan.games),
        "undated": advice.get("undated"),
        "has_advice": bool(advice),
    }


def _closed_seasons(club: Club, plan: Plan) -> list[Season]:
    """Those that its games would be added to."""
    today = timezone.localdate(timezone=club.zone)
    written = {day for each in plan.new if (day := each.game.date) and day.date() <= today}
    closed = list(club.seasons.exclude(closed_at=None))
    moments = [moment_of(day, club.zone) for day in written] if closed else []
    return [season for season in closed if any(map(season.closed_over, moments))]


def _said(remark: Remark, excerpt: Excerpt) -> Said:
    values = {name: date_format(each) if isinstance(each, date) else each for name, each in remark.values.items()}

    def buttons(*, leave_out: bool) -> list[tuple[str, str]]:
        chosen = (each for each in remark.choices if (each.value in ("", OUT)) == leave_out)
        return [(gettext(each.label) % values, f"{each.key}={each.value}") for each in chosen]

    year_of = excerpt.tabs[remark.where.sheet].key if remark.where and isinstance(remark, NoYear) else ""
    return Said(
        remark.worded(gettext),
        _at(remark.where),
        buttons(leave_out=False),
        buttons(leave_out=True),
        year_of,
        isinstance(remark, NoDate),
    )


def _squares(excerpt: Excerpt, asked: set[str], chosen: str) -> list[tuple[int, list[Square]]]:
    rows = []
    for number, cells in excerpt.rows:
        squares = []
        for cell in cells:
            at = _at(place := Place(excerpt.sheet, "", number, cell.column))
            is_empty = not cell.text and cell.as_written is None
            role = "" if is_empty else cell.role or Role.UNSETTLED
            label = _("asked") if at in asked else "" if is_empty else _ROLES.get(Role(role), "?")
            value = f"{at} {cell.key} {cell.column_key} {digest(cell.text)}"
            squares.append(
                Square(str(place), cell.text, cell.as_written, role, str(label), value, at in asked, at == chosen)
            )
        rows.append((number, squares))
    return rows


def _in_words(planned: Planned) -> tuple[str, str, str]:
    """Its day, its totals, and where it is."""
    game, left = planned.game, f" ({gettext('left')})"
    totals = ", ".join(f"{line.name} {line.total}{left * ('left' in line.marks)}" for line in game.lines)
    return date_format(game.date) if game.date else gettext("No date"), totals or str(game.where), _at(game.where)
