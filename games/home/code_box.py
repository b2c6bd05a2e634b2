"""Where the front page's box leads: it takes any code or link that someone was sent."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import Resolver404, resolve, reverse

from games.accounts import device_codes
from games.clubs.queries import membership
from games.clubs.services import members
from games.common import rate_limits
from games.common.http import signed_in
from games.evenings.queries import find_evening
from games.models import Club
from games.models.codes import tidy_code
from games.pads.queries import find_pad
from games.tables.snapshot import find_game, require_own_table

MAX_TYPED = 1000
# Under any address, since the site may have had another. A link may come in a sentence, and without its last slash.
_LINK = re.compile(r"/(?:games|daily|clubs|pads|evenings|people|device|accounts|host)/[\w/:#-]*\w", re.IGNORECASE)


def destination(request: HttpRequest, typed: str) -> str | None:
    """Raises TooMany."""
    typed = typed.replace("\0", "")
    if link := _LINK.search(typed):
        return _page(link[0])
    game_id = find_game(typed, request.user.pk)
    found = reverse("table", args=[tidy_code(typed)]) if game_id else _by_code(request, typed)
    if not rate_limits.count_guess(request, is_right=found is not None):
        require_own_table(game_id, request.user.pk)
    return found


def _page(link: str) -> str | None:
    """The page itself counts a wrong guess."""
    parts = urlsplit(link)
    for path in (f"{parts.path.rstrip('/')}/", f"{parts.path.rstrip('/').lower()}/"):
        with suppress(Resolver404):
            resolve(path)
            return parts._replace(path=path).geturl()
    return None


def _by_code(request: HttpRequest, typed: str) -> str | None:
    if code := device_codes.find(typed):
        return reverse("use_device_code", args=[code.code])
    if pad := find_pad(typed):
        return pad.get_absolute_url()
    if evening := find_evening(typed):
        return reverse("evening_screen", args=[evening.code])
    if members.inviting(typed):
        return reverse("club_invitation", args=[members.tidy_token(typed)])
    player, club = signed_in(request), Club.objects.filter(code=tidy_code(typed)).first()
    # Its page asks a visitor to sign in. To anyone else who is not in it, a club does not exist.
    return club.get_absolute_url() if club and (player is None or membership(club.code, player)) else None
