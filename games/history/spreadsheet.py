"""A player's history as the rows of a spreadsheet."""

from collections.abc import Callable, Iterator
from functools import cache
from operator import itemgetter
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.spreadsheets import Moment, Rows, Typed
from games.engine import Rules
from games.history.queries import Wanted, pad_seats, results, with_pads
from games.models import Outcome, Player, Preset
from games.models.names import shown_name
from games.pads.queries import Scores
from games.rules.book import differences

_USUAL_DOUBLES = 13  # Every file has these. Any higher ones come last.


class _Column(NamedTuple):
    heading: str
    online: Callable[[Any], object]  # Given a Result's values.
    real: Callable[[Any], object] = lambda seat: None  # Given a PadSeat.


def history_rows(player: Player, wanted: Wanted) -> Rows:
    online: list[Any] = [*results(player, wanted).values_list(named=True)]
    real = with_pads(pad_seats(player, wanted))
    points = {seat.pk: Scores(seat.pad, list(seat.pad.seats.all())).in_columns(seat) for seat in real}
    doubles = max(map(len, [*(each.points for each in online), *points.values()]), default=0)
    columns = list(_columns(_names(online), points, doubles))
    rows = [(result.ended_at, [column.online(result) for column in columns]) for result in online]
    rows += [(seat.pad.ended_at, [column.real(seat) for column in columns]) for seat in real]
    newest_first = [cells for _ended_at, cells in sorted(rows, key=itemgetter(0), reverse=True)]
    return [[column.heading for column in columns], *newest_first]


def _columns(names: dict[str, str], pad_points: dict[int, list[int | None]], doubles: int) -> Iterator[_Column]:
    """A new one goes after "House rules", so that no other moves."""
    presets, outcomes = ({value: str(label) for value, label in kind.choices} for kind in (Preset, Outcome))
    void, yes, real, zone = _("Voided"), _("Yes"), _("Real tiles"), timezone.get_current_timezone()
    house_rules = cache(lambda key: " · ".join(differences(Rules.from_key(key))))

    def alike(heading: str, cell: Callable[[Any], object]) -> _Column:
        return _Column(heading, cell, cell)

    def double(number: int) -> _Column:
        def points(by_double: list[int | None]) -> int | None:
            return by_double[number] if number < len(by_double) else None

        heading = _("Double %(number)d") % {"number": number}
        return _Column(heading, lambda result: points(result.points), lambda seat: points(pad_points[seat.pk]))

    yield _Column(_("Code"), lambda result: result.code, lambda seat: seat.pad.code)
    yield _Column(
        _("Date"),
        lambda result: Moment(result.ended_at.astimezone(zone).isoformat(" ")[:16]),
        lambda seat: Moment(seat.ended_at.astimezone(seat.pad.zone).isoformat(" ")[:16]),
    )
    yield _Column(_("Rules"), lambda result: presets[result.preset], lambda seat: real)
    yield alike(_("Players"), lambda game: game.size)
    yield _Column(
        _("Opponents"),
        lambda result: Typed(", ".join([names.get(who) or shown_name(who) for who in result.opponents.split(",")])),
        lambda seat: Typed(", ".join(seat.opponents)),
    )
    yield alike(_("Result"), lambda game: void if game.is_void else outcomes[game.outcome])
    yield alike(_("Place"), lambda game: game.place)
    yield alike(_("Total"), lambda game: game.total)
    yield _Column(_("Rating change"), lambda result: result.rating_change)
    yield from map(double, range(_USUAL_DOUBLES))
    yield alike(_("Moves by a stand-in"), lambda game: game.stand_in_moves)
    yield alike(_("Moves by the clock"), lambda game: game.clock_moves)
    yield alike(_("Joined in round"), lambda game: game.joined_round)
    yield _Column(_("Finished early"), lambda result: yes * result.ended_early, lambda seat: yes * seat.pad.ended_early)
    yield _Column(real, lambda result: None, lambda seat: yes)
    yield _Column(_("House rules"), lambda result: house_rules(result.rules_key))
    yield from map(double, range(_USUAL_DOUBLES, doubles))


def _names(online: list[Any]) -> dict[str, str]:
    """Of the people among their opponents, by id."""
    people = {who for result in online for who in result.opponents.split(",") if who.isdigit()}
    named = Player.objects.filter(pk__in=people).only("username", "is_deleted", "kind", "guest_name")
    return {str(person.pk): str(person) for person in named}
