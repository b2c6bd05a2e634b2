"""The end of a round and of a game: who is ahead, the hands, the podium, the race and the score sheet."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from operator import add
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.charts import Plot, ticks_between
from games.common.formats import listed
from games.engine import TableView, hand_points, tile_points
from games.engine.scoring import places
from games.live.html import fragment, render
from games.models import PadSeat, Seat, Status
from games.models.daily import PERSON
from games.results.outcome import PODIUM, Finish
from games.rules.book import line
from games.tables.render import words
from games.tables.render.tiles import lone_tile
from games.tables.snapshot import Table

SheetLine = tuple[str, Mapping[int, int], int | str]  # A name, its points by double, and its total.


class ShownHand(NamedTuple):
    seat: Seat
    avatar: SafeString
    tiles: list[tuple[SafeString, int]]  # Each with its cost.
    points: int
    total: int
    rank: int | None
    climb: int  # Places gained in this round.
    filled_in: str


def avatar(seat: Seat) -> SafeString:
    level, initial = seat.bot_level, seat.short_name[0].upper()
    return fragment("tables/face.html", index=seat.index, is_bot=level, level=level, face=seat.face, initial=initial)


def result(table: Table, view: TableView, you: int | None) -> dict[str, Any]:
    """What tables/result/result.html shows, apart from the sheet. `you` is the viewer's seat, if they won."""
    names = table.names
    shown: dict[str, Any] = {
        "why": words.ending(view, names),
        "last_turn": words.latest(view, names, words.credited(table.movers, view, table.seats)),
        "hands": _hands(table, view),
        "target": _target(table),
    }
    if table.game.status == Status.FINISHED:
        shown |= {
            **podium(table.seats, names),
            "headline": _headline_for(table, you),
            "has_won": you is not None,
            "ended_early": _ended_early(table),
            "highlights": _highlights(table),
            "race": race(table),
            "code": table.game.code,
            "is_among_people": len(table.people) > 1,
        }
    return shown


def news(table: Table, view: TableView, you: int | None) -> str:
    """How the round ended, if it has, and who won the game. A screen reader says it."""
    if not view.ending:
        return ""
    won = _headline_for(table, you) if table.game.status == Status.FINISHED else ""
    return f"{words.ending(view, table.names)} {won}"


def podium(seats: Sequence[Seat | PadSeat], names: Sequence[str]) -> dict[str, Any]:
    """What tables/result/podium.html and its headline show. A tie that would need a fourth step gets none."""
    ordered = sorted(seats, key=lambda seat: Finish.of(seat).best_first())
    steps = [seat for seat in ordered if Finish.of(seat).is_on_podium]
    steps = steps if len(steps) <= PODIUM else [seat for seat in steps if seat.place != steps[PODIUM].place]
    return {
        "headline": headline([names[seat.index] for seat in ordered if Finish.of(seat).has_won]),
        "places": [(seat, seat in steps) for seat in ordered],
    }


def _hands(table: Table, view: TableView) -> list[ShownHand]:
    """In the order of the standings. After the first round nobody has moved, since all began level."""
    after_each, movers = running_totals(table), words.credited(table.movers, view, table.seats)
    totals, shown = table.totals, ranks(table)
    now, before = places(totals, table.left), places(after_each[-2] if len(after_each) > 1 else totals, table.left)
    hands = [
        ShownHand(
            seat,
            avatar(seat),
            [(lone_tile(tile, upright=False), tile_points(tile, view.rules)) for tile in sorted(held, reverse=True)],
            hand_points(held, view.rules),
            total,
            shown[seat.index],
            before[seat.index] - now[seat.index] if tuple(shown) == now else 0,
            words.filled_in_round(view, movers, seat.index),
        )
        for seat, held, total in zip(table.seats, view.shown_hands, totals, strict=True)
    ]
    return [hands[seat.index] for seat in in_order(table)]


def headline(winners: Sequence[str]) -> str:
    if not winners:
        return _("Nobody stayed to win")
    sentence = _("%(names)s wins!") if len(winners) == 1 else _("%(names)s share the win!")
    return sentence % {"names": listed(winners)}


def _headline_for(table: Table, you: int | None) -> str:
    others = [table.names[seat.index] for seat in table.seats if Finish.of(seat).has_won and seat.index != you]
    if you is None and table.deal:  # The hens are not whom it is played against.
        return _("All done! Your total is %(total)d.") % {"total": table.totals[PERSON]}
    if you is None:
        return headline(others)
    if others:
        return _("You share the win with %(names)s!") % {"names": listed(others)}
    return _("You win, %(name)s!") % {"name": table.names[you]} if len(table.people) > 1 else _("You win!")


def _target(table: Table) -> str:
    rules = table.game.rules
    if not rules.is_reached(table.totals):
        return f"{line(rules, 'target')}." if rules.target and not table.game.ended_at else ""
    there = [name for name, total in zip(table.names, table.totals, strict=True) if total >= rules.target]
    sentence = ngettext(
        "%(names)s reached %(target)d, which ends the game.",
        "%(names)s reached %(target)d, which ends the game.",
        len(there),
    )
    return sentence % {"names": listed(there), "target": rules.target}


