"""The tiles on the table, as a tree: what is open, and what is owed."""

from typing import NamedTuple

from games.engine.moves import Play
from games.engine.tiles import Tile

TOES = 3


class End(NamedTuple):
    """A tile on the table, and the number that it offers."""

    tile: Tile
    number: int


class Board(NamedTuple):
    opener: Tile
    plays: tuple[Play, ...]
    ends: tuple[End, ...]
    foot: Tile  # The last double laid. While `owed` is above zero, nothing else may be played on.
    owed: int

    @staticmethod
    def opened_with(double: Tile, sides: int) -> "Board":
        return Board(opener=double, plays=(), ends=(), foot=double, owed=sides)

    @property
    def targets(self) -> tuple[End, ...]:
        """Where the next tile may go."""
        return (End(self.foot, self.foot.high),) if self.owed else self.ends

    @property
    def wanted(self) -> set[int]:
        """The numbers that can be played on now."""
        return {end.number for end in self.targets}

    def plays_for(self, hand: tuple[Tile, ...]) -> tuple[Play, ...]:
        targets = self.targets
        return tuple(Play(tile, end.tile) for tile in hand for end in targets if end.number in tile)

    def lay(self, play: Play) -> "Board":
        """The board after a play, which must be one of `plays_for`."""
        number = next(end.number for end in self.targets if end.tile == play.target)
        plays = (*self.plays, play)
        ends = tuple(end for end in self.ends if end.tile != play.target)
        if play.tile.is_double:
            return Board(self.opener, plays, ends, play.tile, TOES)
        ends += (End(play.tile, play.tile.other_end(number)),)
        return Board(self.opener, plays, ends, self.foot, max(self.owed - 1, 0))

    def is_dead(self, highest: int) -> bool:
        """Whether every tile that could fit is already on the table, as anyone looking at it can tell."""
        if len(self.plays) < highest:
            return False
        laid = [self.opener, *[play.tile for play in self.plays]]
        return all(sum([number in tile for tile in laid]) > highest for number in self.wanted)
