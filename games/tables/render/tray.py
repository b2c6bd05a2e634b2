"""The tray beneath the board, which is each viewer's own: a hand, a curtain, or what comes next."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.common.formats import few, seconds_until
from games.engine import DRAW, PASS, Play, Rules, SeatView, Tile, tile_points
from games.live.html import NOTHING, cached_by_language, fragment, joined, render
from games.models import Player, Seat, Status
from games.models.daily import PERSON
from games.models.tables import REACTIONS
from games.players.permissions import Can
from games.tables.permissions import needed_to_chat, why_no_hint, why_no_hold
from games.tables.play import pacing
from games.tables.render.questions import Attendance
from games.tables.render.tiles import open_end
from games.tables.render.viewer import Viewer, ways_in
from games.tables.snapshot import Table, next_up, uncovered

_NEXT_ORDER = {"dealt": "number", "number": "points"}
_HAND_SIZES = (("huge", 24), ("long", 17), ("large", 9))


class Tray(NamedTuple):
    html: SafeString
    look: str  # That of whoever the hand belongs to.
    is_my_turn: bool = False


class Trays:
    """For one version of a table that has been dealt, in one language."""

    def __init__(self, table: Table, attendance: Attendance, names: list[str], call: str) -> None:
        self._table, self._attendance, self._names, self._call = table, attendance, names, call
        self._sharers = {seat.device_id for seat in table.seats if seat.device_id and not seat.has_left}

    def of(self, viewer: Viewer, seat: Seat | None) -> Tray:
        to_move = self._table.to_move
        if to_move is None:
            return Tray(joined([self._next(viewer, seat), self._ways_in(viewer, seat)]), viewer.look)
        if seat and not seat.has_left and viewer.player_id in self._sharers:
            return self._on_shared_device(viewer, to_move)
        if seat is None or seat.has_left or seat.is_sealed:
            mine = self._watching(viewer, seat)
        else:
            mine = self._hand(viewer, seat, to_move)
        return Tray(self._turn(to_move, seat, mine), viewer.look, seat is to_move and not to_move.is_automatic)

    def _on_shared_device(self, viewer: Viewer, to_move: Seat) -> Tray:
        """Nobody is "you" there, so everyone goes by name."""
        table, look, holder = self._table, viewer.look, ""
        seats = table.seats_at(viewer.player_id)
        if shown := uncovered(table, seats):
            mine, holder = self._hand(viewer, shown, to_move), "" if shown is to_move else self._names[shown.index]
            if shown.device_id and shown.player and not shown.player.is_guest:
                look = shown.player.look
        else:
            can_hand_over = self._attendance.can_hand_over
            mine = curtain(table, self._names, seats, can_hand_over=can_hand_over)
        return Tray(self._turn(to_move, None, mine, holder), look, to_move in seats and not to_move.is_automatic)

    def _hand(self, viewer: Viewer, seat: Seat, to_move: Seat) -> SafeString:
        table, can_hand_over = self._table, self._attendance.can_hand_over and seat is not to_move
        return hand(table, table.view_of(seat), viewer, can_hand_over=can_hand_over)

    def _watching(self, viewer: Viewer, seat: Seat | None) -> SafeString:
        return fragment(
            "tables/play/watching.html",
            path=self._table.game.get_absolute_url(),
            ways_in=self._ways_in(viewer, seat),
            has_left=bool(seat and seat.has_left),
            is_sealed=bool(seat and seat.is_sealed),
            is_signed_out=viewer.player_id is None,
            has_guests=any(each.player and each.player.can_be_claimed for each in self._table.seats),
            code=self._table.game.code,
            club_path=viewer.club.path if viewer.club and not viewer.club.evening_path else "",
        )

    def _ways_in(self, viewer: Viewer, seat: Seat | None) -> SafeString:
        if seat:
            return NOTHING
        ways = ways_in(self._table, viewer, self._attendance.here)
        game = self._table.game
        return fragment("tables/seating/ways_in.html", code=game.code, ways=ways, is_over=bool(game.ended_at))

    def _turn(self, to_move: Seat, me: Seat | None, mine: SafeString, holder: str = "") -> SafeString:
        """`holder` names someone who is looking at their tiles ahead of their turn, on a shared device."""
        runs_out = pacing.clock_runs_out(self._table)
        if to_move.is_automatic:
            whose = "theirs" if to_move.is_bot and not to_move.kept_for else "stand_in"
        else:
            whose = "mine" if to_move is me else "theirs" if to_move.index in self._attendance.here else "away"
        turn = fragment(
            "tables/play/turn.jinja",
            whose=whose,
            name="" if whose == "mine" else self._names[to_move.index],
            holder=holder,
            seconds=seconds_until(runs_out),
            call=self._call,
            was_late=bool(me and me.timeouts and not me.has_left),
        )
        return joined([turn, mine])

    def _next(self, viewer: Viewer, seat: Seat | None) -> SafeString:
        table, game, can_play = self._table, self._table.game, viewer.can_play(seat)
        if table.deal and game.ended_at:
            shown = {"total": table.totals[PERSON], "best": table.deal.best, "path": table.deal.get_absolute_url()}
            return render("tables/play/daily_over.html", game=game, **shown)
        if game.status != Status.BETWEEN:
            return render(
                "tables/play/stopped.html",
                game=game,
                club=viewer.club,
                rematch=table.rematch_status,
                is_kept=len(table.people) > 1,
                can_play=can_play,
                can_rematch=bool(seat) and not viewer.is_banned,
                to_invite=_to_invite(table, viewer) if seat and game.is_public and game.ended_at else (),
                can_review=bool(seat) and game.status == Status.FINISHED,
                offers_link=bool(seat) and viewer.link_offered_in in ("", game.code),
            )
        awaited = table.holding or [seat for seat in table.at_hand if not seat.is_ready]
        return fragment(
            "tables/play/between.jinja",
            round_number=len(table.scores),
            names=few([self._names[seat.index] for seat in awaited]),
            seconds=seconds_until(game.due_at),
            can_play=can_play,
            can_hold=bool(seat and can_play and not why_no_hold(table, seat)),
            is_replaced=bool(seat and not seat.has_left and not can_play),
            is_deserted=can_play and table.is_deserted,
            is_ready=bool(seat and seat.is_ready),
            is_held=bool(table.holding),
            peek=fragment("tables/play/peek.html"),
        )


def _to_invite(table: Table, viewer: Viewer) -> list[Player]:
    """Strangers scatter after a game, and a rematch would wait for them all."""
    others = table.others_with_a_page(viewer.player_id)
    return [] if viewer.is_banned else [each for each in others if each.pk not in viewer.blocked]


def hand(table: Table, view: SeatView, viewer: Viewer, *, can_hand_over: bool) -> SafeString:
    seat, board, rules = table.seats[view.seat], view.table.board, view.table.rules
    legal = () if seat.stand_in else view.legal
    plays = [move for move in legal if isinstance(move, Play)]
    playable = frozenset([play.tile for play in plays]) if legal else None
    foot = board.foot if legal and board.owed else None
    must_wait = legal == (PASS,) and view.table.events[-1:] == ((view.seat, DRAW),) and not rules.may_play_drawn
    numbers = dict(board.targets)
    open_numbers, crowding = _open_numbers(frozenset(numbers.values()))
    mover = table.to_move if can_hand_over else None
    is_alone, may_react = len(table.people) == 1, not viewer.why_not(Can.SPEAK, *needed_to_chat(table.game))
    controls = fragment(
        "tables/play/controls.jinja",
        plays=joined([_play(play, numbers[play.target]) for play in sorted(plays, key=lambda it: -numbers[it.target])]),
        open_numbers=open_numbers,
        crowding="has-sentence" if seat.stand_in or mover or PASS in legal else crowding,
        next_order=_NEXT_ORDER.get(viewer.hand_order, "dealt"),
        forced=legal[0] if legal and not plays else None,
        may_keep=bool(plays) and PASS in legal,
        must_wait=must_wait,
        draws_again=rules.draws_again,
        stand_in=Seat.StandIn.MODERATOR if seat.stand_in and viewer.is_banned else seat.stand_in,
        mover=mover and mover.index,
        name=mover and table.names[mover.index],
        can_hint=not why_no_hint(table),
        reactions=_reactions() if may_react and not (legal or mover or seat.stand_in or is_alone) else NOTHING,
        takes_an=max(numbers.values(), default=0) in (8, 11, 18),
        has_hints=table.game.has_hints,
    )
    return joined([_tiles(view.hand, view.drawn, viewer.hand_order, rules, playable, foot, must_wait), controls])


@cached_by_language
def _tiles(
    held: Sequence[Tile],
    drawn: Tile | None,
    order: str,
    rules: Rules,
    playable: frozenset[Tile] | None,  # None out of turn.
    foot: Tile | None,
    must_wait: bool,
) -> SafeString:
    if order == "number":
        held = sorted(held, reverse=True)
    elif order == "points":
        held = sorted(held, key=lambda tile: (tile_points(tile, rules), tile), reverse=True)
    fitting, waiting, is_my_turn = playable or (), drawn if must_wait else None, playable is not None
    tiles = [_held(tile, tile in fitting, tile == drawn, is_my_turn, foot, tile == waiting) for tile in held]
    size = next((size for size, least in _HAND_SIZES if len(held) >= least), "")
    return render("tables/play/hand.jinja", size=size, tiles=joined(tiles))


@cached_by_language
def _held(tile: Tile, fits: bool, is_drawn: bool, is_my_turn: bool, foot: Tile | None, must_wait: bool) -> SafeString:
    why_not = _("At this table, a drawn tile waits for your next turn.") if must_wait else _why_no_fit(tile, foot)
    return render(
        "tables/play/held.html",
        tile=tile,
        fits=fits,
        is_drawn=is_drawn,
        why_not=why_not if is_my_turn else _("It is not your turn."),
    )


def _why_no_fit(tile: Tile, foot: Tile | None) -> str:
    if foot:
        reason = _("The %(foot)s must be filled first, and only a %(number)s fits it.")
        return reason % {"foot": foot, "number": foot.high}
    if tile.is_double:
        return _("No open end shows a %(number)s.") % {"number": tile.high}
    return _("No open end shows a %(high)s or a %(low)s.") % {"high": tile.high, "low": tile.low}


@cached_by_language
def _reactions() -> SafeString:
    return render("tables/chat/reactions.html", reactions=REACTIONS)


@cached_by_language
def _play(play: Play, number: int) -> SafeString:
    return render("tables/play/play.html", **play._asdict(), place=open_end(play.target, number))


@lru_cache(maxsize=1024)
def _open_numbers(numbers: frozenset[int]) -> tuple[SafeString, str]:
    """As items of a list, with the classes by which a narrow screen makes room for many."""
    items = "".join(f"<li>{number}</li>" for number in sorted(numbers, reverse=True))
    return SafeString(items), " ".join(f"open-{least}" for least in (3, 6, 7, 11) if len(numbers) >= least)


def curtain(table: Table, names: list[str], seats: list[Seat], *, can_hand_over: bool) -> SafeString:
    """What a shared device shows in place of a hand, until the hand's owner taps."""

    def named(seat: Seat | None) -> tuple[int, str] | None:
        return (seat.index, names[seat.index]) if seat else None

    away = tuple(named(seat) for seat in seats if seat.stand_in not in ("", Seat.StandIn.MODERATOR))
    idle = named(table.to_move if can_hand_over else None)
    return fragment("tables/play/curtain.html", up=named(next_up(table, seats)), away=away, idle=idle)
