"""What a table's pages need to know about the person looking at them."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Player
from games.models.players import Restriction
from games.services.permissions import why_not


class Viewer(NamedTuple):
    player_id: int | None
    site_url: str  # The address to put in an invite.
    blocked: frozenset[int] = frozenset()
    muted: str = ""  # The explanation, for someone who is.
    look: str = ""
    hand_order: str = ""
    settings: SafeString = SafeString()  # The menu's buttons for changing them.


def load_viewer(player: Player | None, site_url: str) -> Viewer:
    if player is None:
        return Viewer(None, site_url)
    values = player.preferences
    labels = {field.name: field.verbose_name for field in Player._meta.fields}
    settings = {
        "switches": [(name, labels[name], values[name]) for name in Player.SWITCHES],
        "choices": [(name, labels[name], values[name], options) for name, options in Player.CHOICES.items()],
    }
    return Viewer(
        player.pk,
        site_url,
        blocked=frozenset(player.blocks.values_list("blocked", flat=True)),
        muted=why_not(player, Restriction.MUTE),
        look=player.look,
        hand_order=player.hand_order,
        settings=render_to_string("table/settings.html", settings),
    )
