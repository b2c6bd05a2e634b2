"""Bots against bots, with no database: which is the stronger, and roughly how long a game takes."""

import math
import time
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, cycle, islice
from random import Random
from typing import Any, NamedTuple

from games.bots import LEVELS
from games.bots.simple import heaviest_tile, options
from games.engine import Play, Rules, deal, full_set, seat_view, winners
from games.engine.record import write_record, write_round

# Assumed, for people who chat as they play: choosing and laying a tile, a draw or a pass, and counting up a round.
_PLAY_SECONDS, _OTHER_SECONDS, _ROUND_SECONDS = 8, 3, 40
_MOVES = 1200  # Enough for a dozen rounds of a small set, and quick on any.


class Bout(NamedTuple):
    """One game. Its lists are in the order that the bots were named, not by seat."""

    shares: list[float]  # Of the win, which a tie splits.
    thinking: list[list[float]]  # Seconds, for each real choice.
    record: dict[str, Any]


def play_bout(levels: Sequence[str], rules: Rules, seed: str, number: int) -> Bout:
    """Game `number` of a match. The seats move round by one each game."""
    random, players = Random(f"{seed}:{number}"), len(levels)
    entrants = [(seat + number) % players for seat in range(players)]
    thinking: list[list[float]] = [[] for _ in levels]
    scores: dict[int, tuple[int, ...]] = {}
    written = []
    while not rules.is_over(list(scores.values())):
        deck = random.sample(full_set(rules.set), len(full_set(rules.set)))
        round_ = deal(rules, players, deck, list(scores))
        while round_.turn is not None:
            move, entrant = round_.legal[0], entrants[round_.turn]
            if len(round_.legal) > 1:
                view, began = seat_view(round_, round_.turn, scores), time.perf_counter()
                move = LEVELS[levels[entrant]].choose(view, f"{seed}:{number}:{len(scores)}:{len(round_.events)}")
                thinking[entrant] += [time.perf_counter() - began] * (len(options(view)) > 1)
            round_ = round_.play(move)
        scores[round_.board.opener.high] = round_.points
        written.append(write_round(deck, [event.move for event in round_.events]))
    won = [entrants[seat] for seat in winners([sum(points) for points in zip(*scores.values(), strict=True)])]
    shares = [(entrant in won) / len(won) for entrant in range(players)]
    return Bout(shares, thinking, write_record(rules, [levels[entrant] for entrant in entrants], written))


def confidence_interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    z, rate = 1.96, wins / games
    centre = rate + z**2 / (2 * games)
    spread = z * math.sqrt(rate * (1 - rate) / games + z**2 / (4 * games**2))
    return max(0, (centre - spread) / (1 + z**2 / games)), (centre + spread) / (1 + z**2 / games)


@lru_cache(maxsize=256)
def minutes(rules: Rules, players: int) -> int:
    """To the nearest five."""
    random, moves = Random(0), 0
    rounds: list[tuple[float, tuple[int, ...]]] = []
    for number in count():
        deck = random.sample(full_set(rules.set), len(full_set(rules.set)))
        round_ = deal(rules, players, deck, rules.doubles[: number % rules.rounds])
        while round_.turn is not None:
            round_ = round_.play(heaviest_tile(seat_view(round_, round_.turn)))
        seconds = sum(_PLAY_SECONDS if isinstance(move, Play) else _OTHER_SECONDS for _seat, move in round_.events)
        rounds.append((seconds + _ROUND_SECONDS, round_.points))
        if (moves := moves + len(round_.events)) >= _MOVES:
            break
    games = [_seconds(rules, list(islice(cycle(rounds), start, start + rules.rounds))) for start in range(len(rounds))]
    return max(5, 5 * round(sum(games) / len(games) / 300))


def _seconds(rules: Rules, rounds: list[tuple[float, tuple[int, ...]]]) -> float:
    played = next(n for n in count(1) if rules.is_over([points for _seconds, points in rounds[:n]]))
    return sum(seconds for seconds, _points in rounds[:played])
