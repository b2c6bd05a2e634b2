"""Skill ratings from finishing places, by openskill's Plackett-Luce model."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 5  # A rating is provisional until it rests on this many games.
GAMES_A_DAY = 3  # Among the same people. Later ones do not count, so that friends cannot farm a rating.

_model = PlackettLuce()


class Skill(NamedTuple):
    mu: float = _model.mu
    sigma: float = _model.sigma
    games: int = 0

    @property
    def rating(self) -> int:
        """The figure that players see. It leaves out sigma, or a newcomer's rating could rise on a loss."""
        return round(1500 + 40 * (self.mu - _model.mu))


def rate(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = _model.rate([[_model.rating(skill.mu, skill.sigma)] for skill in skills], ranks=list(map(float, places)))
    return [Skill(after.mu, after.sigma, before.games + 1) for before, (after,) in zip(skills, teams, strict=True)]
