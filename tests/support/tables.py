"""Games set up and played through the services."""

from contextlib import nullcontext
from unittest import mock

import time_machine

from games.bots import heaviest_tile
from games.engine import Rules, seat_view
from games.models import Career, Result, Rivalry, Standing, Status, Tally
from games.tables import actions
from games.tables.changes import Stale
from games.tables.play import pacing, rounds, turns
from games.tables.seating import devices, lobby
from games.tables.snapshot import load_table
from tests.support.positions import stacked_deck

PASSWORD = "corn and barley"
BOT = "bot"


def seat_players(host, *others, rules=None, **options):
    table = lobby.open_table(host, house_rules=Rules.from_dict(rules) if rules else None, **options)
    for other in others:
        table = lobby.add_bot(table, host) if other == BOT else lobby.join(table, other)
    return table


def stacking(hands, yard="", highest=6):
    return mock.patch.object(rounds, "shuffled", return_value=stacked_deck(hands, yard, highest))


def with_bot(host, level, hands):
    table = lobby.add_bot(seat_players(host, rules={"hand": len(hands.split("|")[0].split())}), host, level)
    with stacking(hands):
        return lobby.start(table, host)


def start_game(host, *others, hands=None, yard="", rules=None, **options):
    if hands:
        rules = {"hand": len(hands.split("|")[0].split()), **(rules or {})}
    table = seat_players(host, *others, rules=rules, **options)
    with stacking(hands, yard, table.game.rules.set) if hands else nullcontext():
        return lobby.start(table, host)


def fresh(table):
    return load_table(table.game.pk)


def moves(table, text):
    for move in text.split():
        table = turns.make_move(table, table.to_move.player, move, table.game.version)
    return table


def act(table, player, name, value=""):
    """As a button does."""
    return actions.perform(table, player, actions.Action(name, str(value), str(table.game.version)))


def on_one_device(owner, *people, others=(), hands=None, yard="", rules=None):
    """A game whose first seats are played on the owner's device."""
    table = seat_players(owner, rules={"hand": len(hands.split("|")[0].split()), **(rules or {})} if hands else rules)
    for person in people:
        table = devices.seat_beside(table, owner, person)
    for other in others:
        table = lobby.add_bot(table, owner) if other == BOT else lobby.join(table, other)
    with stacking(hands, yard) if hands else nullcontext():
        return lobby.start(table, owner)


def when_due(table):
    view = pacing.bot_to_move(table)
    with time_machine.travel(table.game.due_at, tick=False):
        return turns.do_due(table, heaviest_tile(view) if view else None)


def step(table):
    """Whatever comes next: a move by the seat in turn, or one player's "ready"."""
    if table.game.status == Status.BETWEEN:
        waiting = next(seat for seat in table.at_hand if not seat.is_ready)
        return turns.ready(table, waiting.player, len(table.scores))
    if table.to_move.is_automatic:
        return when_due(table)
    return moves(table, str(heaviest_tile(seat_view(table.position, table.to_move.index))))


def finish_round(table):
    while table.game.status == Status.PLAYING:
        try:
            table = step(table)
        except Stale:  # A server that has the table open makes the forced moves.
            table = fresh(table)
    return table


def finish_game(table):
    while (table := finish_round(table)).game.status != Status.FINISHED:
        table = step(table)
    return table


def won_by(winner, *losers, **options):
    """A finished game of one short round, with places in the order given."""
    hands = ["6-6 6-1 6-2", "1-0 2-0 3-0", "4-1 4-2 4-3", "5-2 5-3 5-4"][: 1 + len(losers)]
    yard = "0-0 1-1 2-2 2-1 3-1 3-2"
    options.setdefault("rules", {"rounds": 1})
    return finish_game(start_game(winner, *losers, hands=" | ".join(hands), yard=yard, **options))


def derived():
    """Every figure that can be rebuilt."""
    return {
        model.__name__: sorted(str({**row, "id": None}) for row in model.objects.values())
        for model in (Result, Career, Tally, Rivalry, Standing)
    }
