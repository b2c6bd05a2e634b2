"""The presenters that templates call. Loaded for every template by the settings."""

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.utils.safestring import SafeString

from games.common.formats import how_long
from games.common.http import signed_in
from games.common.site import cached_site
from games.engine import Tile
from games.models import Player, Result, Seat, Site
from games.players import permissions
from games.players.logins import LET_IN_BY
from games.players.notifications import render_notifications
from games.rules import book
from games.tables.render import tiles, words

register = template.Library()

register.simple_tag(tiles.sprite, name="tile_sprite")
register.simple_tag(lambda: settings.EDITION, name="edition")
register.filter("rule_lines", book.lines)
register.filter("rule_differences", book.in_brief)
register.filter("how_long", how_long)


@register.simple_tag(takes_context=True, name="this_site")
def _this_site(context: template.Context) -> Site:
    """The page for a failed request has no request, and must not need the database."""
    return cached_site() if "request" in context else Site()


@register.filter
def notifications(request: HttpRequest) -> SafeString:
    return render_notifications(request, signed_in(request), request.session.get(LET_IN_BY))


@register.filter
def may(user: object, can: str) -> bool:
    return permissions.may(user if isinstance(user, Player) else None, permissions.Can(can))


@register.filter
def filled_in(played: Seat | Result) -> str:
    return words.filled_in(played.stand_in_moves, played.clock_moves)


@register.filter
def upright(tile: Tile) -> SafeString:
    return tiles.lone_tile(tile, upright=True)


@register.filter
def flat(tile: Tile) -> SafeString:
    return tiles.lone_tile(tile, upright=False)
