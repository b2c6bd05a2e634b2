"""The snapshot of one game at one version, and finding a game by its code."""

from dataclasses import dataclass, field, replace
from functools import reduce
from typing import TypeVar

from django.db.models import Prefetch
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games import engine
from games.common.rate_limits import count_guess
from games.common.refusals import TooMany
from games.engine import DRAW
from games.models import Deal, Game, JoinRequest, Member, Move, Origin, Player, Round, Score, Seat, Status
from games.models.codes import tidy_code
from games.models.names import name_key

R = TypeVar("R", Game, Seat)


def _copy(row: R) -> R:
    """As `copy.copy`, which takes twice as long since it looks the model up by name."""
    new = object.__new__(type(row))
    vars(new).update(row.__getstate__())
    return new


@dataclass
class Table:
    """Holds secrets, so it never reaches a template. Shared between sockets, so only a `copy` is ever changed."""

    game: Game
    seats: list[Seat]
    barred: frozenset[int] = frozenset()
    round: Round | None = None  # The latest one dealt.
    position: engine.Round | None = None
    scores: dict[int, tuple[int, ...]] = field(default_factory=dict)  # By seat, under each finished round's double.
    is_rematch: bool = False  # Known only before the deal.
    invited: tuple[Player, ...] = ()  # Those for whom a rematch or an invitation still keeps a seat.
    movers: tuple[str, ...] = ()  # The `Move.By` of each of the position's events.
    rematch_status: str = ""  # Of the rematch of this game, if there is one.
    requests: tuple[JoinRequest, ...] = ()  # Those not yet closed, oldest first.
    deal: Deal | None = None  # If this is a try at a daily deal.

    def copy(self) -> "Table":
        return replace(self, game=_copy(self.game), seats=list(map(_copy, self.seats)), scores=dict(self.scores))

    @property
    def is_deserted(self) -> bool:
        """Of several people, one is left."""
        return len(self.people) > 1 and len(self.people) - len(self.left) == 1

    def seat_of(self, player_id: int | None) -> Seat | None:
        for seat in self.seats if player_id else ():
            if seat.player_id == player_id:
                return seat
        return None

    def has_place_for(self, player_id: int, name: str) -> bool:
        """Whether they have a seat, or one is kept in their name."""
        return any(seat.player_id == player_id or name_key(seat.kept_for) == name_key(name) for seat in self.seats)

    def seats_at(self, player_id: int | None) -> list[Seat]:
        """The seats that are played on this person's device, their own among them."""
        return [
            seat
            for seat in (self.seats if player_id else ())
            if not seat.has_left and player_id in (seat.player_id, seat.device_id)
        ]

    def others_with_a_page(self, player_id: int | None) -> list[Player]:
        seated = [seat.player for seat in self.seats if seat.player]
        return [player for player in seated if player.has_page and player.pk != player_id]

    def view_of(self, seat: Seat) -> engine.SeatView:
        assert self.position, "there is no view before the deal"
        return engine.seat_view(self.position, seat.index, self.scores)

    @property
    def seed(self) -> str:
        """For a bot's choice in this position. It owes nothing to the deck."""
        return f"{self.game.pk}:{self.game.position_version}"

    @property
    def names(self) -> list[str]:
        """By seat, for sentences. The seats themselves show who is a guest, so these do only where two are alike."""
        short = [seat.short_name for seat in self.seats]
        return [seat.name if short.count(seat.short_name) > 1 else seat.short_name for seat in self.seats]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_bot]

    @property
    def at_hand(self) -> list[Seat]:
        """The people who are playing their own tiles."""
        return [seat for seat in self.seats if not seat.is_automatic]

    @property
    def holding(self) -> list[Seat]:
        """Those who have stopped the countdown to the next round."""
        return [seat for seat in self.at_hand if seat.hold == Seat.Hold.HOLDING]

    @property
    def acting_host_id(self) -> int | None:
        """The host, or if they have walked out or deleted their account, the next person who has not."""
        return None if self.game.is_pickup else next(iter(self.hosts_in_line), None)

    @property
    def hosts_in_line(self) -> list[int]:
        """The host, and then the others who are still playing on a device of their own."""
        staying = [seat.player for seat in self.seats if seat.player and not (seat.has_left or seat.device_id)]
        able = [each.pk for each in staying if each.has_own_device and not each.is_deleted]
        return sorted(able, key=lambda pk: pk != self.game.host_id)

    @property
    def free_seats(self) -> int:
        return self.game.capacity - len(self.seats) - len(self.invited)

    @property
    def left(self) -> set[int]:
        return {seat.index for seat in self.seats if seat.has_left}

    @property
    def totals(self) -> list[int]:
        return [sum(points[seat.index] for points in self.scores.values()) for seat in self.seats]

    @property
    def to_move(self) -> Seat | None:
        if self.game.status != Status.PLAYING or self.position is None or self.position.turn is None:
            return None
        return self.seats[self.position.turn]


def named_seats(path: str = "seats") -> "Prefetch[str]":
    """For `prefetch_related`, so that a list of games can print who sat at each."""
    return Prefetch(path, Seat.objects.select_related("player"))


def find_game(typed_code: str, player_id: int | None, *, to_relive: bool = False) -> int | None:
    """One that this person may not see is not found."""
    games = Game.objects.seen_by(player_id, to_relive=to_relive)
    return games.filter(code=tidy_code(typed_code)).values_list("pk", flat=True).first()


def current_version(game_id: int) -> int:
    return Game.objects.values_list("version", flat=True).get(pk=game_id)


