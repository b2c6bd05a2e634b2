"""What a host can change before the deal: the rules, and who sits where."""

import secrets
from collections.abc import Iterable

from django.db.models import F
from django.utils.translation import gettext as _

from games.common.refusals import Refusal
from games.engine import Rules, preset
from games.engine.rules import MAX_PLAYERS, PRESETS
from games.models import Game, Player, Seat
from games.rules.services import choose_clock, settle_rules
from games.tables.changes import Unchanged, changing
from games.tables.permissions import are_rules_fixed, require_host, require_taken
from games.tables.snapshot import Table


def change_rules(
    seen: Table,
    host: Player,
    preset_name: str,
    *,
    house_rules: Rules | None,
    capacity: int | None,
    clock_seconds: int | None,
) -> Table:
    """Not whether it is public or rated, since people sat down, and spoke, on those terms."""
    with changing(seen) as table:
        require_host(table, host)
        clock = choose_clock(clock_seconds, table.game.is_public, table.game.is_rated)
        _set_rules(table, preset_name, house_rules, capacity, clock)
    return table


def choose_preset(seen: Table, host: Player, name: str) -> Table:
    """A table with every seat that its rules allow has that again. A smaller one stays as it is."""
    if name not in PRESETS:
        raise Refusal(_("There is no such game."))
    with changing(seen) as table:
        require_host(table, host)
        game, most = table.game, preset(name).max_players
        capacity = most if game.capacity == game.rules.max_players else min(game.capacity, most)
        _set_rules(table, name, None, capacity, game.clock_seconds)
    return table


def _set_rules(table: Table, preset_name: str, house_rules: Rules | None, capacity: int | None, clock: int) -> None:
    if are_rules_fixed(table):
        raise Refusal(_("The rules of a rated game cannot change once someone else has a seat."))
    preset_name, rules, capacity = settle_rules(preset_name, house_rules, capacity)
    if (taken := len(table.seats) + len(table.invited)) > capacity:
        reason = _("That leaves %(seats)d seats, and %(taken)d are taken. Choose more seats or a bigger set.")
        raise Refusal(reason % {"seats": capacity, "taken": taken})
    game, before = table.game, _terms(table.game)
    game.take_rules(preset_name, rules)
    game.capacity, game.clock_seconds = capacity, clock
    if _terms(game) == before:
        raise Unchanged


def _terms(game: Game) -> tuple[object, ...]:
    return game.preset, game.rule_values, game.suits_hand, game.capacity, game.clock_seconds


def move_up(seen: Table, host: Player, seat_id: int) -> Table:
    """Change places with whoever plays just before."""
    with changing(seen) as table:
        require_host(table, host)
        seats, at = table.seats, require_taken(table, seat_id).index
        seats[at - 1], seats[at] = seats[at], seats[at - 1]
        _renumber(table)
    return table


def shuffle(seen: Table, host: Player) -> Table:
    with changing(seen) as table:
        require_host(table, host)
        secrets.SystemRandom().shuffle(table.seats)
        _renumber(table)
    return table


def seat_as_before(seen: Table, last_seats: Iterable[Seat], *, newcomers: int) -> Table:
    """At a rematch, the last so many to sit down go back beside whoever they followed. Nobody else moves."""
    before = {(seat.player_id, seat.bot_name): seat.index for seat in last_seats}

    def old_place(seat: Seat) -> int:
        return before.get((seat.player_id, seat.bot_name), MAX_PLAYERS)

    def in_order(seats: list[Seat]) -> list[Seat]:
        placed = seats[:-newcomers]
        for seat in seats[-newcomers:]:
            earlier = [other for other in placed if old_place(other) < old_place(seat)]
            placed.insert(placed.index(max(earlier, key=old_place)) + 1 if earlier else 0, seat)
        return placed

    if in_order(seen.seats) == seen.seats:
        return seen
    with changing(seen) as table:
        table.seats = in_order(table.seats)
        _renumber(table)
    return table


def _renumber(table: Table) -> None:
    if all(seat.index == index for index, seat in enumerate(table.seats)):
        raise Unchanged
    # Out of the way first, since no two seats may share an index even for a moment.
    Seat.objects.filter(game=table.game).update(index=F("index") + MAX_PLAYERS)
    for index, seat in enumerate(table.seats):
        seat.index = index
    Seat.objects.bulk_update(table.seats, ["index"])
