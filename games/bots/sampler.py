"""The hard bot: imagine hidden tiles that agree with the draws and passes, and play each choice out in each world."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice, takewhile
from random import Random

from games.bots.playout import KEEP, Option, Start, bits_for, play_out
from games.bots.simple import options
from games.engine import DRAW, PASS, Board, Move, Play, SeatView

_DEAL_TRIES = 5
# Thinking is limited by a count of work, not by the clock, so that a seed always gives the same choice.
WORK = 60_000  # Playouts times tiles still to be played.
MOST_DEALS = 300
_STAGES = 3
_NEAR_MISS = 2.0  # In the last round, a margin of this many points counts as mostly won.


def ruled_out(view: SeatView) -> list[list[int]]:
    """For each tile in each seat's hand, oldest first, the tiles that it cannot be."""
    table = view.table
    bits = bits_for(table.rules)
    sizes = list(table.hand_sizes)
    for seat, move in table.events:
        sizes[seat] += 1 if isinstance(move, Play) else -(move == DRAW)
    # Any double that would have opened in place of the opener was in nobody's hand.
    may_open = [number for number in table.rules.doubles if number not in view.scores]
    if not table.opening.draws:
        may_open = list(takewhile(lambda number: number != table.board.opener.high, may_open))
    absent = sum(bits.doubles[number] for number in may_open) if table.rules.opener == "highest_held" else 0
    hands = [[absent] * size for size in sizes]

    board, has_drawn = Board.opened_with(table.board.opener, table.rules.opening_sides), False
    for seat, move in table.events:
        hand = hands[seat]
        if isinstance(move, Play):
            # Unless it was just drawn, take it to be the oldest that it could be, which assumes least of the rest.
            could_be = (place for place, mask in enumerate(hand) if not mask & bits.bit[move.tile])
            hand.pop(-1 if has_drawn else next(could_be, -1))
            board = board.lay(move)
        elif not (has_drawn and table.rules.may_keep_drawn):
            wanted = bits.fitting(board.wanted)
            hand[:] = [mask | wanted for mask in hand] + [0] * (move == DRAW)
        has_drawn = move == DRAW
    return hands


def imagined_deals(view: SeatView, random: Random) -> Iterator[tuple[list[int], list[int]]]:
    """Endless (hands, yard) pairs, any of which could be the truth."""
    table = view.table
    bits = bits_for(table.rules)
    seen = {table.board.opener, *(play.tile for play in table.board.plays), *view.hand}
    unseen = [bits.bit[tile] for tile in bits.tiles if tile not in seen]
    places = [(mask, seat) for seat, hand in enumerate(ruled_out(view)) if seat != view.seat for mask in hand]
    places.sort(key=lambda place: -place[0].bit_count())  # The fussiest choose first.
    mine = bits.of(view.hand)
    while True:
        for tries_left in range(_DEAL_TRIES, -1, -1):
            yard = sorted(unseen, key=lambda _: random.random())
            hands = [0] * len(table.hand_sizes)
            hands[view.seat] = mine
            for mask, seat in places:
                at = next((at for at, tile in enumerate(yard) if not tile & mask), None)
                if at is None and tries_left:
                    break
                hands[seat] |= yard.pop(at or 0)
            else:
                break
        # Tiles that the hands passed over would otherwise gather at the front.
        yield hands, sorted(yard, key=lambda _: random.random())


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
