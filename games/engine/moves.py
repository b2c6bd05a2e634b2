"""Moves, how they are written, and why one may be refused."""

from enum import Enum
from typing import Final, Literal, NamedTuple

from games.engine.tiles import Tile


class Play(NamedTuple):
    """`tile` laid against `target`, a tile on the table."""

    tile: Tile
    target: Tile

    @staticmethod
    def parse(text: str) -> "Play":
        """Read `6-3@6-6`. Raises ValueError for anything else."""
        tile, _, target = text.partition("@")
        return Play(Tile.parse(tile), Tile.parse(target))

    def __str__(self) -> str:
        return f"{self.tile}@{self.target}"


DRAW: Final = "draw"
PASS: Final = "pass"
Move = Play | Literal["draw", "pass"]


class Fault(Enum):
    UNREADABLE = "a move is draw, pass or TILE@TARGET, such as 6-3@6-6"
    ROUND_OVER = "the round is over"
    NOT_IN_HAND = "the player to move does not hold that tile"
    FOOT_OWED = "the last double must be filled first"
    NOT_OPEN = "the target is not an open end"
    NO_MATCH = "the numbers do not match"
    MUST_PLAY = "a player who can play must play"
    MUST_DRAW = "a player must draw before passing"
    ALREADY_DREW = "a player draws only once a turn"
    MUST_WAIT = "a drawn tile waits for the player's next turn"
    YARD_EMPTY = "the yard is empty"


class IllegalMove(ValueError):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.value)
        self.fault = fault


def parse_move(text: str) -> Move:
    """Read a move as `str(move)` writes it, in any letter case. Raises IllegalMove."""
    word = text.strip().lower()
    if word == DRAW:
        return DRAW
    if word == PASS:
        return PASS
    try:
        return Play.parse(word)
    except ValueError:
        raise IllegalMove(Fault.UNREADABLE) from None
