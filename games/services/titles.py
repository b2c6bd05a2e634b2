"""The one rule for a name that is no account's: the site's, a club's, a season's, saved rules', or a pad's line."""

import unicodedata

from django.utils.translation import gettext as _

from games.models.players import tidy_name
from games.services.refusals import Refusal

_TURNING = ("LRE", "LRO", "RLE", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")  # They would reverse the text around it.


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
