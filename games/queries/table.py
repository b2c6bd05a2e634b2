"""The snapshot of one game at one version."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.db.models import Prefetch

from games import engine
from games.models import Game, Round, Score, Seat, Status
from games.models.codes import tidy_code
from games.models.rows import twin


@dataclass
class Table:
    """Holds secrets, so it never reaches a template. Shared between sockets, so only a `copy` is ever changed."""

    game: Game
    seats: list[Seat]
    barred: frozenset[int]
    round: Round | None  # The latest one dealt.
    position: engine.Round | None
    scores: dict[int, tuple[int, ...]]  # Points by seat, under the double that opened each finished round.

    def copy(self) -> "Table":
        return replace(self, game=twin(self.game), seats=[twin(seat) for seat in self.seats], scores=dict(self.scores))

    def seat_of(self, player_id: int | None) -> Seat | None:
        return next((seat for seat in self.people if seat.player_id == player_id), None)

    def view_of(self, seat: Seat) -> engine.SeatView:
        assert self.position, "there is no view before the deal"
        return engine.seat_view(self.position, seat.index, self.scores)

    @property
    def seed(self) -> str:
        """For a bot's choice in this position. It owes nothing to the deck."""
        return f"{self.game.pk}:{self.game.position_version}"

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.is_bot]

    @property
    def at_hand(self) -> list[Seat]:
        """The people who are playing their own tiles."""
        return [seat for seat in self.seats if not seat.is_automatic]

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


def find_game(typed_code: str) -> int | None:
    return Game.objects.filter(code=tidy_code(typed_code)).values_list("pk", flat=True).first()


def current_version(game_id: int) -> int:
    return Game.objects.values_list("version", flat=True).get(pk=game_id)


def current_versions(game_ids: Iterable[int]) -> list[tuple[int, int, int]]:
    """Each game's id, version and chat version."""
    return list(Game.objects.filter(pk__in=game_ids).values_list("pk", "version", "chat_version"))


def load_table(game_id: int) -> Table:
    while True:
        game = Game.objects.select_related("rematch", "paused_by").get(pk=game_id)
        seats = list(game.seats.select_related("player"))
        barred = frozenset(game.barred.values_list("pk", flat=True) if game.status == Status.WAITING else ())
        rounds = list(game.rounds.all())
        moves = list(rounds[-1].moves.values_list("text", flat=True)) if rounds else []
        points = list(Score.objects.filter(round__game=game).order_by("seat__index").values_list("round_id", "points"))
        # Readers take no lock. Every write raises the version, so an unchanged one means that these reads agree.
        if current_version(game_id) == game.version:
            break

    scores = {round_.double: tuple(score for pk, score in points if pk == round_.pk) for round_ in rounds}
    table = Table(game, seats, barred, None, None, {double: row for double, row in scores.items() if row})
    if rounds:
        table.round = rounds[-1]
        table.position = engine.deal(game.rules, len(seats), table.round.tiles, list(scores)[:-1])
        for move in moves:
            table.position = table.position.play(engine.parse_move(move))
    return table
