"""The table as each viewer sees it. Templates get views of the round, and never the round itself."""

import re
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine import Event, TableView, table_view
from games.layout import Layout, lay_out
from games.live.html import NOTHING, active_language, cached_by_language, fragment, in_language, joined, render
from games.models import Preset, Seat
from games.models.tables import LIVE
from games.results.outcome import Finish
from games.tables.permissions import why_no_finish, why_no_pause
from games.tables.presence import Company
from games.tables.render import board, words
from games.tables.render.questions import attendance, question
from games.tables.render.result import avatar, news, result, score_sheet
from games.tables.render.tray import Tray, Trays
from games.tables.render.viewer import Reader, Viewer
from games.tables.render.waiting import waiting_room
from games.tables.snapshot import Table

_MIDDLE = SafeString("\0")


class TablePage(NamedTuple):
    screen: "Screen"
    parts: list[SafeString]
    aside: SafeString


class Screen:
    """One version of one table, with those who are at it. For one thread at a time."""

    def __init__(self, table: Table, company: Company, previous: "Screen | None" = None) -> None:
        self.table, self._attendance = table, attendance(table, company)
        self._shared: dict[tuple[str, int | None], tuple[SafeString, Trays]] = {}  # By language, and `_you`.
        self._layout: Layout | None = previous._layout if previous else None
        self._drawn: tuple[Hashable, SafeString] = previous._drawn if previous else (None, NOTHING)
        self._round_key: Hashable = _round_key(table)
        self._kept: dict[Hashable, SafeString] = {}
        if previous and previous._round_key == self._round_key:
            self._kept = previous._kept

    def shows(self, table: Table, company: Company) -> bool:
        return self.table is table and self._attendance == attendance(table, company)

    @property
    def stage(self) -> str:
        """Which of its three layouts the page takes."""
        position = self.table.position
        return "waiting" if position is None else "result" if position.ending else "play"

    def pages(self, readers: Iterable[Reader]) -> dict[Reader, TablePage]:
        """It is rendered once for all those who would see the same."""
        table = self.table
        known = {None, *table.barred, *(each.pk for each in table.invited)}
        known.update([seat.player_id for seat in table.seats], [request.player_id for request in table.requests])
        alike = {reader: reader if reader.viewer.player_id in known else reader.as_anyone() for reader in readers}
        pages: dict[Reader, TablePage] = {}
        for language in {reader.language for reader in alike}:
            with in_language(language):
                for reader in {each for each in alike.values() if each.language == language}:
                    pages[reader] = TablePage(self, self.parts(reader.viewer), self.aside(reader.viewer))
        return {reader: pages[same] for reader, same in alike.items()}

    def render(self, viewer: Viewer) -> SafeString:
        return joined(self.parts(viewer))

    def parts(self, viewer: Viewer) -> list[SafeString]:
        """The table in three: its opening tag, what all viewers share, and this viewer's own tray."""
        table, game, present = self.table, self.table.game, self._attendance
        seat = table.seat_of(viewer.player_id)
        if table.position is None:
            middle = waiting_room(table, viewer, present.here, is_host_away=present.is_host_away)
            tray = Tray(NOTHING, viewer.look)
        else:
            key = active_language(), self._you(seat)
            if key not in self._shared:
                self._shared[key] = self._share(table_view(table.position), key[1])
            middle, trays = self._shared[key]
            tray = trays.of(viewer, seat)
        frame = render(
            "tables/table.jinja",
            version=game.version,
            position=game.position_version,
            status=game.status,
            stage=self.stage,
            seat=None if seat is None or seat.has_left else str(seat.index),
            look=tray.look.replace(" undo", "") if table.deal else tray.look,
            is_my_turn=tray.is_my_turn,
            middle=_MIDDLE,
            tray=tray.html,
            question=question(table, viewer.player_id, present),
        )
        # Apart, so that one patch of the middle does for every viewer.
        start, _middle, end = frame.partition(_MIDDLE)
        return [SafeString(start.strip()), middle, SafeString(end.strip())]

    def _you(self, seat: Seat | None) -> int | None:
        """A winner's seat, since they are told "You win". Nobody is "you" on a shared device."""
        has_won = seat and self.table.game.ended_at and Finish.of(seat).has_won
        return seat.index if seat and has_won and len(self.table.seats_at(seat.player_id)) == 1 else None

    def aside(self, viewer: Viewer) -> SafeString:
        """The score sheet and the menu."""
        position = self.table.position
        return self._keep(viewer, lambda: self._aside(viewer, table_view(position))) if position else NOTHING

    def _keep(self, name: Hashable, make: Callable[[], SafeString]) -> SafeString:
        """For a part that no move changes. All that it shows must be covered by `_round_key`."""
        key = active_language(), name
        if key not in self._kept:
            self._kept[key] = make()
        return self._kept[key]

    def _share(self, view: TableView, you: int | None) -> tuple[SafeString, Trays]:
        """What is the same for everyone: the seats, the board, and the latest turns or the result."""
        table, names = self.table, self.table.names
        turns = words.credited_turns(view, words.credited(table.movers, view, table.seats))
        log = [_turn(names[event.seat], event, drew, filler) for event, drew, filler in turns]
        if len(log) < words.LOG_LINES:
            log.append(_log_line(words.opening(view, names)))
        assert table.round
        corner = {"round_number": table.round.number, "rounds": view.rules.rounds, "target": view.rules.target}
        html = render(
            "tables/play/shared.jinja",
            news=f"{log[0][0]} {news(table, view, you)}",
            size=len(table.seats),
            seats=joined(map(self._seat, table.seats, view.hand_sizes, table.totals)),
            corner=fragment("tables/play/corner.html", **corner, tiles=view.yard_size),
            round_number=table.round.number,
            board=self._board(view),
            result=self._keep(("result", you), lambda: self._result(view, you)) if view.ending else NOTHING,
            log=joined([line for _sentence, line in log]),
        )
        return html, Trays(table, self._attendance, names, words.call(view))

    def _board(self, view: TableView) -> SafeString:
        """Nearly half of all changes lay no tile."""
        key = active_language(), view.board, bool(self.table.to_move)
        if self._drawn[0] != key:
            self._layout = lay_out(view.board, view.rules, self._layout)
            drawn = board.draw(view.board, self._layout, _("The board"), frame=board.LIVE_FRAME, in_play=key[-1])
            self._drawn = key, drawn
        return self._drawn[1]

    def _seat(self, seat: Seat, tiles: int, total: int) -> SafeString:
        return _seat(
            seat.name,
            avatar(seat),
            total,
            None if seat.is_ready else tiles,
            None if seat.is_bot else seat.index in self._attendance.here,
            "" if seat.kept_for else seat.bot_level,
            is_out=tiles == 0,
            is_last_tile=tiles == 1 and self.stage == "play",
            is_to_move=seat is self.table.to_move,
            has_left=seat.has_left,
            has_stand_in=bool(seat.stand_in) or seat.is_sealed,
        )

    def _sheet(self, view: TableView) -> SafeString:
        return self._keep("sheet", lambda: score_sheet(self.table, view.board.opener.high, is_ranked=bool(view.ending)))

    def _result(self, view: TableView, you: int | None) -> SafeString:
        shown = {**result(self.table, view, you), "round_number": len(self.table.scores), "sheet": self._sheet(view)}
        shown["counted"] = render("tables/result/counted.jinja", hands=shown["hands"])
        return render("tables/result/result.html", **shown)

    def _aside(self, viewer: Viewer, view: TableView) -> SafeString:
        table, game, seat = self.table, self.table.game, self.table.seat_of(viewer.player_id)
        can_play = viewer.can_play(seat)
        finish_question = _("Finish with the scores after round %(round)d? Everyone who is here must agree.")
        assert table.round
        salt = table.round.salt if view.ending else ""
        return fragment(
            "tables/aside.jinja",
            sheet=NOTHING if view.ending else self._sheet(view),
            settings=viewer.settings,
            can_leave=bool(seat and not seat.has_left and not game.ended_at),
            can_pause=bool(seat and can_play and game.status in LIVE and not why_no_pause(table, seat)),
            can_finish=can_play and not why_no_finish(table),
            scored=len(table.scores),
            finish_question=finish_question % {"round": len(table.scores)},
            leave_question=_leave_question(table, viewer),
            links=fragment("tables/links.html", code=game.code if viewer.player_id and not table.deal else ""),
            title=_("Daily deal") if table.deal else Preset(game.preset).label,
            is_daily=bool(table.deal),
            is_rated=game.is_rated,
            rule_list=fragment("rules/list.html", rules=view.rules, seconds=game.clock_seconds),
            opening=words.opening(view, table.names),
            game=str(game),
            has_hints=game.has_hints,
            proof=fragment("tables/play/fingerprint.html", fingerprint=table.round.fingerprint, salt=salt),
        )


