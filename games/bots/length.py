"""Roughly how long a game takes, from rounds played by the easy bot."""

from functools import lru_cache
from itertools import count, cycle, islice
from random import Random

from games.bots.simple import heaviest_tile
from games.engine import Play, Rules, deal, full_set, seat_view

# Assumed, for people who chat as they play: choosing and laying a tile, a draw or a pass, and counting up a round.
_PLAY_SECONDS, _OTHER_SECONDS, _ROUND_SECONDS = 8, 3, 40
_MOVES = 1200  # Enough for a dozen rounds of a small set, and quick on any.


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
