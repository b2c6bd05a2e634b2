"""Making a day's deal, and starting a try at it."""

import asyncio
import threading
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.bots import LEVELS
from games.bots.script import lowest, outcomes
from games.common.locks import lock_player
from games.common.refusals import Refusal
from games.common.site import cached_site
from games.daily import search
from games.daily.queries import CATCH_UP_DAYS, open_days
from games.live.threads import background, ordered_writes
from games.models import Deal, Game, Player, Preset, Seat, Site
from games.models.daily import PERSON, TryKind
from games.players.permissions import Can, require
from games.tables.changes import changing
from games.tables.play import rounds
from games.tables.snapshot import Table

_LOOK_AHEAD_SECONDS = 600.0
_searching = threading.Lock()


def deal_for(day: date) -> Deal:
    """If it was not made ahead, the caller waits for the search, so call it outside any transaction."""
    if deal := Deal.objects.filter(day=day).first():
        return deal
    with _searching:
        return Deal.objects.filter(day=day).first() or _store(day, _search(day))


async def keep_dealing_ahead() -> float:
    """Tomorrow's, once today's has been played, so that nobody waits for it and an idle site makes none."""
    if day := await background.run(_day_to_prepare):
        await ordered_writes.run(_store, day, await asyncio.to_thread(_search, day))
    return _LOOK_AHEAD_SECONDS


def _day_to_prepare() -> date | None:
    today = Site.current().today
    tomorrow = today + timedelta(1)
    is_wanted = Game.objects.filter(deal__day=today).exists() and not Deal.objects.filter(day=tomorrow).exists()
    return tomorrow if is_wanted else None


def _search(day: date) -> dict[str, Any]:
    found = search.find_rounds(salted_hmac("daily deal", day.isoformat(), algorithm="sha256").digest())
    names = LEVELS[search.LEVEL].names
    return {
        "rule_values": search.RULES.to_dict(),
        "bots": [(names[(day.toordinal() + seat) % len(names)], search.LEVEL) for seat in range(search.BOTS)],
        "decks": [",".join(map(str, each.deck)) for each in found],
        "trees": [each.tree for each in found],
        "best": sum(lowest(each.tree) for each in found),
        "worst": sum(max(outcomes(each.tree)) for each in found),
    }


def _store(day: date, found: dict[str, Any]) -> Deal:
    """Another worker may have just found the same."""
    return Deal.objects.get_or_create(day=day, defaults=found)[0]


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
    first = TryKind.ON_THE_DAY if deal.day >= cached_site().today else TryKind.CATCH_UP
    game = Game.objects.create(
        try_kind=TryKind.FOR_FUN if deal.is_played_by(player.pk) else first,
        host=player,
        deal=deal,
        capacity=1 + len(deal.bots),
        preset=Preset.QUICK,
        rule_values=deal.rule_values,
    )
    bots = [Seat(game=game, index=at, bot_name=name, bot_level=level) for at, (name, level) in enumerate(deal.bots, 1)]
    seats = Seat.objects.bulk_create([Seat(game=game, index=PERSON, player=player), *bots])
    with changing(Table(game, seats, deal=deal)) as table:
        rounds.deal_next(table)
    return table.game
