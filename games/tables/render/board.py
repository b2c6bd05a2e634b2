"""The board as SVG: a pure function of the tiles on the table.

Built as text, not by a template, which would write 12.5 as 12,5 in French and take several times as long.
"""

import cmath
import html
import math
from functools import lru_cache

from django.utils.safestring import SafeString

from games.engine import Board, End, Rules, Tile
from games.layout import Layout, Piece, Slab, lay_out
from games.tables.render.tiles import face

LIVE_FRAME = 10 + 8j  # A young board is shown in at least this much felt, or its first tile would fill the screen.
_MARGIN = 0.25
_PLACE_RADIUS = 0.55


def board_svg(board: Board, rules: Rules, label: str, *, frame: complex = 0j) -> SafeString:
    return draw(board, lay_out(board, rules), label, frame=frame)


def draw(board: Board, layout: Layout, label: str, *, frame: complex, in_play: bool = False) -> SafeString:
    """With `in_play`, the board also has its places, which stay unseen until a tile is picked."""
    top_left, bottom_right = layout.bounds
    pieces = {piece.tile: piece for piece in layout.pieces}
    parts = [_connector(*piece.connector) for piece in layout.pieces if piece.connector]
    joined = [(pieces[piece.target], piece) for piece in layout.pieces if piece.target]
    parts += [_hinge(before.slab, piece.slab) for before, piece in joined if _is_hinged(before, piece)]
    place = f' data-place="{board.foot}"' if in_play else ""
    parts += [f'<g class="toe"{place} {_transform(toe)}>{_TOE}</g>' for toe in layout.owed_toes]
    for piece in layout.pieces:
        parts += _piece(piece.tile, piece.near, piece.slab, piece is layout.pieces[-1])

    points = [top_left, bottom_right]
    if in_play:
        for end in board.ends:
            spot = pieces[end.tile].tip + pieces[end.tile].slab.along * _PLACE_RADIUS
            # Framed even while a foot is owed, so that the board does not shrink and swell.
            points += [spot - _PLACE_RADIUS * (1 + 1j), spot + _PLACE_RADIUS * (1 + 1j)]
            if not board.owed:
                parts.append(_place(end, spot))
    attributes = f'viewBox="{_view_box(points, frame)}" role="img" aria-label="{html.escape(label)}"'
    return SafeString("\n".join([f'<svg class="board" {attributes}>', *parts, "</svg>"]))


_TOE = '<rect x="-.92" y="-.42" width="1.84" height=".84" rx=".13"/>'


def _view_box(points: list[complex], frame: complex) -> str:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    width = max(max(xs) - min(xs) + 2 * _MARGIN, frame.real)
    height = max(max(ys) - min(ys) + 2 * _MARGIN, frame.imag)
    return f"{(min(xs) + max(xs) - width) / 2:.2f} {(min(ys) + max(ys) - height) / 2:.2f} {width:.2f} {height:.2f}"


def _degrees(slab: Slab) -> float:
    return round(math.degrees(cmath.phase(slab.along)), 1)


def _transform(slab: Slab) -> str:
    return f'transform="translate({slab.centre.real:z.2f} {slab.centre.imag:z.2f}) rotate({_degrees(slab):zg})"'


@lru_cache(maxsize=8192)
def _piece(tile: Tile, near: int, slab: Slab, is_last: bool) -> tuple[str, str, str]:
    last = ' class="last"' if is_last else ""
    return f'<g data-tile="{tile}"{last} {_transform(slab)}>', face(near, tile.other_end(near), _degrees(slab)), "</g>"


def _connector(start: complex, end: complex) -> str:
    return f'<path class="connector" d="M{start.real:.2f} {start.imag:.2f}L{end.real:.2f} {end.imag:.2f}"/>'


def _is_hinged(before: Piece, piece: Piece) -> bool:
    """Whether they meet at a corner alone, which could be taken for not meeting."""
    bend = piece.course.turned - before.course.turned
    return bool(bend % 90) and not (before.toes or piece.toes or piece.connector)


@lru_cache(maxsize=8192)
def _hinge(before: Slab, slab: Slab) -> str:
    spots = (before.centre, before.centre + before.along, slab.centre - slab.along, slab.centre)
    points = " ".join(f"{spot.real:z.2f} {spot.imag:z.2f}" for spot in spots)
    return f'<polyline class="hinge" points="{points}"/>'


def _place(end: End, spot: complex) -> str:
    return (
        f'<g class="place" data-place="{end.tile}" transform="translate({spot.real:z.2f} {spot.imag:z.2f})">'
        f'<circle class="reach" r="1"/><circle r="{_PLACE_RADIUS - 0.05:.2f}"/>'
        f'<text transform="scale(.04)" y="5.5">{end.number}</text></g>'
    )
