"""The two bots that choose at a glance."""

from games.bots.playout import Option, Start, bits_for, by_thumb
from games.engine import Move, Play, SeatView, tile_points


def heaviest_tile(view: SeatView, seed: str = "") -> Move:
    """Lay the tile that would cost most if left in hand, or else draw or pass."""
    plays = [move for move in view.legal if isinstance(move, Play)]
    if not plays:
        return view.legal[0]
    return max(plays, key=lambda play: (tile_points(play.tile, view.table.rules), play))


def rule_of_thumb(view: SeatView, seed: str = "") -> Move:
    choices = options(view)
    if len(choices) < 2:
        return view.legal[0]
    board = view.table.board
    start = Start.at(board, view.table.rules, view.seat)
    bits = start.bits
    fits = sum({1 << index for index, _ in choices})
    unplayed = bits.of(bits.tiles) ^ bits.of((board.opener, *(play.tile for play in board.plays)))
    return choices[by_thumb(bits, bits.of(view.hand), fits, unplayed, start.ends, start.foot)]


def options(view: SeatView) -> dict[Option, Play]:
    """The plays that really differ. Two ends that show the same number are one choice."""
    bits = bits_for(view.table.rules)
    return {bits.option(move, view.table.board): move for move in view.legal[::-1] if isinstance(move, Play)}
