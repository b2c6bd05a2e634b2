"""What a table's pages need to know about the person looking at them."""

from typing import NamedTuple

from games.models import Player
from games.models.players import Restriction
from games.services.permissions import why_not


class Viewer(NamedTuple):
    player_id: int | None
    site_url: str  # The address to put in an invite.
    blocked: frozenset[int] = frozenset()
    muted: str = ""  # The explanation, for someone who is.


def load_viewer(player: Player | None, site_url: str) -> Viewer:
    if player is None:
        return Viewer(None, site_url)
    muted = why_not(player, Restriction.MUTE)
    blocked = frozenset(player.blocks.values_list("blocked", flat=True))
    return Viewer(player.pk, site_url, blocked, muted)
