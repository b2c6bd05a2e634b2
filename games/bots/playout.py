"""A round played to its end in microseconds, for bots that imagine thousands.

This is a shortcut through the rules, with sets of tiles as bits and open ends as counts. The engine remains the
authority: a property test replays these playouts through it, move for move.
"""

from functools import cache
from typing import NamedTuple

from games.engine import Board, Play, Rules, Tile, full_set, tile_points
from games.engine.board import TOES

Option = tuple[int, int]  # A tile's index, and the number that it is laid on. Which end shows that number is no matter.
KEEP: Option = (-1, -1)  # Passing with a drawn tile that fits. In a playout, nobody does so after the first move.

# The rule of thumb's weights, in points, found by a random search over simulated classic games.
_TOE = 13  # For each tile that I hold to feed the double that I lay.
_FOLLOW_UP = 6  # For holding a match for the end that I leave.
_GIFT = 2  # Against, for each match for that end that someone else might hold.


class Bits(NamedTuple):
    """A set's tiles as bits, lightest first, so that the top bit of a hand is its heaviest tile."""

    tiles: tuple[Tile, ...]
    points: tuple[int, ...]
    bit: dict[Tile, int]
    showing: tuple[int, ...]  # By number: the tiles that have it.
    doubles: tuple[int, ...]

    def of(self, tiles: tuple[Tile, ...]) -> int:
        return sum(self.bit[tile] for tile in tiles)

    def fitting(self, numbers: set[int]) -> int:
        mask = 0
        for number in numbers:
            mask |= self.showing[number]
        return mask

    def option(self, play: Play, board: Board) -> Option:
        return self.bit[play.tile].bit_length() - 1, dict(board.targets)[play.target]

    def cost(self, hand: int) -> int:
        total = 0
        while hand:
            index = hand.bit_length() - 1
            total += self.points[index]
            hand ^= 1 << index
        return total


@cache
def bits_for(rules: Rules) -> Bits:
    tiles = tuple(sorted(full_set(rules.set), key=lambda tile: (tile_points(tile, rules), tile)))
    bit = {tile: 1 << index for index, tile in enumerate(tiles)}
    numbers = range(rules.set + 1)
    return Bits(
        tiles,
        tuple(tile_points(tile, rules) for tile in tiles),
        bit,
        tuple(sum(bit[tile] for tile in tiles if number in tile) for number in numbers),
        tuple(bit[Tile(number, number)] for number in numbers),
    )


def open_ends(board: Board, rules: Rules) -> list[int]:
    """How many ends show each number."""
    ends = [0] * (rules.set + 1)
    for end in board.ends:
        ends[end.number] += 1
    return ends


def by_thumb(bits: Bits, hand: int, fits: int, unplayed: int, ends: list[int], foot: int) -> Option:
    """Shed points, keep a follow-up, and lay doubles that I can feed. `foot` is the number owed toes, or -1."""
    tiles, points, showing = bits.tiles, bits.points, bits.showing
    best, choice = -1000, (0, 0)
    while fits:
        index = fits.bit_length() - 1
        fits ^= 1 << index
        rest = hand ^ (1 << index)
        high, low = tiles[index]
        if high == low:
            score = points[index] + _TOE * (rest & showing[high]).bit_count()
            if score > best:
                best, choice = score, (index, high)
            continue
        for near, far in ((high, low), (low, high)):
            if near == foot or (foot < 0 and ends[near]):
                score = points[index] - _GIFT * ((unplayed ^ hand) & showing[far]).bit_count()
                if rest & showing[far]:
                    score += _FOLLOW_UP
                if score > best:
                    best, choice = score, (index, near)
    return choice


class Start(NamedTuple):
    """The face-up part of a position, just before `seat` lays a tile."""

    bits: Bits
    stops: bool  # The house rule `blocked: stop`.
    seat: int
    ends: list[int]
    fit: int  # The tiles that match any open end.
    foot: int
    owed: int
    draws_again: bool = False
    may_play_drawn: bool = True

    @staticmethod
    def at(board: Board, rules: Rules, seat: int) -> "Start":
        bits = bits_for(rules)
        fit = bits.fitting({end.number for end in board.ends})
        foot = board.foot.high if board.owed else -1
        ends, drawing = open_ends(board, rules), (rules.draws_again, rules.may_play_drawn)
        return Start(bits, rules.blocked == "stop", seat, ends, fit, foot, board.owed, *drawing)


def play_out(
    start: Start, first: Option, hands: list[int], yard: list[int], thumbs: int, laid: list[Option] | None = None
) -> list[int]:
    """The hands at the end. Seats whose bit is set in `thumbs` play by rule of thumb, and the rest by weight."""
    bits, stops, seat, ends, fit, foot, owed, draws_again, may_play_drawn = start
    tiles, showing = bits.tiles, bits.showing
    hands, ends, yard = hands[:], ends[:], yard[::-1]
    players, unplayed = len(hands), sum(hands) + sum(yard)
    index, near = first
    while True:
        if index >= 0:
            if laid is not None:
                laid.append((index, near))
            unplayed ^= 1 << index
            hands[seat] ^= 1 << index
            if not hands[seat]:
                return hands
            high, low = tiles[index]
            if owed:
                owed -= 1
                if not owed:
                    foot = -1
            else:
                ends[near] -= 1
                if not ends[near]:
                    fit = 0
                    for number, count in enumerate(ends):
                        if count:
                            fit |= showing[number]
            if high == low:
                foot, owed = high, TOES
            else:
                ends[high + low - near] += 1
                fit |= showing[high + low - near]

        wanted = showing[foot] if owed else fit
        is_blocked = not unplayed & wanted
        while True:
            if is_blocked and (stops or not yard):
                return hands
            seat = (seat + 1) % players
            fits = hands[seat] & wanted
            while not fits and yard:
                hands[seat] |= (drawn := yard.pop())
                fits = drawn & wanted if may_play_drawn else 0
                if not draws_again:
                    break
            if fits:
                break

        index = fits.bit_length() - 1
        high, low = tiles[index]
        if thumbs >> seat & 1 and (fits != 1 << index or (not owed and ends[high] and ends[low])):
            index, near = by_thumb(bits, hands[seat], fits, unplayed, ends, foot)
        else:
            near = foot if owed else high if ends[high] else low
