from games.models.games import Game, Move, Round, Score, Seat, Status
from games.models.players import Player

__all__ = ["Game", "Move", "Player", "Round", "Score", "Seat", "Status"]
