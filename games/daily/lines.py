"""Comparing one way through a deal with another, and with the best."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games import engine
from games.bots.script import Tree, after, choice_of, lowest, scripted_move
from games.engine import Play, seat_view
from games.models import Deal
from games.models import Move as StoredMove
from games.models.daily import PERSON
from games.replays.records import Played


class Slip(NamedTuple):
    """A choice after which the lowest total still to be had was higher. A game's slips add up to all that it lost."""

    points: int
    round: int
    move: int  # How many came before it.
    position: engine.Round
    played: Play
    better: Play


def _slips(tree: Tree, number: int, line: Played) -> Iterator[Slip]:
    for move, (position, then) in enumerate(zip(line.positions, line.positions[1:], strict=False)):
        if position.turn != PERSON:
            continue
        if points := lowest(after(tree, then.board.plays)) - lowest(after(tree, position.board.plays)):
            better = scripted_move(tree, seat_view(position, PERSON))
            assert isinstance(better, Play)
            yield Slip(points, number, move, position, then.board.plays[-1], better)


def slips(deal: Deal, lines: Sequence[Played]) -> list[Slip]:
    """`lines` has one for each round."""
    return [slip for number, line in enumerate(lines, 1) for slip in _slips(deal.tree(number), number, line)]


def best_line(deal: Deal, number: int, mine: Played) -> Played:
    """Of the lines that score lowest, one that keeps to `mine` for as long as it can."""
    tree = deal.tree(number)
    if (slip := next(_slips(tree, number, mine), None)) is None:
        return mine
    positions = mine.positions[: slip.move + 1]
    while (position := positions[-1]).turn is not None:
        positions.append(position.play(scripted_move(tree, seat_view(position, position.turn))))
    return Played(positions, [StoredMove.By.PLAYER] * (len(positions) - 1))


def parting(mine: Played, theirs: Played) -> tuple[int, Play] | None:
    """The first move, counted from 1, at which they chose otherwise, and what I played there."""
    both = zip(mine.positions[-1].events, theirs.positions[-1].events, strict=False)
    for count, ((_, my_move), (_, their_move)) in enumerate(both, 1):
        if isinstance(my_move, Play) and isinstance(their_move, Play) and choice_of(my_move) != choice_of(their_move):
            return count, my_move
    return None
