"""Choosing a place for each tile, so that the board stays compact and nothing overlaps."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from games.engine import Board, Play, Rules, Tile
from games.layout.hooks import Hooks
from games.layout.shapes import Piece, Slab, joins, on_toe, opening

_Pieces = dict[Tile, Piece]

_ELBOW_ROOM = 2.8  # How far around an open end other tiles count as crowding it.
# By set: arms run straight until the board is this wide or tall, then curl. Big sets are played on wide screens.
_FELT = {6: 11 + 10j, 9: 15 + 12.5j, 12: 22 + 18j, 15: 28 + 23j}
_TRIES = 150  # Placements tried in laying one branch again. A count, not a time, keeps the result repeatable.


class Layout(NamedTuple):
    pieces: tuple[Piece, ...]  # In the order played.
    plays: tuple[Play, ...] = ()

    def leads_to(self, board: Board) -> bool:
        return self.pieces[0].tile == board.opener and self.plays == board.plays[: len(self.plays)]

    @property
    def owed_toes(self) -> list[Slab]:
        """The places kept free for toes not yet played."""
        taken = {piece.slab for piece in self.pieces}
        return [toe for piece in self.pieces for toe in piece.toes if toe not in taken]

    @property
    def bounds(self) -> tuple[complex, complex]:
        """The top left and bottom right of every tile and owed toe."""
        return _bounds(slab for piece in self.pieces for slab in piece.floor)


def lay_out(board: Board, rules: Rules, earlier: Layout | None = None) -> Layout:
    """`earlier`, any layout under the same rules, saves work if this board grew from it. It changes no result."""
    felt = _FELT[rules.set]
    if not (earlier and earlier.leads_to(board)):
        return _lay_out(board.opener, rules.opening_sides, felt, board.plays)
    layout = earlier
    for play in board.plays[len(earlier.plays) :]:
        layout = _add(layout, play, felt)
    return layout


@lru_cache(maxsize=2048)
def _lay_out(opener: Tile, sides: int, felt: complex, plays: tuple[Play, ...]) -> Layout:
    if not plays:
        return Layout((opening(opener, sides),))
    return _add(_lay_out(opener, sides, felt, plays[:-1]), plays[-1], felt)


def _add(layout: Layout, play: Play, felt: complex) -> Layout:
    """Built on the layout before the play, so tiles stay put and a live game pays for one tile at a time."""
    pieces, plays = {piece.tile: piece for piece in layout.pieces}, (*layout.plays, play)
    placed = _lay_with_fewest_moved(pieces, plays, felt) or _slide(pieces, play, felt)
    return Layout((layout.pieces[0], *(placed[play.tile] for play in plays)), plays)


def _lay_with_fewest_moved(pieces: _Pieces, plays: tuple[Play, ...], felt: complex) -> _Pieces | None:
    """Add the last play. If it fits nowhere, lay ever larger branches around it again, up to the whole board."""
    path = [plays[-1]]  # From the top of the branch down to the new tile.
    while True:
        branch = {path[0].tile}
        for play in plays:
            if play.target in branch:
                branch.add(play.tile)
        kept = {tile: piece for tile, piece in pieces.items() if tile not in branch}
        rest = [play for play in plays if play.tile in branch and play not in path]
        # The hard tile goes first, so that the search backs up over the others and not over it.
        if placed := _search(kept, path + rest, felt, iter(range(_TRIES))):
            return placed
        above = pieces[path[0].target]
        if above.target is None:
            return _search({above.tile: above}, list(plays), felt, iter(range(_TRIES * 4)))
        path.insert(0, Play(above.tile, above.target))


def _search(pieces: _Pieces, plays: list[Play], felt: complex, tries: Iterator[int]) -> _Pieces | None:
    if not plays:
        return pieces
    for piece in _places(pieces, plays[0], felt):
        if next(tries, None) is None:
            break
        if placed := _search({**pieces, piece.tile: piece}, plays[1:], felt, tries):
            return placed
    return None


def _slide(pieces: _Pieces, play: Play, felt: complex) -> _Pieces:
    """The last resort, which cannot fail: far enough out, there is always room."""
    piece = next(piece for step in count(1) for piece in _places(pieces, play, felt, slide=step / 2))
    return {**pieces, piece.tile: piece}


def _places(pieces: _Pieces, play: Play, felt: complex, slide: float = 0) -> Iterator[Piece]:
    """Everywhere the tile fits, best first."""
    target = pieces[play.target]
    if target.toes:
        taken = {piece.slab for piece in pieces.values()}
        yield from [on_toe(play.tile, target, toe) for toe in target.toes if toe not in taken]
        return

    tip, floor = target.tip, dict.fromkeys(slab for piece in pieces.values() for slab in piece.floor)
    nearby = [slab for slab in floor if abs(slab.centre - tip) < 8 + slide]
    neighbours = [slab.centre for slab in nearby if slab != target.slab]
    covered = {piece.target for piece in pieces.values()} | {play.target}
    other_ends = [piece.tip + piece.slab.along * 1.6 for piece in pieces.values() if piece.tile not in covered]
    hooks, corners = Hooks(pieces.values()), _bounds(floor)
    fitting: list[tuple[float, int, Piece]] = []
    for order, (awkwardness, piece) in enumerate(joins(play.tile, target, slide)):
        # Joins come least awkward first and no cost is negative, so nothing still to come can beat these.
        while fitting and fitting[0][0] <= awkwardness:
            yield heapq.heappop(fitting)[2]
        hooking = hooks.cost(target.course, piece.course)
        if hooking is not None and not any(mine.overlaps(slab) for mine in piece.floor for slab in nearby):
            cost = awkwardness + hooking + _crowding(piece, neighbours, other_ends) + _sprawl(piece, corners, felt)
            heapq.heappush(fitting, (round(cost, 6), order, piece))
    yield from [piece for _, _, piece in sorted(fitting)]


def _crowding(piece: Piece, neighbours: list[complex], other_ends: list[complex]) -> float:
    cramped = _closeness(_ahead(piece), neighbours, _ELBOW_ROOM)
    blocking = _closeness(other_ends, [slab.centre for slab in piece.floor], _ELBOW_ROOM)
    brushing = _closeness([piece.slab.centre], neighbours, 1.7)  # Tiles that only brush past would look joined.
    return 4 * cramped + 5 * blocking + 3 * brushing


def _sprawl(piece: Piece, corners: tuple[complex, complex], felt: complex) -> float:
    """By how much this tile, and the next after it, would shrink the board on the screen."""

    def size(spots: Sequence[complex]) -> float:
        xs, ys = [spot.real for spot in spots], [spot.imag for spot in spots]
        return max((max(xs) - min(xs)) / felt.real, (max(ys) - min(ys)) / felt.imag, 1) * felt.imag

    return 4 * (size([*corners, *_ahead(piece)]) - size(corners))


def _ahead(piece: Piece) -> list[complex]:
    return [slab.centre + slab.along * 2.6 for slab in piece.toes or piece.floor]


def _bounds(slabs: Iterable[Slab]) -> tuple[complex, complex]:
    lefts, tops, rights, bottoms = zip(*[slab.box for slab in slabs], strict=True)
    return complex(min(lefts), min(tops)), complex(max(rights), max(bottoms))


def _closeness(these: list[complex], those: list[complex], within: float) -> float:
    return sum([within - gap for one in these for other in those if (gap := abs(one - other)) < within])
