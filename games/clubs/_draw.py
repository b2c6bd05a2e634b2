"""Who sits with whom, at an evening of several tables."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import ceil
from random import Random

_SWAPS = 20_000


def table_sizes(people: int, most: int) -> list[int]:
    """As even as can be, and never a table of one, even if that takes a seat more than `most`."""
    tables = min(ceil(people / most), people // 2)
    return [people // tables + (number < people % tables) for number in range(tables)]


def draw(people: Sequence[int], most: int, earlier: Iterable[Sequence[int]], random: Random) -> list[list[int]]:
    """Tables with as few repeat opponents as a bounded search finds. `earlier` is every table so far."""
    met = Counter(frozenset(pair) for table in earlier for pair in combinations(table, 2))
    shuffled = iter(random.sample(people, len(people)))
    tables = [[next(shuffled) for _seat in range(size)] for size in table_sizes(len(people), most)]

    def cost(table: Sequence[int]) -> int:
        """Squared, so that a third meeting is worse than two second ones."""
        return sum(met[frozenset(pair)] ** 2 for pair in combinations(table, 2))

    best, now = [list(table) for table in tables], sum(map(cost, tables))
    lowest = now
    for _swap in range(_SWAPS if len(tables) > 1 else 0):
        if not lowest:
            break
        one, other = random.sample(tables, 2)
        here, there, before = random.randrange(len(one)), random.randrange(len(other)), cost(one) + cost(other)
        one[here], other[there] = other[there], one[here]
        rise = cost(one) + cost(other) - before
        if random.random() < 0.02 ** max(rise, 0):  # Now and then a worse one, to get out of a dead end.
            now += rise
        else:
            one[here], other[there] = other[there], one[here]
        if now < lowest:
            best, lowest = [list(table) for table in tables], now
    return best
