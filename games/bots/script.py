"""Bots that play from a script: every way that one round can go, worked out beforehand and stored.

A tree branches only at a real choice. The person's has a branch for each thing that they could do, a bot's has the one
that it takes, and a leaf is the person's points. Stored trees are read for good, so this form must not change.
"""

from collections.abc import Iterable, Iterator

from games.engine import Move, Play, SeatView

Tree = int | dict[str, "Tree"]


def choice_of(play: Play) -> str:
    """The tile, and the number that it is laid on: `6-3@6`. Which end shows that number makes no difference."""
    return f"{play.tile}@{play.tile.high if play.tile.high in play.target else play.tile.low}"


def choices(legal: tuple[Move, ...]) -> dict[str, Play]:
    return {choice_of(move): move for move in reversed(legal) if isinstance(move, Play)}


def after(tree: Tree, plays: Iterable[Play]) -> Tree:
    """A forced play cannot be mistaken for the next choice, whose tiles are all still in hand."""
    for play in plays:
        tree = tree.get(choice_of(play), tree) if isinstance(tree, dict) else tree
    return tree


def outcomes(tree: Tree) -> Iterator[int]:
    """The person's points, for each way to play."""
    if isinstance(tree, int):
        yield tree
    else:
        for branch in tree.values():
            yield from outcomes(branch)


def lowest(tree: Tree) -> int:
    return min(outcomes(tree))


def scripted_move(tree: Tree, view: SeatView) -> Move:
    """A bot's move, or in the person's seat, one that leads to their lowest points."""
    plays = choices(view.legal)
    if len(plays) < 2:
        return view.legal[0]
    ahead = after(tree, view.table.board.plays)
    assert isinstance(ahead, dict), "the script has every real choice"
    return plays[min(sorted(ahead), key=lambda choice: lowest(ahead[choice]))]  # Sorted, as PostgreSQL reorders keys.
