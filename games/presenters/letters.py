"""The oldest unread letter from the moderators. One at a time, so that a table is never buried under them."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Player


def render_letter(player: Player) -> SafeString:
    letter = player.letters.filter(is_read=False).first()
    return render_to_string("parts/letter.html", {"letter": letter}) if letter else SafeString()
