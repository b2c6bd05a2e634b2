"""Making a day's deal, and starting a try at it."""

import threading
from datetime import date

from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.bots import LEVELS
from games.bots.script import lowest, outcomes
from games.common.locks import lock_player
from games.common.refusals import Refusal
from games.daily import search
from games.daily.queries import CATCH_UP_DAYS, open_days
from games.models import Deal, Game, Player, Preset, Seat
from games.models.daily import PERSON
from games.players.permissions import Can, require
from games.tables.changes import changing
from games.tables.play import rounds
from games.tables.snapshot import Table

_searching = threading.Lock()


def deal_for(day: date) -> Deal:
    """Its first player waits for the search, so call it outside any transaction. Two workers would find the same."""
    if deal := Deal.objects.filter(day=day).first():
        return deal
    with _searching:
        return Deal.objects.filter(day=day).first() or _make(day)


def _make(day: date) -> Deal:
    found = search.find_rounds(salted_hmac("daily deal", day.isoformat(), algorithm="sha256").digest())
    names = LEVELS[search.LEVEL].names
    made = {
        "rule_values": search.RULES.to_dict(),
        "bots": [(names[(day.toordinal() + seat) % len(names)], search.LEVEL) for seat in range(search.BOTS)],
        "decks": [",".join(map(str, each.deck)) for each in found],
        "trees": [each.tree for each in found],
        "best": sum(lowest(each.tree) for each in found),
        "worst": sum(max(outcomes(each.tree)) for each in found),
    }
    return Deal.objects.get_or_create(day=day, defaults=made)[0]


def why_closed() -> str:
    return _("Only today’s deal and those of the last %(days)d days can be played.") % {"days": CATCH_UP_DAYS}


def open_deal(day: date, today: date) -> Deal:
    if day not in open_days(today):
        raise Refusal(why_closed())
    return deal_for(day)


@transaction.atomic
def play(player: Player, deal: Deal) -> Game:
    """Their try that is under way, or else a new one."""
    require(player, Can.PLAY)
    lock_player(player)
    if begun := deal.tries.filter(host=player, ended_at=None).first():
        return begun
    game = Game.objects.create(
        host=player, deal=deal, capacity=1 + len(deal.bots), preset=Preset.QUICK, rule_values=deal.rule_values
    )
    bots = [Seat(game=game, index=at, bot_name=name, bot_level=level) for at, (name, level) in enumerate(deal.bots, 1)]
    seats = Seat.objects.bulk_create([Seat(game=game, index=PERSON, player=player), *bots])
    with changing(Table(game, seats, deal=deal)) as table:
        rounds.deal_next(table)
    return table.game
