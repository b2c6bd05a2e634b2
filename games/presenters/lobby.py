"""The live part of the home page."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Player
from games.queries.lobby import my_games, open_tables


class Lobby(NamedTuple):
    html: SafeString
    my_game_ids: list[int]


def render_lobby(player: Player) -> Lobby:
    mine = my_games(player)
    html = render_to_string("home/lobby.html", {"mine": mine, "open": open_tables(player)})
    return Lobby(html, [listing.game.pk for listing in mine])
