"""What is stored: a module for each feature's rows. Django finds them all here."""

from games.models.claims import Claim
from games.models.clubs import Amendment, Club, ClubGame, Evening, Member, Placing, Ranking, Season
from games.models.daily import Deal
from games.models.hosting import Site
from games.models.imports import Batch, Draft
from games.models.moderation import Act, Likeness, LogEntry, News, Notification, Report, Sanction, Sign, Trace
from games.models.nights import Answer, Night
from games.models.pads import Pad, PadChange, PadSeat
from games.models.players import Block, BotLevel, FormerName, Kind, Player, Restriction
from games.models.reminders import Mailbox, Reminder, Subscription
from games.models.replays import Review
from games.models.results import Career, Outcome, Result, Rivalry, Standing, Sums, Tally
from games.models.rules import Preset, SavedRules
from games.models.tables import (
    Closing,
    Game,
    JoinRequest,
    Message,
    Move,
    Origin,
    Presence,
    Round,
    Score,
    Seat,
    Status,
    Worker,
)

__all__ = [
    "Act",
    "Amendment",
    "Answer",
    "Batch",
    "Block",
    "BotLevel",
    "Career",
    "Claim",
    "Closing",
    "Club",
    "ClubGame",
    "Deal",
    "Draft",
    "Evening",
    "FormerName",
    "Game",
    "JoinRequest",
    "Kind",
    "Likeness",
    "LogEntry",
    "Mailbox",
    "Member",
    "Message",
    "Move",
    "News",
    "Night",
    "Notification",
    "Origin",
    "Outcome",
    "Pad",
    "PadChange",
    "PadSeat",
    "Placing",
    "Player",
    "Presence",
    "Preset",
    "Ranking",
    "Reminder",
    "Report",
    "Restriction",
    "Result",
    "Review",
    "Rivalry",
    "Round",
    "Sanction",
    "SavedRules",
    "Score",
    "Season",
    "Seat",
    "Sign",
    "Site",
    "Standing",
    "Status",
    "Subscription",
    "Sums",
    "Tally",
    "Trace",
    "Worker",
]