def load_table(game_id: int) -> Table:
    while True:
        game = Game.objects.get(pk=game_id)
        seats = list(Seat.objects.filter(game=game_id).select_related("player"))
        is_waiting = game.status == Status.WAITING
        barred = frozenset(game.barred.values_list("pk", flat=True) if is_waiting else ())
        is_rematch = is_waiting and Game.objects.filter(rematch=game_id).exists()
        keeps_seats = is_rematch or (is_waiting and game.origin == Origin.INVITATION)
        invited = tuple(game.invited.order_by("pk")) if keeps_seats else ()
        requests = _requests(game)
        rounds = [] if is_waiting else list(Round.objects.filter(game=game_id))
        moves = _moves(rounds[-1]) if rounds else []
        scored = list(Score.objects.filter(round__in=rounds).values_list("round", "seat", "points"))
        # Readers take no lock. Every write raises the version, so an unchanged one means that the reads agree.
        if game.ended_at or current_version(game_id) == game.version:
            break
    _introduce(game, seats, [seat.player for seat in seats if seat.player], _known_guests(game, seats))
    points = {(round_id, seat_id): score for round_id, seat_id, score in scored}
    finished = [round_ for round_ in rounds if (round_.pk, seats[0].pk) in points]
    scores = {round_.double: tuple(points[round_.pk, seat.pk] for seat in seats) for round_ in finished}
    table = Table(game, seats, barred, None, None, scores, is_rematch, invited, requests=requests)
    if game.deal_id:
        table.deal = Deal.objects.get(pk=game.deal_id)
    if game.rematch_id:
        table.rematch_status = Game.objects.values_list("status", flat=True).get(pk=game.rematch_id)
    if rounds:
        table.round = rounds[-1]
        dealt = engine.deal(game.rules, len(seats), table.round.tiles, [round_.double for round_ in rounds[:-1]])
        table.position, table.movers = _played(dealt, moves), tuple(by for _, by in moves)
    return table


def reload_table(seen: Table) -> Table:
    """The game as it now is. If nothing but moves has happened since `seen`, only those are replayed."""
    if seen.to_move and seen.round and seen.position:
        moves = _moves(seen.round)[len(seen.position.events) :]
        # The game last, so that its version vouches for the reads before it.
        seats, game = list(Seat.objects.filter(game=seen.game.pk)), Game.objects.get(pk=seen.game.pk)
        position = _played(seen.position, moves)
        if game.version == seen.game.version + len(moves) and not position.ending:
            known = {seat.player_id for seat in seen.seats if seat.is_known}
            _introduce(game, seats, [seat.player for seat in seen.seats if seat.player], known)
            movers = (*seen.movers, *(by for _, by in moves))
            return replace(seen, game=game, seats=seats, position=position, movers=movers)
    return load_table(seen.game.pk)


def _requests(game: Game) -> tuple[JoinRequest, ...]:
    if game.ended_at or not game.has_requests:
        return ()
    return tuple(game.join_requests.exclude(state=JoinRequest.State.CLOSED).select_related("player"))


def _moves(round_: Round) -> list[tuple[str, str]]:
    return list(Move.objects.filter(round=round_).values_list("text", "by"))


def _played(position: engine.Round, moves: list[tuple[str, str]]) -> engine.Round:
    return reduce(engine.Round.play, (engine.parse_move(text) for text, _ in moves), position)


def _known_guests(game: Game, seats: list[Seat]) -> set[int | None]:
    """Those who are at their own club's table, and share a name with nobody there."""
    names = [seat.short_name for seat in seats]
    guests = [
        each.player for each in seats if each.player and each.player.is_guest and names.count(each.short_name) == 1
    ]
    if game.deal_id or not guests:
        return set()
    members = Member.objects.active().filter(club__games__game=game, player__in=guests)
    return set(members.values_list("player", flat=True))


def _introduce(game: Game, seats: list[Seat], people: list[Player], known: set[int | None]) -> None:
    """A snapshot is whole, so that rendering it needs no query."""
    by_id: dict[int | None, Player] = {player.pk: player for player in people}
    game.paused_by = by_id.get(game.paused_by_id)
    for seat in seats:
        seat.player, seat.is_known = by_id.get(seat.player_id), seat.player_id in known


def next_up(table: Table, seats: list[Seat]) -> Seat | None:
    """The first of them to move, from the turn now in play onwards."""
    if (to_move := table.to_move) is None:
        return None
    playing = [seat for seat in seats if not seat.is_automatic]
    return min(playing, key=lambda seat: (seat.index - to_move.index) % len(table.seats), default=None)


def turn_key(table: Table, seats: list[Seat]) -> str:
    """Changes when one of them ends a turn. So the curtain falls by itself, and a move has nothing more to write."""
    assert table.round
    assert table.position
    indexes = {seat.index for seat in seats}
    turns = sum(seat in indexes and move != DRAW for seat, move in table.position.events)
    # With who they are, or the count could fall back to an old one when a seat moves to another device.
    return f"{table.round.number}.{sum(1 << index for index in indexes)}.{turns}"


def uncovered(table: Table, seats: list[Seat]) -> Seat | None:
    seat = next_up(table, seats)
    return seat if seat and seat.uncovered_for == turn_key(table, seats) else None


def look_up_code(request: HttpRequest, typed: str, player_id: int | None, *, to_relive: bool = False) -> int | None:
    """The game with this code. Past the limit even a right guess is refused, except to those who sit there."""
    game_id = find_game(typed, player_id, to_relive=to_relive)
    if not count_guess(request, is_right=game_id is not None):
        require_own_table(game_id, player_id)
    return game_id


def require_own_table(game_id: int | None, player_id: int | None) -> None:
    if not (player_id and Seat.objects.filter(game=game_id, player=player_id).exists()):
        raise TooMany(_("Too many wrong codes. Please wait a minute."))
