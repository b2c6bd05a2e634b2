"""What may be known of a round. Each view is built up from what is face up, never cut down from the whole."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from games.engine.board import Board
from games.engine.moves import Move
from games.engine.round import Ending, Event, Opening, Round
from games.engine.rules import Rules
from games.engine.tiles import Tile


class TableView(NamedTuple):
    """What anyone standing by the table can see."""

    rules: Rules
    board: Board
    opening: Opening
    events: tuple[Event, ...]
    turn: int | None
    hand_sizes: tuple[int, ...]
    yard_size: int
    ending: Ending | None
    shown_hands: tuple[tuple[Tile, ...], ...]  # Empty until the round is over.

    @property
    def is_running_off(self) -> bool:
        """Nothing can ever fit, yet the rules have the yard drawn to its end."""
        return self.turn is not None and self.board.is_dead(self.rules.set)


class SeatView(NamedTuple):
    """What one player can see."""

    table: TableView
    seat: int
    hand: tuple[Tile, ...]
    drawn: Tile | None  # The tile that this seat drew on its latest turn, while it still holds it.
    legal: tuple[Move, ...]
    scores: dict[int, tuple[int, ...]]  # The earlier rounds' points by seat, under the double that opened each.

    @property
    def totals(self) -> list[int]:
        return [sum(points[seat] for points in self.scores.values()) for seat in range(len(self.table.hand_sizes))]

    @property
    def is_last_round(self) -> bool:
        return len(self.scores) + 1 == self.table.rules.rounds


def table_view(round_: Round) -> TableView:
    return TableView(
        rules=round_.rules,
        board=round_.board,
        opening=round_.opening,
        events=round_.events,
        turn=round_.turn,
        hand_sizes=tuple(map(len, round_.hands)),
        yard_size=len(round_.yard),
        ending=round_.ending,
        shown_hands=round_.hands if round_.ending else (),
    )


def seat_view(round_: Round, seat: int, scores: Mapping[int, tuple[int, ...]] | None = None) -> SeatView:
    hand = round_.hands[seat]
    # A pass straight after a draw leaves the drawn tile in hand.
    mine = list(islice((move for mover, move in reversed(round_.events) if mover == seat), 2))
    holds_drawn = mine[:1] == ["draw"] or mine == ["pass", "draw"]
    return SeatView(
        table=table_view(round_),
        seat=seat,
        hand=hand,
        drawn=hand[-1] if holds_drawn else None,
        legal=round_.legal if round_.turn == seat else (),
        scores=dict(scores or {}),
    )
