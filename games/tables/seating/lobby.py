"""A table before its first deal: making it, filling its seats, and what its host can change."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.bots import LEVELS
from games.common.refusals import Refusal
from games.engine import Rules, preset
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS
from games.models import BotLevel, Closing, Club, Game, News, Origin, Player, Preset, Seat, Status
from games.models.names import name_key
from games.players.logins import login_changed
from games.players.notifications import tell, withdraw_invitations
from games.players.permissions import Can, may, require
from games.players.words import approved_name
from games.rules.services import choose_clock, settle_rules
from games.tables import permissions
from games.tables.changes import Unchanged, bump_chat_version, changing, lobby_changed, update_seat
from games.tables.club import coming, entry_of, member_of
from games.tables.play import absence, ending, rounds
from games.tables.presence import PATIENCE, company_at, is_host_away
from games.tables.snapshot import Table

QUICK_GAME_BOTS = 2


def open_table(
    host: Player,
    preset_name: str = Preset.CLASSIC,
    *,
    house_rules: Rules | None = None,
    capacity: int | None = None,
    is_public: bool = False,
    is_rated: bool = False,
    clock_seconds: int | None = None,
    origin: str = "",
) -> Table:
    """A new table with its host in the first seat. `house_rules` overrides the preset."""
    preset_name, rules, capacity = settle_rules(preset_name, house_rules, capacity)
    game = Game(host=host, capacity=capacity, is_public=is_public, is_rated=is_rated, origin=origin)
    require(host, *permissions.needed_to_sit(game))
    with transaction.atomic():
        permissions.require_room_for_another(host)
        game.clock_seconds = choose_clock(clock_seconds, is_public, is_rated)
        game.take_rules(preset_name, rules)
        game.save()
        seat = Seat.objects.create(game=game, index=0, player=host, taken_at=game.created_at)
        if is_public:
            lobby_changed()
        return Table(game, [seat])


@transaction.atomic
def quick_game(player: Player, level: str = "") -> Table:
    """Against the level that they name, or else the one that they last chose."""
    table = start_with_bots(open_table(player), player, level or player.bot_level)
    if level:
        remember_level(player, level)
    return table


def start_with_bots(table: Table, host: Player, level: str) -> Table:
    for _bot in range(QUICK_GAME_BOTS):
        table = add_bot(table, host, level)
    return start(table, host)


def remember_level(player: Player, level: str) -> None:
    Player.objects.filter(pk=player.pk).update(bot_level=level)


@transaction.atomic
def deal_in(players: Sequence[Player], preset_name: str, **options: Any) -> Table:
    """A game under way, for people whom someone else has put together. `options` are those of `open_table`."""
    host, *others = players
    with changing(open_table(host, preset_name, capacity=len(players), **options)) as table:
        for player in others:
            permissions.require_room_for_another(player)
            _add_seat(table, player=player)
    return start(table, host)


def join(seen: Table, player: Player, *, device: Player | None = None, may_share_name: bool = False) -> Table:
    """`device` is whoever seats them at their own. `may_share_name` is for a guest whom the others already know."""
    with changing(seen) as table:
        if table.seat_of(player.pk):
            raise Refusal(_("You already have a seat at this table."))
        permissions.require_waiting(table)
        permissions.require_admitted(table, player)
        if device:
            permissions.require_may_share_device(player)
        if player.is_guest and not (may_share_name or player in table.invited):
            permissions.require_distinct(table, player.name)
        permissions.require_room_for_another(player)
        uninvite(table, player.pk)
        _add_seat(table, player=player, device=device)
    return table


def add_bot(seen: Table, host: Player, level: str = BotLevel.EASY, name: str = "") -> Table:
    with changing(seen) as table:
        permissions.require_may_fill(table, host)
        _add_bot(table, level, name)
    return table


def _add_bot(table: Table, level: str = BotLevel.EASY, name: str = "", **kept: Player | str | None) -> None:
    if table.game.is_rated:
        raise Refusal(_("Rated games are for people only."))
    if level not in LEVELS:
        raise Refusal(_("A bot can be easy, medium or hard."))
    seated = {seat.bot_name for seat in table.seats}
    name = name or next((free for free in LEVELS[level].names if free not in seated), "")
    _add_seat(table, bot_name=name, bot_level=level, **kept)


def keep_seat(seen: Table, host: Player, name: str) -> Table:
    """For someone who is late."""
    with changing(seen) as table:
        permissions.require_may_fill(table, host)
        if table.game.is_rated:
            raise Refusal(_("A rated game needs everyone here from the start."))
        name = approved_name(host, name)
        permissions.require_distinct(table, name)
        for player in table.invited:
            if name_key(player.name) == name_key(name):
                uninvite(table, player.pk)
        _add_bot(table, kept_for=name, kept_for_account=Player.objects.named(name).first())
    return table


def remove(seen: Table, host: Player, seat_id: int) -> Table:
    """Remove a bot, or a player, who cannot then come back."""
    with changing(seen) as table:
        permissions.require_may_fill(table, host)
        seat = permissions.require_taken(table, seat_id)
        if not seat.is_bot:
            permissions.require_host(table, host)
        if seat.player_id == host.pk:
            raise Refusal(_("To give up your own seat, leave the table."))
        if seat.player_id and not seat.device_id:  # Someone at a shared device is only being taken off it.
            bar(table, seat.player_id)
        give_up(table, seat)
    return table


def bar(table: Table, player_id: int) -> None:
    """Inside `changing`: keep someone from this table's seats and chat."""
    table.game.barred.add(player_id)
    table.barred |= {player_id}
    uninvite(table, player_id)
    bump_chat_version(table.game.pk)


