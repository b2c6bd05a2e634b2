"""One round: the deal, the turns and the ending."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum
from itertools import chain
from typing import NamedTuple

from games.engine.board import Board
from games.engine.moves import DRAW, PASS, Fault, IllegalMove, Move, Play
from games.engine.rules import Rules
from games.engine.scoring import hand_points
from games.engine.tiles import Tile, full_set


class Ending(Enum):
    WENT_OUT = "went_out"
    BLOCKED = "blocked"


class Opening(NamedTuple):
    """How the opening double was found."""

    seat: int  # Whoever laid it, or if it was set aside, whoever plays first.
    wanted: int  # The next double not yet used, which the opener may fall short of.
    draws: int  # Tiles drawn in looking for it; none if it was dealt.


class Event(NamedTuple):
    seat: int
    move: Move


class Round(NamedTuple):
    """A whole position, secrets included. Pages and bots get a view of it instead."""

    rules: Rules
    hands: tuple[tuple[Tile, ...], ...]
    yard: tuple[Tile, ...]
    board: Board
    opening: Opening
    events: tuple[Event, ...]
    turn: int | None  # None once the round is over.

    @property
    def ending(self) -> Ending | None:
        if self.turn is not None:
            return None
        return Ending.BLOCKED if all(self.hands) else Ending.WENT_OUT

    @property
    def has_drawn(self) -> bool:
        """Whether the player to move has just drawn. The drawn tile is the last of their hand."""
        return self.turn is not None and bool(self.events) and self.events[-1].move == DRAW

    @property
    def legal(self) -> tuple[Move, ...]:
        if self.turn is None:
            return ()
        plays, rules = self.board.plays_for(self.hands[self.turn]), self.rules
        if rules.draws_again or not self.has_drawn:
            return plays or (DRAW if self.yard else PASS,)
        if rules.may_keep_drawn:
            return (*plays, PASS) if rules.may_play_drawn else (PASS,)
        return plays or (PASS,)

    @property
    def points(self) -> tuple[int, ...]:
        """What each seat scores if the round ends here."""
        return tuple(hand_points(hand, self.rules) for hand in self.hands)

    def play(self, move: Move) -> "Round":
        """The position after the player to move makes `move`. Raises IllegalMove."""
        seat = self.turn
        if seat is None:
            raise IllegalMove(Fault.ROUND_OVER)
        if move not in self.legal:
            raise IllegalMove(self._fault(move, self.hands[seat]))
        hand, yard, board, turn = self.hands[seat], self.yard, self.board, (seat + 1) % len(self.hands)
        if isinstance(move, Play):
            hand, board = tuple(tile for tile in hand if tile != move.tile), board.lay(move)
        elif move == DRAW:
            hand, yard, turn = (*hand, yard[0]), yard[1:], seat
        hands = (*self.hands[:seat], hand, *self.hands[seat + 1 :])
        after = Round(self.rules, hands, yard, board, self.opening, (*self.events, Event(seat, move)), turn)
        return after if hand and not after._is_blocked() else after._replace(turn=None)

    def _is_blocked(self) -> bool:
        if self.yard and self.rules.blocked == "draw_out":
            return False
        wanted = self.board.wanted
        return all(wanted.isdisjoint(tile) for tile in chain(self.yard, *self.hands))

    def _fault(self, move: Move, hand: tuple[Tile, ...]) -> Fault:
        if isinstance(move, Play):
            if move.tile not in hand:
                return Fault.NOT_IN_HAND
            if self.has_drawn and not self.rules.may_play_drawn:
                return Fault.MUST_WAIT
            if any(end.tile == move.target for end in self.board.targets):
                return Fault.NO_MATCH
            return Fault.FOOT_OWED if self.board.owed else Fault.NOT_OPEN
        if PASS not in self.legal and self.board.plays_for(hand):
            return Fault.MUST_PLAY
        if move == PASS:
            return Fault.MUST_DRAW
        return Fault.ALREADY_DREW if self.has_drawn and not self.rules.draws_again else Fault.YARD_EMPTY


def deal(rules: Rules, players: int, deck: Sequence[Tile], used: Sequence[int] = ()) -> Round:
    """Deal `deck` and lay the opening double. `used` holds the doubles that opened the earlier rounds.

    Raises ValueError if the deck is not one whole set, or the game has no such round.
    """
    rules.check_players(players)
    _check_deck(deck, rules.set)
    if len(used) >= rules.rounds:
        raise ValueError(f"the game ends after round {rules.rounds}")
    unused = [Tile(number, number) for number in rules.doubles if number not in used]
    is_set_aside = rules.opener == "set_aside"
    tiles = [tile for tile in deck if not (is_set_aside and tile == unused[0])]
    hands = [tiles[seat * rules.hand : (seat + 1) * rules.hand] for seat in range(players)]
    yard, first = tiles[players * rules.hand :], len(used) % players
    if is_set_aside:
        seat, double, draws = first, unused[0], 0
    else:
        seat, double, draws = _find_opener(unused[:1] if rules.opener == "in_order" else unused, hands, yard, first)
    return Round(
        rules=rules,
        hands=tuple(map(tuple, hands)),
        yard=tuple(yard),
        board=Board.opened_with(double, rules.opening_sides),
        opening=Opening(seat, unused[0].high, draws),
        events=(),
        turn=seat if is_set_aside else (seat + 1) % players,
    )


def _find_opener(openers: list[Tile], hands: list[list[Tile]], yard: list[Tile], first: int) -> tuple[int, Tile, int]:
    """Takes it from its holder, drawing from seat `first` if need be. Returns the seat, the tile and the draws."""
    draws = 0
    while not (held := [(seat, tile) for tile in openers for seat, hand in enumerate(hands) if tile in hand]):
        hands[(first + draws) % len(hands)].append(yard.pop(0))
        draws += 1
    seat, double = held[0]
    hands[seat].remove(double)
    return seat, double, draws


def _check_deck(deck: Sequence[Tile], highest: int) -> None:
    given, whole = Counter(deck), Counter(full_set(highest))
    for tile in given - whole:
        problem = "appears more than once in the deck" if tile in whole else f"is not in a double-{highest} set"
        raise ValueError(f"{tile} {problem}")
    for tile in whole - given:
        raise ValueError(f"{tile} is missing from the deck")
