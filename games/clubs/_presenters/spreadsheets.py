"""A club's downloads."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.clubs._models import Club, ClubGame, Member, Placing, Ranking
from games.clubs._queries.members import labels
from games.clubs._queries.standings import Row
from games.models import Player
from games.presenters.spreadsheet import as_csv, as_text


def standings_csv(members: Mapping[int, Member], rows: Sequence[Row]) -> str:
    names, figures = labels(members.values()), (Ranking.WIN_RATE, Ranking.POINTS, Ranking.SHARE)
    headings = [_("Rank"), _("Player"), _("Games"), _("Wins"), _("Podiums"), *(each.label for each in figures)]
    lines = [
        [row.rank, as_text(names[row.member.pk]), row.games, row.wins, row.podiums, *map(row.figure, figures)]
        for row in rows
    ]
    return as_csv([headings, *lines])


def game_marks(entry: ClubGame) -> list[str]:
    marks = (
        entry.get_flaw_display(),
        entry.left_out_by_id and _("Left out"),
        entry.ended_early and _("Finished early"),
        entry.is_real and _("Real tiles"),
    )
    return [str(mark) for mark in marks if mark]


def games_csv(club: Club, members: Mapping[int, Member]) -> str:
    """A row for each seat of each game, oldest first, with times in the club's zone."""
    names = labels(member for member in members.values() if not member.is_deleted)
    others = {each.pk: str(each) for each in Player.objects.filter(pk__in=club.placings.values("player"))}
    games = {
        entry.pk: ([f"{entry.ended_at.astimezone(club.zone):%Y-%m-%d %H:%M:%S}", number], game_marks(entry))
        for number, entry in enumerate(club.games.order_by("ended_at", "pk").exclude(ended_at=None), 1)
        if entry.ended_at
    }
    marks, outsider = {mark: [str(label)] for mark, label in Placing.Mark.choices}, [_("Not a member")]
    placings = club.placings.order_by("ended_at", "entry", "pk")
    rows: list[list[Any]] = []
    for entry_id, member_id, player_id, name, mark, total, scores in placings.values_list(
        "entry", "member", "player", "name", "mark", "total", "scores"
    ):
        if entry_id in games:  # Or it ended a moment ago.
            when, notes = games[entry_id]
            notes = (
                notes + marks.get(mark, []) + (outsider if member_id not in names and mark != Placing.Mark.BOT else [])
            )
            rows.append(
                [*when, as_text(names.get(member_id) or others.get(player_id, name)), total, " / ".join(notes), *scores]
            )
    fixed = [_("Date"), _("Game"), _("Player"), _("Total"), _("Notes")]
    width = max(map(len, rows), default=len(fixed))
    doubles = [_("Double %(number)d") % {"number": number} for number in range(width - len(fixed))]
    return as_csv([[*fixed, *doubles], *rows])