def leave(seen: Table, player: Player, *, only_if_waiting: bool = False) -> Table:
    """Before the deal this frees the seat. After it, see `absence.walk_out`."""
    with changing(seen) as table:
        seat = permissions.require_seat(table, player, to_play=False)
        if only_if_waiting:
            permissions.require_waiting(table)
        if table.game.status != Status.WAITING:
            absence.walk_out(table, seat)
            return table
        give_up(table, seat)
    return table


def give_up(table: Table, seat: Seat) -> None:
    """Inside `changing`."""
    _vacate(table, seat)
    if table.game.is_pickup:
        left_alone = table.seats if len(table.seats) < MIN_PLAYERS else []
        absence.end_call(table.game, [each.player_id or 0 for each in (seat, *left_alone)])
    if len(table.seats) < MIN_PLAYERS:
        table.game.due_at = None  # A pickup table's countdown.
    if not table.hosts_in_line:
        ending.end_game(table, Closing.EVERYONE_LEFT)
    elif table.game.host_id == seat.player_id:
        table.game.host = Player.objects.get(pk=table.hosts_in_line[0])


def free_seat(seen: Table, player: Player, invited_id: int) -> Table:
    """Stop keeping a seat for someone who was invited: one's own, or for the host anyone's."""
    with changing(seen) as table:
        if invited_id != player.pk:
            permissions.require_host(table, player)
        # A guest at their device could not come without them.
        freed = [
            each for each in table.invited if invited_id in (each.pk, None if each.has_own_device else each.carer_id)
        ]
        if not freed:
            raise Refusal(_("That seat is not being kept."))
        for each in freed:
            uninvite(table, each.pk)
        if table.game.origin == Origin.INVITATION and invited_id == player.pk:
            tell(table.game.host, News.DECLINED, person=player)
    return table


def start(seen: Table, starter: Player, answer: str = "") -> Table:
    """Once the host has been away a minute, anyone seated may stand in for them.

    While a club expects someone, it asks for an `answer`: `keep` their seats, go `without` them, or `wait`.
    """
    with changing(seen) as table:
        mine = table.seat_of(starter.pk)
        if mine and starter.pk != table.game.host_id:
            _take_over(table, starter)
        permissions.require_may_fill(table, starter)
        mine = permissions.require_seat(table, starter, to_play=False)
        late = [] if answer == "without" else still_expected(table, starter)
        if answer == "wait" or (late and answer != "keep"):
            update_seat(mine, wants_to_start=answer != "wait")
            login_changed(starter.pk)  # Their page may be older than an answer.
            return table
        for player in table.invited:
            uninvite(table, player.pk)
        for player in late[: table.free_seats]:
            _add_bot(table, kept_for=player.name, kept_for_account=player)
        if len(table.seats) < MIN_PLAYERS:
            raise Refusal(_("A game needs at least two players. Invite someone, or add a bot."))
        if missing := [seat.name for seat in missing_from_rated(table) if seat.player_id != starter.pk]:
            raise Refusal(_("A rated game needs everyone here, and %(name)s is away."), name=missing[0])
        deal_first(table)
    return table


def deal_first(table: Table) -> None:
    """Inside `changing`."""
    table.game.rule_values = table.game.rules_for(len(table.seats)).to_dict()
    rounds.deal_next(table)


def still_expected(table: Table, asker: Player) -> list[Player]:
    """At a club's table that has room for them. Only a member is told."""
    entry = entry_of(table.game.pk) if len(table.seats) < table.game.capacity else None
    if not (entry and member_of(entry.club, asker.pk)):
        return []
    people = dict.fromkeys([*table.invited, *coming(entry.club, table.game)])
    return [player for player in people if not table.has_place_for(player.pk, player.name)]


def _take_over(table: Table, starter: Player) -> None:
    if is_host_away(table, company_at(table.game.pk)):
        table.game.host = starter
        for seat in reversed(missing_from_rated(table)):  # Nobody but the host could have removed them.
            if seat.player_id != starter.pk:
                _remove_seat(table, seat)


def missing_from_rated(table: Table) -> list[Seat]:
    """Those who took a seat and went away. They must not lose a rated game that they never saw."""
    if not table.game.is_rated:
        return []
    present, long_ago = company_at(table.game.pk), timezone.now() - PATIENCE
    away = [seat for seat in table.people if not present.has(seat.player_id)]
    return [seat for seat in away if (present.away_since(seat.player_id) or table.game.touched_at) < long_ago]


