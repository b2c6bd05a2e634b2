"""The table as each viewer sees it. Templates get views of the round, and never the round itself."""

from typing import Any

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.engine import TableView, hand_points, preset, table_view, tile_points
from games.engine.rules import MIN_PLAYERS
from games.models import Status
from games.models.games import BotLevel, Preset
from games.presenters import words
from games.presenters.board import LIVE_FRAME, board_svg
from games.presenters.hand import hand
from games.presenters.invites import qr_code
from games.presenters.sheet import score_sheet
from games.presenters.viewer import Viewer
from games.queries.presence import Company
from games.queries.table import Table
from games.services import absence, pacing


class Screen:
    """One version of one table, with those who are at it. What all viewers share is rendered once for each language."""

    def __init__(self, table: Table, company: Company) -> None:
        self.table = table
        self.here = frozenset(seat.index for seat in table.seats if company.has(seat.player_id))
        self.can_hand_over = absence.can_hand_over(table, company)
        self._shared: dict[str | None, dict[str, Any]] = {}

    def looks_like(self, other: "Screen") -> bool:
        return self.table is other.table and (self.here, self.can_hand_over) == (other.here, other.can_hand_over)

    def render(self, viewer: Viewer) -> SafeString:
        table = self.table
        seat = table.seat_of(viewer.player_id)
        me = None if seat is None or seat.has_left else seat
        context: dict[str, Any] = {"game": table.game, "me": me, "viewer": viewer, "here": self.here}
        if table.position is None:
            return render_to_string("table/waiting.html", context | _waiting_room(table, viewer))
        language = get_language()
        if language not in self._shared:
            self._shared[language] = _shared(table, table_view(table.position), self.here)
        if me and table.game.status == Status.PLAYING:
            view = table.view_of(me)
            context |= hand(view._replace(legal=()) if me.stand_in else view, viewer.hand_order)
        if runs_out := pacing.clock_runs_out(table):
            context["seconds_left"] = str(max(0, round((runs_out - timezone.now()).total_seconds())))
        context |= {"my_seat": seat, "can_hand_over": self.can_hand_over and me and me != table.to_move}
        return render_to_string("table/game.html", context | self._shared[language])


def _waiting_room(table: Table, viewer: Viewer) -> dict[str, Any]:
    game, taken = table.game, len(table.seats)
    rules = game.rules if game.preset == Preset.CUSTOM else preset(game.preset, max(taken, MIN_PLAYERS))
    return {
        "seats": table.seats,
        "free_seats": game.capacity - taken,
        "can_start": taken >= MIN_PLAYERS,
        "host": table.seat_of(game.host_id),
        "is_host": viewer.player_id == game.host_id,
        "is_barred": viewer.player_id in table.barred,
        "invite_url": viewer.site_url + game.get_absolute_url(),
        "qr_code": qr_code(viewer.site_url + game.get_absolute_url()),
        "levels": BotLevel.choices,
        "rules": words.rules(rules),
    }


def _shared(table: Table, view: TableView, here: frozenset[int]) -> dict[str, Any]:
    names = [seat.name for seat in table.seats]
    laid = len(view.board.plays) + 1
    label = ngettext("The board, with %(count)d tile", "The board, with %(count)d tiles", laid) % {"count": laid}
    context: dict[str, Any] = {
        "game": table.game,
        "round_number": table.round.number if table.round else 0,
        "view": view,
        "here": here,
        "fingerprint": table.round.fingerprint if table.round else "",
        "salt": table.round.salt if table.round and view.ending else "",
        "to_move": table.to_move,
        "seats": [
            {"seat": seat, "tiles": tiles, "total": total}
            for seat, tiles, total in zip(table.seats, view.hand_sizes, table.totals, strict=True)
        ],
        "board": board_svg(view.board, view.rules, label, in_play=table.to_move is not None, frame=LIVE_FRAME),
        "log": words.log(view, names),
        "opening": words.opening(view, names),
        "sheet": score_sheet(table, view.board.opener.high),
        "result": _result(table, view, names) if view.ending else None,
    }
    return {
        "common": render_to_string("table/common.html", context),
        "round_number": context["round_number"],
        "to_move": table.to_move,
        "about": render_to_string("table/about.html", {**context, "rules": words.rules(view.rules)}),
        "open_numbers": [str(number) for number in sorted(view.board.wanted, reverse=True)],
        "can_hint": len(table.people) == 1,
        "last_turn": context["log"][0],
        "result": context["result"],
        "call": words.call(view),
        "not_ready": words.listed([seat.name for seat in table.at_hand if not seat.is_ready]),
    }


def _result(table: Table, view: TableView, names: list[str]) -> dict[str, Any]:
    hands = [
        {
            "seat": seat,
            "tiles": [{"tile": tile, "points": tile_points(tile, view.rules)} for tile in sorted(held, reverse=True)],
            "points": hand_points(held, view.rules),
        }
        for seat, held in zip(table.seats, view.shown_hands, strict=True)
    ]
    result: dict[str, Any] = {"why": words.ending(view, names), "hands": hands}
    if table.game.status == Status.FINISHED:
        winners = [seat.name for seat in table.seats if seat.place == 1 and not seat.has_left]
        headline = _("%(names)s wins!") if len(winners) == 1 else _("%(names)s share the win!")
        result["headline"] = headline % {"names": words.listed(winners)} if winners else _("Nobody stayed to win")
        result["places"] = sorted(table.seats, key=lambda seat: seat.place or 0)
    return result
