"""What a table's pages need to know about the person looking at them."""

from typing import NamedTuple

from games.models import Player


class Viewer(NamedTuple):
    player_id: int | None
    site_url: str  # The address to put in an invite.
    blocked: frozenset[int] = frozenset()


def load_viewer(player: Player | None, site_url: str) -> Viewer:
    if player is None:
        return Viewer(None, site_url)
    return Viewer(player.pk, site_url, frozenset(player.blocks.values_list("blocked", flat=True)))
