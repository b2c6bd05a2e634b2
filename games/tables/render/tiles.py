"""Tile faces as SVG. Each number is drawn once a page, in a sprite, and every tile points at it."""

from functools import cache, lru_cache

from django.utils.safestring import SafeString, mark_safe

from games.engine import Tile

_HIGHEST = 18  # On a score pad.
_CENTRE = [(0.0, 0.0)]


def _grid(xs: tuple[float, ...], ys: tuple[float, ...]) -> list[tuple[float, float]]:
    return [(x, y) for x in xs for y in ys]


_EDGES, _THREE, _FOUR = (-1.0, 1.0), (-1.0, 0.0, 1.0), (-1.14, -0.38, 0.38, 1.14)
# With x along the tile, as on a real one.
_PIPS: tuple[list[tuple[float, float]], ...] = (
    [],
    _CENTRE,
    [(-1, 1), (1, -1)],
    [(-1, 1), (1, -1), *_CENTRE],
    _grid(_EDGES, _EDGES),
    _grid(_EDGES, _EDGES) + _CENTRE,
    _grid(_THREE, _EDGES),
    _grid(_THREE, _EDGES) + _CENTRE,
    _grid(_THREE, _EDGES) + _grid(_EDGES, (0,)),
    _grid(_THREE, _THREE),
    _grid(_FOUR, _EDGES) + _grid((-1.14, 1.14), (0,)),
    _grid(_FOUR, _EDGES) + _grid((-1.14, 0, 1.14), (0,)),
    _grid(_FOUR, _THREE),
)


@cache
def sprite() -> SafeString:
    numbers = "".join(
        f'<g id="pips-{number}">'
        + "".join(f'<circle cx="{x * 0.245:.3f}" cy="{y * 0.245:.3f}" r="{_radius(number)}"/>' for x, y in pips)
        + "</g>"
        for number, pips in enumerate(_PIPS)
    )
    numbers += "".join(
        f'<text id="numeral-{number}" transform="scale({0.05 if number < 10 else 0.04})" y="5.7">{number}</text>'
        for number in range(_HIGHEST + 1)
    )
    return mark_safe(
        '<svg class="sprite" aria-hidden="true"><defs><g id="slab">'
        '<rect x="-.98" y="-.48" width="1.96" height=".96" rx=".13"/><path d="M0-.36v.72"/>'
        f"</g>{numbers}</defs></svg>"
    )


def _radius(number: int) -> float:
    return 0.1 if number <= 6 else 0.092 if number <= 9 else 0.078


@lru_cache(maxsize=4096)
def face(near: int, far: int, degrees: float = 0) -> str:
    """A tile along the x axis, centred, with `near` on the left. Its numerals stand upright once it is turned.

    It holds both pips and numerals, and CSS shows one, so that all viewers share one rendering.
    """
    return f'<use href="#slab" class="slab"/>{_half(near, -0.49, degrees)}{_half(far, 0.49, degrees)}'


def _half(number: int, x: float, degrees: float) -> str:
    """Past twelve, nobody could tell the pips apart at a glance, so there is only the numeral."""
    pips = f'<use href="#pips-{number}" class="n{number} pips" x="{x}"/>' if number < len(_PIPS) else ""
    classes = f"n{number} numeral{'' if pips else ' only'}"
    return f'{pips}<use href="#numeral-{number}" class="{classes}" transform="translate({x}) rotate({-degrees:zg})"/>'


@cache
def open_end(tile: Tile, number: int) -> SafeString:
    """A tile on the board, as a place to play: its open half is on the right, and the other is dimmed."""
    shade = "" if tile.is_double else '<rect class="taken" x="-.98" y="-.48" width=".98" height=".96" rx=".13"/>'
    return mark_safe(f'<svg class="tile flat" viewBox="-1 -.5 2 1">{face(tile.other_end(number), number)}{shade}</svg>')


@cache
def lone_tile(tile: Tile, upright: bool) -> SafeString:
    """A tile off the board: in a hand, or in a line of text."""
    box, turn = ("-.5 -1 1 2", ' transform="rotate(90)"') if upright else ("-1 -.5 2 1", "")
    return mark_safe(
        f'<svg class="tile {"upright" if upright else "flat"}" viewBox="{box}" role="img" aria-label="{tile}">'
        f"<g{turn}>{face(*tile, 90 if upright else 0)}</g></svg>"
    )
