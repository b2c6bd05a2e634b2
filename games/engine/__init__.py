"""The rules of Chicken Foot, as immutable values. No clock, no randomness, no Django.

>>> round_ = deal(Rules(), players=2, deck=full_set(6))
>>> round_.play(round_.legal[0]).turn
0
"""

from games.engine.board import Board, End
from games.engine.moves import DRAW, PASS, Fault, IllegalMove, Move, Play, parse_move
from games.engine.round import Ending, Event, Opening, Round, deal
from games.engine.rules import PRESETS, BadRules, Rules, preset
from games.engine.scoring import hand_points, places, tile_points, winners
from games.engine.tiles import Tile, full_set
from games.engine.view import SeatView, TableView, seat_view, table_view

__all__ = [
    "DRAW",
    "PASS",
    "PRESETS",
    "BadRules",
    "Board",
    "End",
    "Ending",
    "Event",
    "Fault",
    "IllegalMove",
    "Move",
    "Opening",
    "Play",
    "Round",
    "Rules",
    "SeatView",
    "TableView",
    "Tile",
    "deal",
    "full_set",
    "hand_points",
    "parse_move",
    "places",
    "preset",
    "seat_view",
    "table_view",
    "tile_points",
    "winners",
]
