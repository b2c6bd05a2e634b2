"""The live part of the home page."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Player
from games.queries.lobby import games_to_watch, my_games, open_tables


class Lobby(NamedTuple):
    html: SafeString
    my_game_ids: list[int]


def render_lobby(player: Player | None) -> Lobby:
    mine = my_games(player) if player else []
    context = {"player": player, "mine": mine, "open": open_tables(player), "watch": games_to_watch(player)}
    return Lobby(render_to_string("home/lobby.html", context), [listing.game.pk for listing in mine])