def _ended_early(table: Table) -> str:
    values = {"played": len(table.scores), "rounds": table.game.rules.rounds}
    return _("Finished early, after round %(played)d of %(rounds)d.") % values if table.game.ended_early else ""


def _highlights(table: Table) -> list[str]:
    """The two most telling that hold."""
    found = (_comeback(table), _close_finish(table), _clean_rounds(table), _heaviest_hand(table))
    return [sentence for sentence in found if sentence][:2]


def _comeback(table: Table) -> str:
    winners, after_each = [seat for seat in table.seats if seat.place == 1], running_totals(table)
    if len(winners) != 1 or len(after_each) < 2 or table.totals[winners[0].index] != min(table.totals):
        return ""
    behind, number = max((totals[winners[0].index] - min(totals), n) for n, totals in enumerate(after_each, 1))
    if not behind:
        return _("%(name)s was never behind.") % {"name": table.names[winners[0].index]}
    sentence = ngettext(
        "%(name)s came back from %(points)d point behind after round %(round)d.",
        "%(name)s came back from %(points)d points behind after round %(round)d.",
        behind,
    )
    return sentence % {"name": table.names[winners[0].index], "points": behind, "round": number}


def _close_finish(table: Table) -> str:
    leaders = [table.totals[seat.index] for place in (1, 2) for seat in table.seats if seat.place == place]
    margin = leaders[1] - leaders[0] if len(leaders) > 1 and not table.left else 0
    sentence = ngettext("It was won by only %(points)d point.", "It was won by only %(points)d points.", margin)
    return sentence % {"points": margin} if 0 < margin <= 5 else ""


def _clean_rounds(table: Table) -> str:
    counts = [sum(points[seat.index] == 0 for points in table.scores.values()) for seat in table.seats]
    most = max(counts)
    if most < 2 or counts.count(most) > 1:
        return ""
    name = table.names[counts.index(most)]
    return _("%(name)s had %(count)d perfect rounds.") % {"name": name, "count": most}


def _heaviest_hand(table: Table) -> str:
    points, number, index = max(
        (points, number, index)
        for number, scores in enumerate(table.scores.values(), 1)
        for index, points in enumerate(scores)
    )
    values = {"name": table.names[index], "points": points, "round": number}
    return _("%(name)s was caught with %(points)d points in round %(round)d.") % values if points > 1 else ""


def ranks(table: Table) -> Sequence[int | None]:
    """By seat. Whoever left is last, and in the end a seat that a stand-in mostly played has none."""
    if table.game.status == Status.FINISHED:
        return [seat.place for seat in table.seats]
    return places(table.totals, table.left)


def in_order(table: Table) -> list[Seat]:
    by_seat = ranks(table)
    return sorted(table.seats, key=lambda seat: Finish.of(seat)._replace(place=by_seat[seat.index]).best_first())


def running_totals(table: Table) -> list[tuple[int, ...]]:
    """Each seat's total after each round, in the order played."""
    return list(accumulate(table.scores.values(), lambda totals, points: tuple(map(add, totals, points))))


def race(table: Table) -> dict[str, Any] | None:
    """What common/race.html draws. Totals all climb together and would tangle, so it shows the gaps between them."""
    gaps = [[total - min(totals) for total in totals] for totals in [(0,) * len(table.seats), *running_totals(table)]]
    rounds = len(gaps) - 1
    if rounds < 2:
        return None
    plot = Plot(360, 190, 0, rounds, ticks_between(0, max(map(max, gaps))), is_low_on_top=True, sign="+", left=36)
    lines = [(seat.index, seat.name, [*enumerate(gap[seat.index] for gap in gaps)]) for seat in in_order(table)]
    return plot.race(_("The race: points behind the leader after each round"), range(1, rounds + 1), lines)


def score_sheet(table: Table, latest: int, *, is_ranked: bool = False) -> SafeString:
    """`latest` is the double whose column stands out. The rows are in the order of the seats, or of the standings."""
    names, totals = table.names, table.totals
    order = [seat.index for seat in (in_order(table) if is_ranked else table.seats)]
    lines = [(names[at], {double: each[at] for double, each in table.scores.items()}, totals[at]) for at in order]
    return sheet_of(_doubles(table), latest, lines)


def sheet_of(doubles: Sequence[int], latest: int | None, lines: Sequence[SheetLine]) -> SafeString:
    return render("tables/result/sheet.jinja", doubles=doubles, latest=latest, lines=lines)


def _doubles(table: Table) -> Sequence[int]:
    """The classic sheet always has 0 to 6. A bigger one leaves out the doubles that will never open a round."""
    rules = table.game.rules
    if rules.set > 6 and table.game.status == Status.FINISHED:
        return sorted(table.scores)
    return sorted(rules.doubles[: rules.rounds] if rules.set > 6 and rules.opener != "highest_held" else rules.doubles)
