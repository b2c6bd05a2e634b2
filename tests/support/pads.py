"""Pads started and filled in through the services."""

import secrets

from games.pads.queries import scores_of
from games.pads.services import entries, pads


def start(scorekeeper, *line_up, club=None, highest=6, rounds=2, **rules):
    return pads.start(scorekeeper, club, line_up, highest, rounds, **rules)


def write(pad, player, number, seat, value=None, kind="score", **more):
    """From a phone that is up to date, unless it is told what it `was`."""
    scores = scores_of(type(pad).objects.get(pk=pad.pk))
    if kind != "opener":
        more = {"was": scores.seats[seat].points[number], "was_out": scores.pad.went_out.get(str(number)), **more}
    more.setdefault("was_over", bool(scores.pad.ended_at))
    key = more.pop("key", secrets.token_hex(8))
    return entries.write(pad, player, entries.Entry(key, kind, number, seat, value, **more))


def fill(pad, *rounds, first=1):
    for number, points in enumerate(rounds, first):
        for seat, value in enumerate(points):
            write(pad, pad.scorekeeper, number, seat, value)
    return now(pad)


def add_latecomer(pad, name, agreed):
    pads.add_latecomer(pad, pad.scorekeeper, name, agreed, now(pad).current_round)


def now(pad):
    pad.refresh_from_db()
    return scores_of(pad)
