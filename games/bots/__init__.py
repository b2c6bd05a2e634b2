"""Computer players. A bot is a function of its seat's view and a seed, and is given nothing else."""

from collections.abc import Callable
from typing import NamedTuple

from games.bots.sampler import sampled_move
from games.bots.simple import heaviest_tile, rule_of_thumb
from games.engine import Move, SeatView


class Level(NamedTuple):
    choose: Callable[[SeatView, str], Move]
    names: tuple[str, ...]  # One for each seat that a bot can take.
    is_slow: bool = False  # On the site, a slow bot thinks in a worker process.


LEVELS = {
    "easy": Level(heaviest_tile, ("Nugget", "Peep", "Fluffy", "Chirpy", "Dumpling", "Eggbert", "Pipsqueak")),
    "medium": Level(rule_of_thumb, ("Henrietta", "Clucky", "Pecky", "Omelette", "Feathers", "Speckles", "Broody")),
    "hard": Level(
        sampled_move, ("Big Red", "Drumstick", "Doodle", "Spurs", "Strutter", "Chanticleer", "Cockade"), is_slow=True
    ),
}
BOT_NAMES = tuple(name for level in LEVELS.values() for name in level.names)  # No person may sign up under these.

__all__ = ["BOT_NAMES", "LEVELS", "Level", "heaviest_tile"]
