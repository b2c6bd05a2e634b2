"""The geometry of single tiles: how they meet, and whether they collide."""

import cmath
import math
from collections.abc import Iterator
from typing import NamedTuple

from games.engine import Tile

TOE_ANGLE = 45
_TOUCHING = 1e-6
_REACH = math.hypot(2, 1)  # Two tiles whose centres are further apart than this cannot meet.


def turn(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


class Slab(NamedTuple):
    """The floor space of one tile. `along` is the unit vector of its length."""

    centre: complex
    along: complex

    @property
    def box(self) -> tuple[float, float, float, float]:
        """Left, top, right and bottom."""
        (x, y), (cos, sin) = (self.centre.real, self.centre.imag), (abs(self.along.real), abs(self.along.imag))
        return x - cos - sin / 2, y - sin - cos / 2, x + cos + sin / 2, y + sin + cos / 2

    def overlaps(self, other: "Slab") -> bool:
        """By separating axes. Touching is not overlapping."""
        gap = other.centre - self.centre
        if abs(gap) >= _REACH:
            return False
        twist = other.along / self.along
        cos, sin = abs(twist.real), abs(twist.imag)
        length, width = 1 + cos + sin / 2 - _TOUCHING, 0.5 + sin + cos / 2 - _TOUCHING
        mine, theirs = gap / self.along, gap / other.along
        return (
            abs(mine.real) < length
            and abs(mine.imag) < width
            and abs(theirs.real) < length
            and abs(theirs.imag) < width
        )


class Course(NamedTuple):
    """How the line from the opening double has run, as far as one tile."""

    arm: complex  # The way it set out.
    turned: float = 0  # Degrees since then, clockwise on the screen.
    has_forked: bool = False  # Whether it has come through a foot.


class Piece(NamedTuple):
    """A tile in place. Unless it is a double, `slab.along` points from `near` to its other number."""

    tile: Tile
    target: Tile | None
    near: int  # The number that touches the target.
    slab: Slab
    course: Course
    toes: tuple[Slab, ...] = ()  # A double keeps the room for its toes from the moment it lands.
    connector: tuple[complex, complex] | None = None

    @property
    def floor(self) -> tuple[Slab, ...]:
        return (self.slab, *self.toes)

    @property
    def tip(self) -> complex:
        """The middle of the far end."""
        return self.slab.centre + self.slab.along


def foot(centre: complex, heading: complex) -> tuple[Slab, ...]:
    """The toes, middle one first, of a crosswise double whose free side faces `heading`."""
    edge = centre + heading / 2
    toes = [Slab(edge + heading, heading)]
    for side in (-1, 1):
        along = heading * turn(side * TOE_ANGLE)
        # An outer toe leans on the middle toe with one corner, and on the double's corner with its end.
        lean = edge + heading * complex(math.tan(math.radians(TOE_ANGLE)), side) / 2
        toes.append(Slab(lean + along * complex(1, side / 2), along))
    return tuple(toes)


def opening(double: Tile, sides: int) -> Piece:
    slab = Slab(0j, 1j)
    if sides == 4:
        toes: tuple[Slab, ...] = (Slab(1.5, 1), Slab(-1.5, -1), Slab(-2j, -1j), Slab(2j, 1j))
    else:
        toes = foot(0j, 1) + foot(0j, -1)
    return Piece(double, None, double.high, slab, Course(0j), toes)


def on_toe(tile: Tile, double: Piece, toe: Slab) -> Piece:
    if double.target is None:
        return Piece(tile, double.tile, double.near, toe, Course(toe.along))
    splay = round(math.degrees(cmath.phase(toe.along / double.toes[0].along)))
    return Piece(tile, double.tile, double.near, toe, Course(double.course.arm, double.course.turned + splay, True))


# How a tile can meet the open end of one lying along the real axis: (awkwardness, its centre, degrees turned).
_PLAIN_JOINS = (
    (0.0, 2 + 0j, 0),
    (0.4, 1 + 0.5j + turn(45) * (1 - 0.5j), 45),  # Hinged at the corner.
    (0.6, 1 + 0.5j + turn(22.5) * (1 - 0.5j), 22.5),
    (0.6, 0.5 + 1.5j, 90),  # Flush against the side of the open half.
    (0.7, 1.5 + 0.5j, 90),  # Flush against the end.
)
_DOUBLE_JOINS = (  # A double lies square across its target unless its foot has no room there.
    (0.0, 1.5 + 0j, 0),
    (12.0, 1 + 0.5j + turn(22.5) * (0.5 - 0.5j), 22.5),
    (13.0, 1 + 0.5j + turn(45) * (0.5 - 0.25j), 45),
    (16.0, 1 + 1j, 90),
)


def joins(tile: Tile, target: Piece, slide: float = 0) -> Iterator[tuple[float, Piece]]:
    """Each way to lay `tile` on the open end of `target`, with how awkward it looks. The least awkward come first."""
    near = target.tile.other_end(target.near)
    for awkwardness, offset, degrees in _DOUBLE_JOINS if tile.is_double else _PLAIN_JOINS:
        for spot, angle in ((offset, degrees), (offset.conjugate(), -degrees))[: 2 if degrees else 1]:
            heading = target.slab.along * turn(angle)
            centre = target.slab.centre + target.slab.along * spot + heading * slide
            if tile.is_double:
                slab, toes, joint = Slab(centre, heading * 1j), foot(centre, heading), centre
            else:
                slab, toes, joint = Slab(centre, heading), (), centre - heading / 2
            connector = (target.tip - target.slab.along / 2, joint) if slide else None
            course = target.course._replace(turned=target.course.turned + angle)
            yield awkwardness, Piece(tile, target.tile, near, slab, course, toes, connector)
