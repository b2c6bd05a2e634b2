"""How the core tells the features above it, which it may not import. `apps.py` fills in the list."""

from collections.abc import Set
from datetime import datetime
from random import Random
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import ResolverMatch

from games.models import Game, Outcome, Player


class Panels(NamedTuple):
    """A feature's part of some live home pages."""

    html: dict[tuple[str, int], str]  # By language and player.
    groups: set[str]  # Those whose notices may mean that it has changed.


class RealGame(NamedTuple):
    """One person's line of a game that was not played on the site."""

    path: str
    code: str
    ended_at: datetime
    opponents: list[str]
    outcome: Outcome
    place: int | None
    total: int
    points: list[int | None]  # By opening double.
    joined_round: int | None
    ended_early: bool
    is_void: bool

    @property
    def size(self) -> int:
        return len(self.opponents) + 1


class Feature:
    """Each method runs inside the transaction of the change that it tells of."""

    def game_ended(self, game: Game) -> None:
        """Finished or closed. The game's own row is not yet saved."""

    def results_changed(self, games: list[Game] | None) -> None:
        """Voided, restored or given to another player. None asks for every figure to be rebuilt."""

    def instead_of_rematch(self, game: Game, player: Player) -> str:
        """A page that someone who asks for one should go to instead. Outside any transaction. May raise Refusal."""
        return ""

    def rematch_offered(self, old: Game, new: Game, host: Player) -> None:
        """Before anyone else has joined it."""

    def barred_from(self, game: Game) -> set[int]:
        """The ids of players who may neither take a seat there nor join its chat, whatever its host says."""
        return set()

    def is_invitation(self, request: HttpRequest, route: ResolverMatch) -> bool:
        """Whether holding this address lets someone sign up on a site that is by invitation."""
        return False

    def guest_renamed(self, guest: Player, name: str) -> None:
        """May raise Refusal."""

    def games_to_bring(self, guest: Player) -> int:
        """How many, apart from the site's own, would follow a guest into an account."""
        return 0

    def guest_merged(self, guest: Player, account: Player) -> None:
        """Before the guest is gone."""

    def player_gone(self, player: Player) -> None:
        """They are being deleted, or are a guest whom nobody can be again."""

    def player_erased(self, player: Player) -> None:
        """Before `player_gone`. All that says who they were must go."""

    def guests_to_keep(self) -> Q:
        """Those who are not idle, though they have never played."""
        return Q()

    def own_cases(self, moderator: Player) -> QuerySet[Any] | None:
        """Rows that they have a part in, and so must not see the reports about."""
        return None

    def personal_data(self, player: Player) -> dict[str, Any]:
        return {}

    def real_games(self, player: Player, opponent: Player | str | None = None) -> QuerySet[Any] | None:
        """Rows with an `ended_at`, an `outcome` and an `is_void`, for their history."""
        return None

    def describe_real_games(self, rows: QuerySet[Any]) -> list[RealGame]:
        """Some of `real_games`, in the same order."""
        return []

    def home_panels(self, viewers: Set[tuple[str, int]]) -> Panels:
        """It runs for all open home pages at once, so its queries must not grow with them."""
        return Panels({}, set())

    def add_samples(self, players: list[Player], random: Random) -> None:
        """For `chickenfoot demo`, once its games have been played."""


FEATURES: list[Feature] = []
