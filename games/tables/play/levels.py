"""Offering stronger bots to someone who keeps winning."""

from django.db.models import Exists, OuterRef

from games.models import BotLevel, Outcome, Result, Seat
from games.results.outcome import Finish
from games.tables.snapshot import Table

WINS_IN_A_ROW = 2


def next_level(table: Table) -> str:
    """The level to offer, or nothing. Call it once this game's result is stored."""
    if len(table.people) > 1 or not Finish.of(table.people[0]).has_won:
        return ""
    strongest = max(BotLevel.values.index(seat.bot_level) for seat in table.seats if seat.is_bot)
    as_strong = Seat.objects.filter(game=OuterRef("game"), bot_level__in=BotLevel.values[strongest:])
    theirs = Result.objects.filter(Exists(as_strong), player=table.people[0].player_id, is_void=False)
    latest = list(theirs.order_by("-pk").values_list("outcome", "has_hints")[:WINS_IN_A_ROW])
    keeps_winning = latest == [(Outcome.WON, False)] * WINS_IN_A_ROW
    return next(iter(BotLevel.values[strongest + 1 :]), "") if keeps_winning else ""
