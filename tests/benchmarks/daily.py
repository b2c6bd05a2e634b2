"""The search for a day's deal, over a year of days."""

import json
import time
from statistics import median

import django

from tests.benchmarks.site import in_own_process, percentile

DAYS = 365


def measure():
    django.setup()
    from games.bots.script import outcomes
    from games.daily import search

    seconds, trees = [], []
    for day in range(DAYS):
        began = time.perf_counter()
        trees += [each.tree for each in search.find_rounds(str(day).encode())]
        seconds.append(time.perf_counter() - began)
    return {
        "p50_ms": percentile(seconds, 50),
        "max_ms": round(1000 * max(seconds)),
        "median_ways_a_round": median(len(list(outcomes(tree))) for tree in trees),
        "rounds_settled_for": sum(not search.is_worth_playing(tree) for tree in trees),
    }


if __name__ == "__main__":
    print(json.dumps(in_own_process(measure)))
