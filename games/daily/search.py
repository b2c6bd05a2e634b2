"""Finding rounds in which choices matter, by trying every way to play them."""

import hmac
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from games import engine
from games.bots import LEVELS
from games.bots.script import Tree, choice_of, choices, outcomes
from games.common.sharing import giving_way
from games.engine import Play, Rules, Tile
from games.models.daily import PERSON

RULES = Rules(rounds=3)
LEVEL, BOTS = "medium", 3
MOST_MOVES = 3000  # In the search of one deck. One that needs more is passed over.
MOST_DECKS = 400  # For one round.
LEAST_CHOICES, LEAST_SPREAD = 3, 10


class TooManyWays(Exception):
    pass


class Found(NamedTuple):
    deck: list[Tile]
    double: int
    tree: Tree


def every_way(dealt: engine.Round, most_moves: int = MOST_MOVES) -> Tree:
    """Raises TooManyWays."""
    made = giving_way(count(1))

    def play(position: engine.Round, move: engine.Move) -> engine.Round:
        if next(made) > most_moves:
            raise TooManyWays
        return position.play(move)

    def grow(position: engine.Round) -> Tree:
        while position.turn is not None and len(plays := choices(position.legal)) < 2:
            position = play(position, position.legal[0])
        if position.turn is None:
            return position.points[PERSON]
        if position.turn != PERSON:
            answer = LEVELS[LEVEL].choose(engine.seat_view(position, position.turn), "")
            assert isinstance(answer, Play)
            plays = {choice_of(answer): answer}
        return {choice: grow(play(position, move)) for choice, move in plays.items()}

    return grow(dealt)


def fewest_choices(tree: Tree) -> int:
    """That the person has, however they play."""
    return 0 if isinstance(tree, int) else (len(tree) > 1) + min(map(fewest_choices, tree.values()))


def is_worth_playing(tree: Tree) -> bool:
    points = sorted(outcomes(tree))
    is_best_rare = points[len(points) // 2] > points[0]
    return is_best_rare and points[-1] - points[0] >= LEAST_SPREAD and fewest_choices(tree) >= LEAST_CHOICES


def find_rounds(key: bytes) -> list[Found]:
    """The same key gives the same rounds. They are searched apart, since no move changes which double opens next."""
    rounds: list[Found] = []
    for _round in range(RULES.rounds):
        for found in _searched(key, [each.double for each in rounds]):  # If none is worth playing, the last will do.
            if is_worth_playing(found.tree):
                break
        rounds.append(found)
    return rounds


def _searched(key: bytes, used: Sequence[int]) -> Iterator[Found]:
    for number in range(MOST_DECKS):
        deck = _shuffled(key, f"{len(used)}:{number}")
        dealt = engine.deal(RULES, 1 + BOTS, deck, used)
        with suppress(TooManyWays):
            yield Found(deck, dealt.board.opener.high, every_way(dealt))


def _shuffled(key: bytes, name: str) -> list[Tile]:
    """By a keyed hash, so that no deck says anything of another."""
    return sorted(engine.full_set(RULES.set), key=lambda tile: hmac.digest(key, f"{name}:{tile}".encode(), "sha256"))