def _round_key(table: Table) -> Hashable:
    """Changes whenever the score sheet, the result or the menu would."""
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


@cached_by_language
def _seat(
    name: str, avatar: str, total: int, tiles: int | None, is_here: bool | None, level: str, **flags: bool
) -> SafeString:
    return render(
        "tables/play/seat.jinja",
        name=name,
        avatar=avatar,
        presence=fragment("tables/presence.html", is_here=is_here),
        tiles=tiles,
        level=level,
        count=ngettext("%(tiles)s tile", "%(tiles)s tiles", tiles or 0) % {"tiles": tiles},
        points=ngettext("%(points)d pt", "%(points)d pts", total) % {"points": total},
        **flags,
    )


@cached_by_language
def _turn(name: str, event: Event, drew: int, filler: str) -> tuple[str, SafeString]:
    return _log_line(words.credited_turn(event, drew, name, filler))


def _log_line(sentence: str) -> tuple[str, SafeString]:
    """A browser would break a line at a tile's hyphen."""
    line = re.sub(r"(?<!\S)\d+-\d+\S*", r'<span class="tile-name">\g<0></span>', escape(sentence))
    return sentence, SafeString(f"<li>{line}</li>")


def _leave_question(table: Table, viewer: Viewer) -> str:
    if len(table.seats_at(viewer.player_id)) > 1:
        return _("Leave for good, with everyone who plays on this device? To take a break, just close the page.")
    if len(table.people) == 1:
        return _("Leave for good? The game will close, and count as a loss. To take a break, just close the page.")
    if table.is_deserted:
        return _("Everyone else has left, so the game will close unfinished. It will not count against you. Leave?")
    return _(
        "Leave for good? You will be ranked last, and the computer will finish your game. "
        "To take a break, just close the page."
    )
