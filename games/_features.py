"""How the core tells the features above it, which it may not import. `apps.py` fills in the list."""

from collections.abc import Set
from random import Random
from typing import Any, NamedTuple

from django.db.models import Q

from games.models import Game, Player


class Panels(NamedTuple):
    """A feature's part of some live home pages."""

    html: dict[tuple[str, int], str]  # By language and player.
    groups: set[str]  # Those whose notices may mean that it has changed.


class Feature:
    """Each method runs inside the transaction of the change that it tells of."""

    def game_ended(self, game: Game) -> None:
        """Finished or closed. The game's own row is not yet saved."""

    def results_changed(self, games: list[Game] | None) -> None:
        """Voided, restored or given to another player. None asks for every figure to be rebuilt."""

    def rematch_offered(self, old: Game, new: Game, host: Player) -> None:
        """May raise Refusal."""

    def guest_renamed(self, guest: Player, name: str) -> None:
        """May raise Refusal."""

    def guest_merged(self, guest: Player, account: Player) -> None:
        """Before the guest is gone."""

    def player_gone(self, player: Player) -> None:
        """They are being deleted, or are a guest whom nobody can be again."""

    def guests_to_keep(self) -> Q:
        """Those who are not idle, though they have never played."""
        return Q()

    def reports_kept_from(self, moderator: Player) -> Q:
        return Q()

    def personal_data(self, player: Player) -> dict[str, Any]:
        return {}

    def home_panels(self, viewers: Set[tuple[str, int]]) -> Panels:
        """It runs for all open home pages at once, so its queries must not grow with them."""
        return Panels({}, set())

    def add_samples(self, players: list[Player], random: Random) -> None:
        """For `chickenfoot demo`, once its games have been played."""


FEATURES: list[Feature] = []
