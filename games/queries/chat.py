from typing import NamedTuple

from games._features import FEATURES
from games.models import Game, Message, Player
from games.queries.table import Table

SHOWN_MESSAGES = 100


def latest_messages(game_id: int, *, with_hidden: bool = False) -> list[Message]:
    """Oldest first."""
    said = Message.objects.filter(game=game_id).select_related("author").order_by("-pk")
    return list((said if with_hidden else said.filter(is_hidden=False))[:SHOWN_MESSAGES])[::-1]


class Audience(NamedTuple):
    """Who may read a table's chat: anyone if it is public, or else those signed in and not removed by its host."""

    is_public: bool
    barred: frozenset[int] = frozenset()
    watchers: tuple[Player, ...] = ()  # All who were ever let in without a seat. Some have since taken one.

    def includes(self, player_id: int | None) -> bool:
        return self.is_public or (player_id is not None and player_id not in self.barred)

    def must_ask(self, table: Table, player_id: int | None, *, is_guest: bool) -> bool:
        """Anyone with the link can be a guest, so one with no seat waits for the host to let them read."""
        if self.is_public or not is_guest or not self.includes(player_id):
            return False
        return not table.seat_of(player_id) and all(watcher.pk != player_id for watcher in self.watchers)

    def admits(self, table: Table, player_id: int | None, *, is_guest: bool) -> bool:
        return self.includes(player_id) and not self.must_ask(table, player_id, is_guest=is_guest)

    def watching(self, table: Table) -> tuple[tuple[int, str], ...]:
        """The id and name of each watcher who has no seat, in the active language."""
        return tuple((watcher.pk, str(watcher)) for watcher in self.watchers if not table.seat_of(watcher.pk))


def barred_from(game: Game) -> frozenset[int]:
    """The players whom its host or its club has removed."""
    by_host = frozenset(game.barred.values_list("pk", flat=True))
    return by_host.union(*(feature.barred_from(game) for feature in FEATURES))


def audience(game: Game) -> Audience:
    if game.is_public:
        return Audience(is_public=True)
    barred = barred_from(game)
    return Audience(False, barred, tuple(game.watchers.exclude(pk__in=barred).order_by("name_key")))
