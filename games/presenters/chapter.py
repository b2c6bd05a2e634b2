"""The parts of a table that hold still from one move to the next, and are rendered again only when they change."""

from collections.abc import Hashable

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import TableView
from games.models import Seat
from games.presenters import words
from games.presenters._markup import render_lines
from games.presenters._results import result
from games.presenters.lines import Lines
from games.presenters.sheet import score_sheet
from games.presenters.stencils import stencils
from games.queries.table import Table


def chapter_of(table: Table) -> Hashable:
    """Changes whenever anything in a Chapter, or in the menu, would."""
    seats = [
        (
            seat.has_left,
            seat.stand_in == Seat.StandIn.MODERATOR,
            seat.device_id,
            seat.player and (seat.player.username, seat.player.guest_name, seat.player.face),
        )
        for seat in table.seats
    ]
    return table.game.status, table.game.has_hints, len(table.scores), table.round and table.round.pk, *seats


class Chapter:
    def __init__(self, table: Table, view: TableView) -> None:
        assert table.round
        game, stencil = table.game, stencils()
        self.names = table.names
        self.full_names = [seat.name for seat in table.seats]
        self.avatars = [
            stencil(
                "avatar",
                {"initial": name[0].upper()},
                index=str(seat.index),
                level=seat.bot_level,
                is_bot=seat.is_bot,
                face=seat.face,
            )
            for seat, name in zip(table.seats, self.names, strict=True)
        ]
        self.points = [ngettext("%(points)d pt", "%(points)d pts", total) % {"points": total} for total in table.totals]
        self.round_number = table.round.number
        self.board_label = _("The board")
        self.report_url = reverse("report_game", args=[game.code])
        self.opening = words.opening(view, self.names)
        sheet = score_sheet(table, view.board.opener.high, is_ranked=bool(view.ending))
        self.sheet = render_lines("parts/sheet.html", {"sheet": sheet})
        self.about = stencil(
            "about",
            {
                "opening": self.opening,
                "game": game,
            },
            rules=view.rules,
            title=game.get_preset_display(),
            is_rated=game.is_rated,
            has_hints=game.has_hints,
            seconds=game.clock_seconds,
        )
        self.proof = stencil(
            "proof",
            {"fingerprint": table.round.fingerprint, "salt": table.round.salt if view.ending else ""},
            is_revealed=bool(view.ending),
        )
        self.result, self.news = Lines(), ""
        if view.ending:
            ended = {**result(table, view), "round_number": self.round_number, "sheet": self.sheet.html}
            self.result = render_lines("table/result.html", ended)
            self.news = f"{ended['why']} {ended.get('headline', '')}"
