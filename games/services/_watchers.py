"""Those who read a private table's chat without a seat. The table lists them, and its host can put them out."""

from collections.abc import Set

from django.db import transaction
from django.utils.translation import gettext as _

from games.models import Player
from games.queries.chat import Audience, audience
from games.queries.table import Table
from games.services import chat, lobby
from games.services.changes import changing
from games.services.refusals import Refusal


def unlisted(table: Table, listeners: Audience, readers: Set[int | None]) -> set[int | None]:
    """Those of these who could read a private chat with nobody knowing."""
    known = {*(seat.player_id for seat in table.seats), *(watcher.pk for watcher in listeners.watchers)}
    return set() if listeners.is_public else set(filter(listeners.includes, readers - known))


def let_in(table: Table, player: Player | None) -> Audience:
    """Call before showing anyone what was said, so that nobody reads a private chat unseen."""
    listeners = audience(table.game)
    if player is None or player.is_guest or not unlisted(table, listeners, {player.pk}):  # The host lets a guest in.
        return listeners
    with transaction.atomic():
        chat.changed(table.game.pk)
        table.game.watchers.add(player)
        return audience(table.game)


def put_out(seen: Table, host: Player, watcher_id: int) -> Table:
    with changing(seen, is_activity=False) as table:
        if table.acting_host_id != host.pk:
            raise Refusal(_("Only the host can do that."))
        watching = table.game.watchers.exclude(pk__in=table.game.barred.all())
        if table.seat_of(watcher_id) or not watching.filter(pk=watcher_id).exists():
            raise Refusal(_("That person is not watching this table."))
        lobby.bar(table, watcher_id)
    return table
