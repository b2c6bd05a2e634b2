"""The live part of the home page."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.models import Player
from games.presenters._lobby_lines import card_of, lobby_lines
from games.presenters.stencils import stencils
from games.queries.lobby import games_to_watch, my_games, open_tables


class Lobby(NamedTuple):
    html: SafeString
    my_game_ids: list[int]


def render_lobby(player: Player | None) -> Lobby:
    mine = my_games(player) if player else []
    cards = [list(map(card_of, listings)) for listings in (mine, open_tables(player), games_to_watch(player))]
    lines = lobby_lines(
        stencils(), cards[0] if player else None, *cards[1:], is_private_only=bool(player and player.is_private_only)
    )
    return Lobby(lines.html, [listing.game.pk for listing in mine])
