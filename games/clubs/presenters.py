"""A club's standings as pages show them, with every figure leading to its games."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.formats import number_format
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.clubs.standings import Period, Row, counted, figure
from games.common.charts import Plot, ticks_between
from games.models import Club, Ranking

_RUNNERS, _POINTS_A_LINE = 8, 60


class Cell(NamedTuple):
    label: str
    text: str
    path: str


def written(ranking: str, value: float | None) -> str:
    if value is None:
        return "–"
    return _decimal(get_language(), value, is_percentage=ranking != Ranking.POINTS)


@lru_cache(maxsize=4096)
def _decimal(language: str, value: float, *, is_percentage: bool) -> str:
    """Kept, since a big club's standings have hundreds."""
    return _("%(number)s%%") % {"number": number_format(value, 1)} if is_percentage else number_format(value, 1)


def columns(period: Period, *, is_brief: bool = False) -> list[tuple[str, str]]:
    """Each one's key and heading. In full, the one that ranks comes last."""
    figures = [] if is_brief else dict.fromkeys([Ranking.POINTS, Ranking(period.ranking)])
    return [("games", _("Results")), *((each.value, str(each.label)) for each in figures if each != Ranking.WINS)]


def record(wins: int, games: int) -> str:
    won = ngettext("%(count)d win", "%(count)d wins", wins) % {"count": wins}
    return ngettext("%(wins)s in %(games)d game", "%(wins)s in %(games)d games", games) % {"wins": won, "games": games}


def standings_table(club: Club, period: Period, rows: Sequence[Row], *, is_brief: bool = False) -> dict[str, Any]:
    """What clubs/ranks.html shows."""
    shown, games = columns(period, is_brief=is_brief), f"{reverse('club_games', args=[club.code])}?{period.query}"
    people = reverse("club_members", args=[club.code])

    def cell(row: Row, key: str, heading: str) -> Cell:
        text = record(row.wins, row.games) if key == "games" else written(key, row.figure(key))
        return Cell(heading, text, f"{games}&member={row.member.pk}{'&show=wins' * (key == Ranking.WIN_RATE)}")

    return {
        "headings": [heading for _key, heading in shown],
        "rows": [
            (row, f"{people}{row.member.pk}/?{period.query}", [cell(row, *column) for column in shown]) for row in rows
        ],
    }


def own_figures(club: Club, period: Period, row: Row) -> list[Cell]:
    games = f"{reverse('club_games', args=[club.code])}?{period.query}&member={row.member.pk}"
    return [
        Cell(_("Games"), str(row.games), games),
        Cell(_("Wins"), str(row.wins), f"{games}&show=wins"),
        Cell(str(Ranking.POINTS.label), written(Ranking.POINTS, row.figure(Ranking.POINTS)), games),
    ]


def race(period: Period, rows: Sequence[Row]) -> dict[str, Any] | None:
    """What common/race.html draws: the leaders' ranking figure after each game, from when they had enough of them."""
    runners = [row.member for row in rows if row.rank][:_RUNNERS]
    lines, games = _running_figures([member.pk for member in runners], period)
    if all(len(line) < 2 for line in lines.values()):
        return None
    values = [value for line in lines.values() for _game, value in line]
    ticks = ticks_between(int(min(values)), -int(-max(values) // 1))
    first = min(line[0][0] for line in lines.values())
    plot = Plot(480, 220, first, games, ticks, is_low_on_top=period.ranking == Ranking.POINTS)
    return plot.race(
        _("The race: %(figure)s, game by game") % {"figure": Ranking(period.ranking).label.lower()},
        [number for number in ticks_between(first, games) if first <= number <= games],
        [(index, str(member), lines[member.pk]) for index, member in enumerate(runners)],
    )


def _running_figures(member_ids: list[int], period: Period) -> tuple[dict[int, list[tuple[int, float]]], int]:
    """For each member, their figure at some of the games, numbered in order. Also how many games there were."""
    numbers: dict[int, int] = {}
    played: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
    found = counted(member_ids, period).order_by("ended_at", "entry")
    for member_id, entry_id, *figures in found.values_list("member", "entry", "won", "share", "points", "rounds"):
        played[member_id].append((numbers.setdefault(entry_id, len(numbers) + 1), *figures))
    lines = defaultdict(list)
    for member_id, games in played.items():
        wins = points = rounds = shared = 0
        shares, step = 0.0, 1 + len(games) // _POINTS_A_LINE
        for count, (number, won, share, scored, length) in enumerate(games, 1):
            wins, points, rounds = wins + won, points + scored, rounds + length
            shares, shared = shares + (share or 0), shared + (share is not None)
            if count >= period.min_games and (len(games) - count) % step == 0:
                value = figure(period.ranking, count, wins, shares / shared if shared else None, points, rounds)
                if value is not None:
                    lines[member_id].append((number, value))
    return lines, len(numbers)
