from games.models.chat import Block, Message
from games.models.games import Game, Move, Round, Score, Seat, Status
from games.models.players import Player
from games.models.presence import Presence, Worker
from games.models.results import Career, Outcome, Result, Rivalry, Standing, Tally

__all__ = [
    "Block",
    "Career",
    "Game",
    "Message",
    "Move",
    "Outcome",
    "Player",
    "Presence",
    "Result",
    "Rivalry",
    "Round",
    "Score",
    "Seat",
    "Standing",
    "Status",
    "Tally",
    "Worker",
]
