"""Skill ratings from finishing places, by openskill's Plackett-Luce model."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, permutations, product
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 5  # A rating is provisional until it rests on this many games.
GAMES_A_DAY = 3  # Among the same people. Later ones do not count, so that friends cannot farm a rating.
_TRIED_IN_EVERY_ORDER = 4  # A bigger tie has too many orders, so its players only take each place in turn.

_model = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _model.mu
    sigma: float = _model.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        """The figure that players see. It leaves out sigma, or a newcomer's rating could rise on a loss."""
        return round(1500 + 40 * (self.mu - _model.mu))


def rate(skills: Sequence[Skill], places: Sequence[int], left: Collection[int] = ()) -> list[Skill]:
    """Tied players share what their places would have earned. Each seat in `left` pays for last place in full.

    openskill is only ever given untied orders, since its own way with ties can pay third place more than first.
    """
    keys = [(places[seat], seat in left, skill.mu, skill.sigma) for seat, skill in enumerate(skills)]
    seats = sorted(range(len(skills)), key=keys.__getitem__)  # So that where people sat makes no difference.
    earned = defaultdict(list)
    for parts in product(*(_orders([seat for seat in seats if places[seat] == place]) for place in sorted({*places}))):
        order = list(chain(*parts))
        teams = [[_model.rating(skill.mu, skill.sigma)] for skill in skills]
        for seat, (after,) in enumerate(_model.rate(teams, ranks=[order.index(seat) + 1.0 for seat in sorted(seats)])):
            if seat not in left or seat == order[-1]:
                earned[keys[seat]].append(after)
    return [
        Skill(fmean(each.mu for each in earned[key]), fmean(each.sigma for each in earned[key]), skill.games + 1)
        for skill, key in zip(skills, keys, strict=True)
    ]


def _orders(tied: list[int]) -> Iterator[Sequence[int]]:
    if len(tied) <= _TRIED_IN_EVERY_ORDER:
        return permutations(tied)
    return (way[start:] + way[:start] for way in (tied, tied[::-1]) for start in range(len(tied)))
