"""Who may read a table's chat. Those who read a private one without a seat are listed there."""

from collections.abc import Set
from typing import NamedTuple

from django.db import transaction

from games.models import Game, Player
from games.players.permissions import Can, may
from games.tables.changes import bump_chat_version
from games.tables.permissions import barred_from
from games.tables.snapshot import Table


class Audience(NamedTuple):
    """Who may read a table's chat: anyone if it is public, or else those signed in and not removed by its host."""

    is_public: bool
    barred: frozenset[int] = frozenset()
    watchers: tuple[Player, ...] = ()  # All who were ever let in without a seat. Some have since taken one.

    def includes(self, player_id: int | None) -> bool:
        return self.is_public or (player_id is not None and player_id not in self.barred)

    def has_yet_to_admit(self, table: Table, player_id: int | None) -> bool:
        """Someone who may not listen in, and has no seat, waits for the host to let them read."""
        if self.is_public or not self.includes(player_id):
            return False
        return not table.seat_of(player_id) and all(watcher.pk != player_id for watcher in self.watchers)

    def admits(self, table: Table, player: Player) -> bool:
        return self.includes(player.pk) and (may(player, Can.LISTEN_IN) or not self.has_yet_to_admit(table, player.pk))

    def watching(self, table: Table) -> tuple[tuple[int, str], ...]:
        """The id and name of each watcher who has no seat, in the active language."""
        return tuple((watcher.pk, str(watcher)) for watcher in self.watchers if not table.seat_of(watcher.pk))


def audience(game: Game) -> Audience:
    if game.is_public:
        return Audience(is_public=True)
    barred = barred_from(game)
    return Audience(False, barred, tuple(game.watchers.exclude(pk__in=barred).order_by("name_key")))


def unlisted(table: Table, listeners: Audience, readers: Set[int | None]) -> set[int | None]:
    """Those of these who could read a private chat with nobody knowing."""
    known = {*(seat.player_id for seat in table.seats), *(watcher.pk for watcher in listeners.watchers)}
    return set() if listeners.is_public else set(filter(listeners.includes, readers - known))


def let_in(table: Table, player: Player | None) -> Audience:
    """Call before showing anyone what was said, so that nobody reads a private chat unseen."""
    listeners = audience(table.game)
    if not (player and may(player, Can.LISTEN_IN) and unlisted(table, listeners, {player.pk})):
        return listeners
    with transaction.atomic():
        bump_chat_version(table.game.pk)
        table.game.watchers.add(player)
        return audience(table.game)
