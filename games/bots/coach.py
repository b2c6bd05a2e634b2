"""Explaining a move, and judging one. Like the bots, the coach has only the seat's view."""

import math
from itertools import islice
from random import Random
from statistics import fmean, stdev
from typing import Literal, NamedTuple

from games.bots.playout import bits_for
from games.bots.sampler import affordable, margin, ruled_out, worlds, worth
from games.bots.simple import options
from games.engine import PASS, Move, Play, SeatView, tile_points

REVIEW_WORK = 120_000
REVIEW_DEALS = range(30, 501)
SURE_BEYOND = 3.0  # Standard errors. With two dozen choices in a game, 2 would cry wolf in every other review.
WORTH_SAYING = 1.0  # Points.


class Reason(NamedTuple):
    """A fact that holds of a move, whatever the hidden tiles are."""

    kind: Literal["only", "out", "lacks", "toes", "heaviest", "follow_up", "heavier", "variety", "sampled"]
    number: int = 0
    which: int = 0  # A count of tiles, or for `lacks` the seat.


def reason_for(view: SeatView, move: Move) -> Reason:
    choices = options(view)
    if isinstance(move, Play) and len(view.hand) == 1:
        return Reason("out")
    if not choices or len(choices) + (PASS in view.legal) < 2:
        return Reason("only")
    if not isinstance(move, Play):
        return Reason("sampled")
    table, bits = view.table, bits_for(view.table.rules)
    left_open = move.tile.other_end(dict(table.board.targets)[move.target])
    matches = sum(left_open in tile for tile in view.hand if tile != move.tile)
    hands, showing = ruled_out(view), bits.showing[left_open]
    for step in range(1, len(hands)):
        seat = (view.seat + step) % len(hands)
        if all(mask & showing == showing for mask in hands[seat]):
            return Reason("lacks", left_open, seat)
    if move.tile.is_double and matches:
        return Reason("toes", left_open, matches)
    rivals = [tile_points(play.tile, table.rules) for play in choices.values() if play.tile != move.tile]
    if rivals and tile_points(move.tile, table.rules) > max(rivals):
        return Reason("heaviest", tile_points(move.tile, table.rules))
    return Reason("follow_up", left_open, matches) if matches else Reason("sampled")


def why_better(view: SeatView, better: Play, played: Play) -> Reason:
    """A fact that holds of the better move and not of the one played."""
    reason = reason_for(view, better)
    if reason.kind != "sampled" and reason.kind != reason_for(view, played).kind:
        return reason
    if (more := tile_points(better.tile, view.table.rules) - tile_points(played.tile, view.table.rules)) > 0:
        return Reason("heavier", which=more)
    with_better, with_played = (
        {n for tile in view.hand if tile != play.tile for n in tile} for play in (better, played)
    )
    if only_kept := with_better - with_played:
        return Reason("variety", max(only_kept))
    return Reason("sampled")


class Slip(NamedTuple):
    better: Play
    points: float  # What it would have gained on the others' average, by the round's end.


def judge(view: SeatView, played: Play, seed: str) -> Slip | None:
    """A clearly better move, if there was one."""
    choices, mine = options(view), bits_for(view.table.rules).option(played, view.table.board)
    deals = min(max(affordable(view, REVIEW_WORK, len(choices)), REVIEW_DEALS[0]), REVIEW_DEALS[-1])
    tried, value, by_margin = worlds(view, Random(seed)), worth(view), margin(view)
    first = list(islice(tried, deals))
    best = max(choices, key=lambda option: sum(value(outcome(option)) for outcome in first))
    if best == mine:
        return None
    # Measured on fresh deals, since the best of several looks better than it is on the deals that picked it.
    gains = [by_margin(outcome(best)) - by_margin(outcome(mine)) for outcome in islice(tried, deals)]
    gain = fmean(gains)
    is_clear = gain >= WORTH_SAYING and gain > SURE_BEYOND * stdev(gains) / math.sqrt(deals)
    return Slip(choices[best], round(gain, 1)) if is_clear else None
