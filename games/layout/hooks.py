"""Keeping the arms from wheeling round the opening double, since three or four hooked one way make a swastika."""

from collections.abc import Iterable

from games.layout.shapes import TOE_ANGLE, Course, Piece

_MOST_THE_SAME_WAY = 2
_FOLLOWING = 2.5  # An arm would sooner mirror another than follow it,
_FOLLOWING_ACROSS = 5.0  # above all the one opposite.


def _way(course: Course) -> int:
    """1 for clockwise, -1 for anticlockwise, 0 for no hook. The splay of a foot is even, and so is no hook."""
    slack = TOE_ANGLE if course.has_forked else 0
    return (course.turned > slack) - (course.turned < -slack)


def _are_opposite(one: complex, other: complex) -> bool:
    return abs(one + other) < 0.1


class Hooks:
    """The arms that hook each way on one board."""

    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._arms: dict[int, set[complex]] = {-1: set(), 0: set(), 1: set()}
        self._trunks: dict[int, set[complex]] = {-1: set(), 0: set(), 1: set()}  # Those that hook before any foot.
        for piece in pieces:
            if not (piece.target and piece.target.is_double):  # A toe has no choice of place.
                self._arms[_way(piece.course)].add(piece.course.arm)
                if not piece.course.has_forked:
                    self._trunks[_way(piece.course)].add(piece.course.arm)

    def cost(self, before: Course, course: Course) -> float | None:
        """What it costs to go on from one course to the next, or None if that may not be done."""
        way, bend = _way(course), course.turned - before.turned
        # Right angles are for beyond a foot, and never turn back, which would make a lightning bolt.
        if abs(bend) == 90 and (not before.has_forked or bend * before.turned < 0):
            return None
        # Two opposite trunks that hook the same way are half of the figure.
        if way and not course.has_forked and any(_are_opposite(arm, course.arm) for arm in self._trunks[way]):
            return None
        followed = self._arms[way]
        if not way or course.arm in followed:
            return 0
        if len(followed) >= _MOST_THE_SAME_WAY:
            return None
        return sum(_FOLLOWING_ACROSS if _are_opposite(arm, course.arm) else _FOLLOWING for arm in followed)
