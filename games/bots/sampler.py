"""The hard bot: imagine the hidden tiles many times, and play each choice out in each of those worlds."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice
from random import Random

from games.bots.inference import imagined_deals
from games.bots.playout import KEEP, Option, Start, play_out
from games.bots.simple import options
from games.engine import PASS, Move, SeatView

# Thinking is limited by a count of work, not by the clock, so that a seed always gives the same choice.
WORK = 60_000  # Playouts times tiles still to be played.
MOST_DEALS = 300
_STAGES = 3
_NEAR_MISS = 2.0  # In the last round, a margin of this many points counts as mostly won.


def sampled_move(view: SeatView, seed: str = "") -> Move:
    choices: dict[Option, Move] = {**options(view)}
    if PASS in view.legal:
        choices[KEEP] = PASS
    if len(choices) < 2:
        return view.legal[0]
    value = worth(view)
    tried = worlds(view, Random(seed))
    totals = dict.fromkeys(choices, 0.0)
    for stage in range(_STAGES):
        for outcome in islice(tried, max(1, min(MOST_DEALS, affordable(view, WORK, len(totals))) // _STAGES)):
            for option in totals:
                totals[option] += value(outcome(option))
        # Later stages spend their playouts on the choices still in the running.
        keep = max(2, len(totals) // 2) if stage < _STAGES - 1 else 1
        totals = {option: totals[option] for option in sorted(totals, key=lambda option: -totals[option])[:keep]}
    return choices[next(iter(totals))]


def affordable(view: SeatView, work: int, choices: int) -> int:
    """How many deals that much work buys, when each is played out for so many choices."""
    tiles = sum(view.table.hand_sizes) + view.table.yard_size
    # Long hands make every imagined turn dearer, as well as adding turns.
    return int(work / (tiles * (1 + max(view.table.hand_sizes) / 12) * (choices + 0.5)))


def worlds(view: SeatView, random: Random) -> Iterator[Callable[[Option], list[int]]]:
    """Imagined deals, each as a function from my choice to the round's points by seat."""
    start = Start.at(view.table.board, view.table.rules, view.seat)
    for number, (hands, yard) in zip(count(), imagined_deals(view, random)):
        # I cannot know how well the others play, so they take turns at being shrewd and being plain.
        thumbs = -1 if number % 3 == 0 else 1 << view.seat

        def outcome(option: Option, deal: tuple[list[int], list[int], int] = (hands, yard, thumbs)) -> list[int]:
            return [start.bits.cost(hand) for hand in play_out(start, option, *deal)]

        yield outcome


def margin(view: SeatView) -> Callable[[Sequence[int]], float]:
    """The others' average points, less my own."""
    others = len(view.table.hand_sizes) - 1
    return lambda points: (sum(points) - points[view.seat]) / others - points[view.seat]


def worth(view: SeatView) -> Callable[[Sequence[int]], float]:
    """What a round's points are worth to this seat: the margin, until the game may end, when only winning counts."""
    totals, by_margin, rules = view.totals, margin(view), view.table.rules

    def winning(points: Sequence[int]) -> float:
        final = [total + more for total, more in zip(totals, points, strict=True)]
        spread = _NEAR_MISS if view.is_last_round or rules.is_reached(final) else _still_to_play(view, max(final))
        mine = final.pop(view.seat)
        # The margin only settles a game that is already won or lost.
        return math.tanh((min(final) - mine) / spread) + 0.003 * by_margin(points)

    return winning if view.is_last_round or rules.target else by_margin


def _still_to_play(view: SeatView, highest_total: int) -> float:
    """As `_NEAR_MISS`, for a game to a target that goes on: a lead counts for less if many rounds remain."""
    rules = view.table.rules
    bad_round = 4 * rules.set
    rounds = min(rules.rounds - len(view.scores) - 1, max(1, (rules.target - highest_total) / bad_round))
    return bad_round * math.sqrt(rounds)
