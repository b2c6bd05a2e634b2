"""The one rule for a name that is no account's: the site's, a club's, a season's, saved rules', or a pad's line."""

import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.common.refusals import Refusal
from games.models import Club, Player
from games.models.names import look_alike, tidy_name
from games.models.players import validate_name
from games.models.tables import MAX_MESSAGE_LENGTH

MAX_TYPED = 254  # Longer than any name, so that the rules for names are what refuse one.
_TURNING = ("LRE", "LRO", "RLE", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")  # They would reverse the text around it.
_TEXT_DIRECTION = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"  # These could reverse the lines around them.


def valid_name(typed: str) -> str:
    """Raises Refusal."""
    name = tidy_name(typed[:MAX_TYPED])
    try:
        validate_name(name)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None
    return name


def valid_title(typed: str, longest: int) -> str:
    """Raises Refusal."""
    title = tidy_name(typed)
    if not any(letter.isalnum() for letter in title):
        raise Refusal(_("A name needs at least one letter or digit."))
    if len(title) > longest:
        reason = _("A name can be at most %(most)d characters long, and that one has %(length)d.")
        raise Refusal(reason % {"most": longest, "length": len(title)})
    if any(unicodedata.category(letter) == "Cc" or unicodedata.bidirectional(letter) in _TURNING for letter in title):
        raise Refusal(_("That name has a hidden character in it. Please type it afresh."))
    return title


class TitleField(forms.CharField):
    def __init__(self, label: Any, longest: int, **options: Any) -> None:
        super().__init__(label=label, max_length=MAX_TYPED, widget=forms.TextInput({"autocomplete": "off"}), **options)
        self._longest = longest

    def clean(self, value: Any) -> str:
        typed = super().clean(value)
        try:
            return valid_title(typed, self._longest) if typed else ""
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


def valid_message(text: str) -> str:
    """One line of printable text, within the limit. Raises Refusal."""
    kept = (
        " " if unicodedata.category(letter) in ("Cc", "Cs") or letter in _TEXT_DIRECTION else letter for letter in text
    )
    text = " ".join(unicodedata.normalize("NFC", "".join(kept)).split())
    if not text:
        raise Refusal(_("Type something first."))
    if len(text) > MAX_MESSAGE_LENGTH:
        reason = _("A message can be at most %(most)d characters long, and yours is %(length)d.")
        raise Refusal(reason % {"most": MAX_MESSAGE_LENGTH, "length": len(text)})
    return text


def require_distinct_in_club(club: Club, guest: Player, name: str) -> None:
    """Accounts' names are the site's to keep apart, and a guest's always shows that it is one."""
    for other in club.members.current().exclude(player=guest).select_related("player"):
        if look_alike(name, other.name):
            reason = _("Someone in %(club)s is already called %(name)s. Try adding an initial.")
            if other.player and other.player.is_guest:
                reason += " " + _(
                    "If that is you on a new device, do the same, and ask a keeper to link the two names."
                )
            raise Refusal(reason % {"club": club, "name": other.name})
