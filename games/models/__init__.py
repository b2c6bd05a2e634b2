from games.models._chosen_rules import SavedRules
from games.models._join_requests import JoinRequest
from games.models._site import Site
from games.models.chat import Block, Message
from games.models.games import Game, Move, Round, Score, Seat, Status
from games.models.moderation import Letter, LogEntry, Report, Sanction
from games.models.players import FormerName, Player
from games.models.presence import Presence, Worker
from games.models.results import Career, Outcome, Result, Rivalry, Standing, Tally
from games.models.reviews import Review

__all__ = [
    "Block",
    "Career",
    "FormerName",
    "Game",
    "JoinRequest",
    "Letter",
    "LogEntry",
    "Message",
    "Move",
    "Outcome",
    "Player",
    "Presence",
    "Report",
    "Result",
    "Review",
    "Rivalry",
    "Round",
    "Sanction",
    "SavedRules",
    "Score",
    "Seat",
    "Site",
    "Standing",
    "Status",
    "Tally",
    "Worker",
]
