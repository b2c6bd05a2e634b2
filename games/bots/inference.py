"""What the draws and passes have given away about the other hands, and deals that agree with it."""

from collections.abc import Iterator
from itertools import takewhile
from random import Random

from games.bots.playout import bits_for
from games.engine import DRAW, Board, Play, SeatView

_DEAL_TRIES = 5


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
