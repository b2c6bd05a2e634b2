"""Pads started and filled in through the services."""

import secrets

from games.pads.queries import scores_of
from games.pads.services import pads


def start(scorekeeper, *line_up, club=None, highest=6, rounds=2, **rules):
    return pads.start(scorekeeper, club, line_up, highest, rounds, **rules)


def write(pad, player, number, seat, value=None, kind="score", **more):
    pads.write_entry(pad, player, pads.Entry(more.pop("key", secrets.token_hex(8)), kind, number, seat, value, **more))


def fill(pad, *rounds, first=1):
    for number, points in enumerate(rounds, first):
        for seat, value in enumerate(points):
            write(pad, pad.scorekeeper, number, seat, value)
    return now(pad)


def now(pad):
    pad.refresh_from_db()
    return scores_of(pad)
