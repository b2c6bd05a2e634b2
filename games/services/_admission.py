"""Who may become a player, whether with an account or as a guest."""

from urllib.parse import urlsplit

from django.http import HttpRequest
from django.urls import Resolver404, resolve
from django.utils.translation import gettext as _

from games._features import FEATURES
from games.models import Game, Site
from games.services import guards
from games.services.refusals import Refusal


def require_open_site() -> None:
    """For a way in that needs no invitation."""
    if Site.current().is_by_invitation:
        raise Refusal(_("This site is by invitation. Ask someone who plays here to send you one."))


def link_invites(game: Game) -> bool:
    """Anyone can find a public table, and a finished game's link is passed around for its replay."""
    return not (game.is_public or game.ended_at)


def may_sign_up(request: HttpRequest, destination: str) -> bool:
    """`destination` is the page that they came from, and will go back to."""
    if not Site.current().is_by_invitation:
        return True
    try:
        route = resolve(urlsplit(destination).path)
    except Resolver404:
        return False
    if route.url_name == "table":
        game_id = guards.look_up_code(request, route.kwargs["code"], None)
        return game_id is not None and link_invites(Game.objects.get(pk=game_id))
    return any(feature.is_invitation(request, route) for feature in FEATURES)
