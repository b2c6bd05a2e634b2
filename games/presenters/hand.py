"""One player's own part of the table: their tiles and their moves."""

from collections.abc import Sequence
from functools import lru_cache

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.bots.coach import Reason
from games.engine import DRAW, PASS, Board, End, Play, Rules, SeatView, Tile, tile_points
from games.models import Seat
from games.presenters.faces import lone_tile, open_end
from games.presenters.lines import Lines, joined
from games.presenters.memo import Memo
from games.presenters.stencils import Stencils
from games.presenters.viewer import Viewer
from games.queries.table import Table

_NEXT_ORDER = {"dealt": "number", "number": "points"}
_HAND_SIZES = (("huge", 24), ("long", 17), ("large", 9))


def hand(stencil: Stencils, memo: Memo, table: Table, view: SeatView, viewer: Viewer, *, can_hand_over: bool) -> Lines:
    seat, board, order = table.seats[view.seat], view.table.board, viewer.hand_order
    legal = () if seat.stand_in else view.legal
    plays = [move for move in legal if isinstance(move, Play)]
    playable = frozenset([play.tile for play in plays]) if legal else None
    foot = board.foot if legal and board.owed else None
    mover = table.to_move or seat
    rules, has_sentence = view.table.rules, seat.stand_in or can_hand_over or PASS in legal
    must_wait = legal == (PASS,) and view.table.events[-1:] == ((view.seat, DRAW),) and not rules.may_play_drawn
    blanks = {
        "size": next((size for size, least in _HAND_SIZES if len(view.hand) >= least), ""),
        "tiles": memo(_tiles, stencil, view.hand, view.drawn, order, rules, playable, foot, must_wait),
        "plays": _plays(stencil, plays, board),
        "open_numbers": memo(_open_numbers, board.targets),
        "crowding": "has-sentence" if has_sentence else memo(_crowding, board.targets),
    }
    return stencil(
        "hand",
        {**blanks, "mover": mover.index, "name": table.names[mover.index]} if can_hand_over else blanks,
        next_order=_NEXT_ORDER.get(order, "dealt"),
        can_play=bool(plays),
        forced=legal[0] if legal and not plays else None,
        may_keep=bool(plays) and PASS in legal,
        must_wait=must_wait,
        draws_again=rules.draws_again,
        stand_in=Seat.StandIn.MODERATOR if seat.stand_in and viewer.is_banned else seat.stand_in,
        can_hand_over=can_hand_over,
        can_hint=len(table.people) == 1,
        has_hints=table.game.has_hints,
    )


def _tiles(
    stencil: Stencils,
    held: Sequence[Tile],
    drawn: Tile | None,
    order: str,
    rules: Rules,
    playable: frozenset[Tile] | None,  # None out of turn.
    foot: Tile | None,
    must_wait: bool,
) -> Lines:
    if order == "number":
        held = sorted(held, reverse=True)
    elif order == "points":
        held = sorted(held, key=lambda tile: (tile_points(tile, rules), tile), reverse=True)
    is_my_turn = playable is not None
    fitting, waiting = playable or (), drawn if must_wait else None
    return joined(
        [_held(stencil, tile, tile in fitting, tile == drawn, is_my_turn, foot, tile == waiting) for tile in held]
    )


@lru_cache(maxsize=4096)
def _held(
    stencil: Stencils, tile: Tile, fits: bool, is_drawn: bool, is_my_turn: bool, foot: Tile | None, must_wait: bool
) -> Lines:
    face = Lines([lone_tile(tile, upright=True)])  # A line to itself, since it is long and never changes.
    why_not = _("At this table, a drawn tile waits for your next turn.") if must_wait else _why_no_fit(tile, foot)
    blanks = {"tile": tile, "face": face, "why_not": why_not if is_my_turn else _("It is not your turn.")}
    return stencil("held", blanks, fits=fits, is_drawn=is_drawn)


def _why_no_fit(tile: Tile, foot: Tile | None) -> str:
    if foot:
        reason = _("The %(foot)s must be filled first, and only a %(number)s fits it.")
        return reason % {"foot": foot, "number": foot.high}
    if tile.is_double:
        return _("No open end shows a %(number)s.") % {"number": tile.high}
    return _("No open end shows a %(high)s or a %(low)s.") % {"high": tile.high, "low": tile.low}


def _plays(stencil: Stencils, plays: list[Play], board: Board) -> Lines:
    if not plays:
        return Lines()
    numbers = dict(board.targets)
    plays = sorted(plays, key=lambda play: -numbers[play.target])
    return joined([_play(stencil, play, numbers[play.target]) for play in plays])


@lru_cache(maxsize=4096)
def _play(stencil: Stencils, play: Play, number: int) -> Lines:
    return stencil("play", {**play._asdict(), "place": Lines([open_end(play.target, number)])})


def _open_numbers(ends: Sequence[End]) -> SafeString:
    return SafeString("".join([f"<li>{number}</li>" for number in sorted({end.number for end in ends}, reverse=True)]))


def _crowding(ends: Sequence[End]) -> str:
    """Classes by which a narrow screen makes room for many open numbers."""
    count = len({end.number for end in ends})
    return " ".join(f"open-{least}" for least in (3, 6, 7, 11) if count >= least)


def hint(reason: Reason, names: Sequence[str]) -> str:
    kind, number, count = reason
    sentences = {
        "only": _("It is your only move."),
        "out": _("It is your last tile, so you go out."),
        "lacks": _("%(name)s has shown that they hold no %(number)d."),
        "toes": ngettext(
            "You hold %(count)d more tile for its toes.", "You hold %(count)d more tiles for its toes.", count
        ),
        "heaviest": _("It sheds the most points: %(number)d."),
        "follow_up": _("It leaves a %(number)d open, and you hold one to follow it."),
        "heavier": ngettext("It sheds %(count)d more point.", "It sheds %(count)d more points.", count),
        "variety": _("It keeps your last %(number)d, so that you can still play on one."),
        "sampled": _("It did best over many ways that the hidden tiles could lie."),
    }
    return sentences[kind] % {"name": names[count] if kind == "lacks" else "", "number": number, "count": count}
