"""An unread letter from the moderators. One at a time, so that a table is never buried under them."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Player


def render_letter(player: Player) -> SafeString:
    """The oldest, except that a sanction goes first: it explains why something has just stopped working."""
    unread = sorted(player.letters.filter(is_read=False), key=lambda letter: not letter.is_sanction)
    return render_to_string("parts/letter.html", {"letter": unread[0]}) if unread else SafeString()
