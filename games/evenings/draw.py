"""Who sits with whom."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import permutations
from math import ceil
from random import Random

_SWAPS = 5_000  # The club is locked meanwhile.


def table_sizes(people: int, most: int) -> list[int]:
    """As even as can be, and never a table of one, even if that takes a seat more than `most`."""
    tables = min(ceil(people / most), people // 2)
    return [people // tables + (number < people % tables) for number in range(tables)]


def draw(people: Sequence[int], most: int, earlier: Iterable[Sequence[int]], random: Random) -> list[list[int]]:
    """Tables with as few repeat opponents as a bounded search finds. `earlier` is every table so far."""
    met: dict[int, Counter[int]] = defaultdict(Counter)
    for table in earlier:
        for one_person, another in permutations(table, 2):
            met[one_person][another] += 1
    shuffled = iter(random.sample(people, len(people)))
    tables = [[next(shuffled) for _seat in range(size)] for size in table_sizes(len(people), most)]

    def cost(person: int, table: Sequence[int]) -> int:
        """Squared, so that a third meeting is worse than two second ones."""
        return sum(met[person].get(other, 0) ** 2 for other in table)

    best = [list(table) for table in tables]
    now = lowest = sum(cost(person, table) for table in tables for person in table) // 2
    for _swap in range(_SWAPS if len(tables) > 1 else 0):
        if not lowest:
            break
        one, other = random.sample(tables, 2)
        here, there = random.randrange(len(one)), random.randrange(len(other))
        before = cost(one[here], one) + cost(other[there], other)
        one[here], other[there] = other[there], one[here]
        rise = cost(one[here], one) + cost(other[there], other) - before
        if rise <= 0 or random.random() < 0.02**rise:  # Now and then a worse one, to get out of a dead end.
            now += rise
        else:
            one[here], other[there] = other[there], one[here]
        if now < lowest:
            best, lowest = [list(table) for table in tables], now
    return best
