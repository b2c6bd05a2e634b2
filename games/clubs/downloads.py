"""A club's standings and games as the rows of a spreadsheet."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.clubs.queries import labels
from games.clubs.standings import Row
from games.common.spreadsheets import Moment, Rows, Typed
from games.models import Club, ClubGame, Member, Placing, Player, Ranking
from games.models.names import STAND_IN, shown_name

_Mark = Placing.Mark


def standings_rows(members: Mapping[int, Member], rows: Sequence[Row]) -> Rows:
    names, figures = labels(members.values()), (Ranking.WIN_RATE, Ranking.POINTS, Ranking.SHARE)
    headings = [_("Rank"), _("Player"), _("Games"), _("Wins"), _("Podiums"), *(each.label for each in figures)]
    lines = [
        [row.rank, Typed(names[row.member.pk]), row.games, row.wins, row.podiums, *map(row.figure, figures)]
        for row in rows
    ]
    return [headings, *lines]


def games_rows(club: Club, members: Mapping[int, Member]) -> Rows:
    """A row for each seat of each game, oldest first, with times in the club's zone."""
    names, zone = labels(member for member in members.values() if not member.is_deleted), club.zone
    others = {each.pk: str(each) for each in Player.objects.filter(pk__in=club.placings.values("player"))}
    games = {
        entry.pk: (entry, [Moment(f"{entry.day} {entry.ended_at.astimezone(zone):%H:%M:%S}"), number], _marks(entry))
        for number, entry in enumerate(club.games.order_by("ended_at", "pk").exclude(ended_at=None), 1)
        if entry.ended_at
    }
    marks, outsider = {mark: [str(label)] for mark, label in _Mark.choices}, [_("Not a member")]
    placings = club.placings.order_by("ended_at", "entry", "pk")
    rows: list[list[Any]] = []
    stand_ins = Counter[int]()
    for entry_id, member_id, player_id, name, mark, total, scores, rounds in placings.values_list(
        "entry", "member", "player", "name", "mark", "total", "scores", "rounds"
    ):
        entry, when, notes = games[entry_id]
        if name == STAND_IN and mark == _Mark.STOOD_IN:  # An import refuses a name twice in one game.
            stand_ins[entry_id] += 1
            name = shown_name(name) + f" {stand_ins[entry_id]}" * (stand_ins[entry_id] > 1)
        elif not entry.is_real:
            name = shown_name(name)
        is_outsider = member_id not in names and mark != _Mark.BOT
        # A seat has one mark. Of those who left, only one who also came late has rounds that are in no average.
        was_late = mark == _Mark.LEFT and not (rounds or entry.ended_early) and any(each is not None for each in scores)
        noted = " / ".join(notes + marks[_Mark.LATE] * was_late + marks.get(mark, []) + outsider * is_outsider)
        rows.append([*when, Typed(names.get(member_id) or others.get(player_id, name)), total, noted, *scores])
    fixed = [_("Date"), _("Game"), _("Player"), _("Total"), _("Notes")]
    width = max(map(len, rows), default=len(fixed))
    doubles = [_("Double %(number)d") % {"number": number} for number in range(width - len(fixed))]
    return [[*fixed, *doubles], *rows]


def _marks(entry: ClubGame) -> list[str]:
    marks = (
        entry.get_flaw_display(),
        entry.left_out_by_id and _("Left out"),
        entry.ended_early and _("Finished early"),
        entry.is_real and _("Real tiles"),
    )
    return [str(mark) for mark in marks if mark]