def _add_seat(table: Table, **sitter: Player | str | None) -> None:
    if len(table.seats) >= table.game.capacity:
        raise Refusal(_("Sorry, the last seat has just been taken."))
    if table.free_seats < 1:
        raise Refusal(_("The seats that are left are kept for people who were invited."))
    table.seats.append(Seat.objects.create(game=table.game, index=len(table.seats), taken_at=timezone.now(), **sitter))


def uninvite(table: Table, player_id: int) -> None:
    if any(player.pk == player_id for player in table.invited):
        table.game.invited.remove(player_id)
        table.invited = tuple(player for player in table.invited if player.pk != player_id)
        if table.game.origin == Origin.INVITATION:
            withdraw_invitations(table.game, player=player_id)


def _vacate(table: Table, seat: Seat) -> None:
    """Those who share its player's device go too."""
    for each in table.seats_at(seat.player_id) or [seat]:
        _remove_seat(table, each)


def _remove_seat(table: Table, seat: Seat) -> None:
    table.seats.remove(seat)
    table.requests = tuple(request for request in table.requests if request.seat_id != seat.pk)
    seat.delete()
    for later in table.seats[seat.index :]:
        later.index -= 1
        later.save(update_fields=["index"])


def put_out(seen: Table, host: Player, watcher_id: int) -> Table:
    with changing(seen, is_activity=False) as table:
        permissions.require_in_charge(table, host, table.acting_host_id)
        watching = table.game.watchers.exclude(pk__in=table.game.barred.all())
        if table.seat_of(watcher_id) or not watching.filter(pk=watcher_id).exists():
            raise Refusal(_("That person is not watching this table."))
        bar(table, watcher_id)
    return table


def change_rules(seen: Table, host: Player, preset_name: str, *, clock_seconds: int | None, **terms: Any) -> Table:
    """Not whether it is public or rated, since people sat down, and spoke, on that footing."""
    with changing(seen) as table:
        permissions.require_host(table, host)
        clock = choose_clock(clock_seconds, table.game.is_public, table.game.is_rated)
        _set_rules(table, preset_name, clock=clock, **terms)
    return table


def choose_preset(seen: Table, host: Player, name: str) -> Table:
    """A table with every seat that its rules allow has that again. A smaller one stays as it is."""
    if name not in PRESETS:
        raise Refusal(_("There is no such game."))
    with changing(seen) as table:
        permissions.require_host(table, host)
        game, most = table.game, preset(name).max_players
        capacity = most if game.capacity == game.rules.max_players else min(game.capacity, most)
        _set_rules(table, name, None, capacity, game.clock_seconds)
    return table


def follow_club(seen: Table, club: Club, capacity: int | None = None) -> Table:
    """A table that is waiting takes its club's new rules. It is rated only if everyone at it could have sat so."""
    with changing(seen, is_activity=False) as table:
        if table.game.status != Status.WAITING:
            raise Unchanged
        can_be_rated = all(
            each.player and may(each.player, Can.PLAY_RATED) and not each.device_id for each in table.seats
        )
        table.game.is_rated = club.is_rated and can_be_rated
        _take_rules(table, club.preset, club.house_rules, capacity, club.clock_seconds)
    return table


def _set_rules(table: Table, preset_name: str, house_rules: Rules | None, capacity: int | None, clock: int) -> None:
    if permissions.are_rules_fixed(table):
        raise Refusal(_("The rules of a rated game cannot change once someone else has a seat."))
    before = _terms(table.game)
    _take_rules(table, preset_name, house_rules, capacity, clock)
    if _terms(table.game) == before:
        raise Unchanged


def _take_rules(table: Table, preset_name: str, house_rules: Rules | None, capacity: int | None, clock: int) -> None:
    preset_name, rules, capacity = settle_rules(preset_name, house_rules, capacity)
    if (taken := len(table.seats) + len(table.invited)) > capacity:
        reason = _("That leaves %(seats)d seats, and %(taken)d are taken. Choose more seats or a bigger set.")
        raise Refusal(reason, seats=capacity, taken=taken)
    table.game.take_rules(preset_name, rules)
    table.game.capacity, table.game.clock_seconds = capacity, clock


def _terms(game: Game) -> tuple[object, ...]:
    return game.preset, game.rule_values, game.suits_hand, game.capacity, game.clock_seconds


def move_up(seen: Table, host: Player, seat_id: int) -> Table:
    """Change places with whoever plays just before."""
    with changing(seen) as table:
        permissions.require_host(table, host)
        seats, at = table.seats, permissions.require_taken(table, seat_id).index
        seats[at - 1], seats[at] = seats[at], seats[at - 1]
        _renumber(table)
    return table


def shuffle(seen: Table, host: Player) -> Table:
    with changing(seen) as table:
        permissions.require_host(table, host)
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
