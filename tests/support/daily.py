"""Daily deals, and tries at them through the services."""

from datetime import timedelta
from functools import cache
from unittest import mock

from games.bots.script import after, choices, outcomes, scripted_move
from games.daily import search, services
from games.models import Site
from games.tables.snapshot import load_table
from tests.support.tables import moves, step


@cache
def _rounds():
    return search.find_rounds(b"tests")


def deal_on(days_ago=0):
    found = _rounds()
    with mock.patch.object(search, "find_rounds", return_value=found):
        return services.deal_for(Site.current().today - timedelta(days_ago))


def best(tree, view):
    return scripted_move(tree, view)


def worst(tree, view):
    plays = choices(view.legal)
    if len(plays) < 2:
        return view.legal[0]
    ahead = after(tree, view.table.board.plays)
    return plays[max(sorted(ahead), key=lambda choice: max(outcomes(ahead[choice])))]


def begun(player, deal):
    return load_table(services.play(player, deal).pk)


def played_on(table, choose=best, rounds=3):
    while len(table.scores) < rounds:
        if (seat := table.to_move) and not seat.is_bot:
            table = moves(table, str(choose(table.deal.tree(len(table.scores) + 1), table.view_of(seat))))
        else:
            table = step(table)
    return table


def tried(player, deal, choose=best):
    return played_on(begun(player, deal), choose)
