"""May this person put these words before others?

`approved_…` is the whole answer. `valid_…` is the half that is about the words, for those that nobody else reads, or
that come from a moderator or from someone who is only now becoming a guest. Each raises Refusal.
"""

import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.common.refusals import Refusal
from games.models import Act, Club, Player
from games.models.clubs import MAX_TITLE_LENGTH
from games.models.names import look_alike, name_key, tidy_name
from games.models.players import validate_name
from games.models.tables import MAX_MESSAGE_LENGTH
from games.players.permissions import Can, may, require

MAX_TYPED = 254  # Longer than any name, so that the rules for names are what refuse one.
_TEXT_DIRECTION = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"  # These could reverse the lines around them.


def approved_name(author: Player, typed: str) -> str:
    require(author, Can.WRITE, Can.SPEAK)
    return valid_name(typed)


def approved_account_name(guest: Player, typed: str) -> str:
    """A guest who may not change their name takes it with them. They can add an initial, since it may be taken."""
    name, present = valid_name(typed), name_key(guest.guest_name)
    if present and (has_imposed_name(guest) or not may(guest, Can.SPEAK)):
        is_kept = name_key(name).startswith(present) and len(name_key(name)) <= len(present) + len(" A.")
        if not is_kept:
            reason = _("Because of a moderator’s ruling, the name must stay %(name)s. An initial can be added.")
            raise Refusal(reason, name=guest.guest_name)
    return name


def has_imposed_name(player: Player) -> bool:
    return bool(player.log.all().standing(Act.RENAME, Act.UNDO_RENAME)) or (
        player.former_names.filter(given_up_at=None).exists()
    )


def approved_title(author: Player, typed: str, longest: int = MAX_TITLE_LENGTH) -> str:
    """Of a club, a season, saved rules or a line of a score pad."""
    require(author, Can.WRITE, Can.SPEAK)
    return valid_title(typed, longest)


def approved_link(author: Player, url: str) -> str:
    require(author, Can.WRITE, Can.SPEAK)
    return url


def approved_message(author: Player, typed: str) -> str:
    if not may(author, Can.WRITE):
        raise Refusal(_("Tap one of the phrases to chat."))
    require(author, Can.SPEAK)
    return valid_message(typed)


def valid_name(typed: str) -> str:
    name = tidy_name(typed[:MAX_TYPED])
    try:
        validate_name(name)
    except ValidationError as error:
        raise Refusal(error.messages[0]) from None
    return name


def valid_title(typed: str, longest: int) -> str:
    title = tidy_name(typed)
    if not any(letter.isalnum() for letter in title):
        raise Refusal(_("A name needs at least one letter or digit."))
    if len(title) > longest:
        reason = _("A name can be at most %(most)d characters long, and that one has %(length)d.")
        raise Refusal(reason, most=longest, length=len(title))
    if any(map(_is_hidden, title)):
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


def _is_hidden(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs") or letter in _TEXT_DIRECTION


def one_line(text: str) -> str:
    kept = (" " if _is_hidden(letter) else letter for letter in text)
    return " ".join(unicodedata.normalize("NFC", "".join(kept)).split())


def valid_message(text: str) -> str:
    """One line of printable text, within the limit."""
    if not (text := one_line(text)):
        raise Refusal(_("Type something first."))
    if len(text) > MAX_MESSAGE_LENGTH:
        reason = _("A message can be at most %(most)d characters long, and yours is %(length)d.")
        raise Refusal(reason, most=MAX_MESSAGE_LENGTH, length=len(text))
    return text


def require_distinct_in_club(club: Club, guest: Player, name: str) -> None:
    """Accounts' names are the site's to keep apart, and a guest's always shows that it is one."""
    for other in club.members.current().exclude(player=guest).select_related("player"):
        if look_alike(name, other.name):
            reason = _("Someone in %(club)s is already called %(name)s. Try adding an initial.")
            if other.player and other.player.is_guest:
                reason += " " + _("If that is you on a new device, tap “I am %(name)s” on the club’s invitation.")
            raise Refusal(reason, club=club, name=other.name)
