"""A table as a line in a list. Each is rendered once, for everyone who has it listed."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString

from games.live.html import cached_by_language, on_one_line, render
from games.models import Game, Player, Preset, Seat, Status
from games.models.names import shown_name
from games.tables.snapshot import named_seats

_AVATARS = 4


class Listing(NamedTuple):
    game: Game
    seats: list[Seat]
    is_my_turn: bool = False
    is_invitation: bool = False

    def as_seen_by(self, player_id: int) -> "Listing":
        """For someone who has a seat there, or else an invitation."""
        game, mine = self.game, next((seat for seat in self.seats if seat.player_id == player_id), None)
        if mine is None:
            return self._replace(is_invitation=True)
        on_my_device = [seat.index for seat in self.seats if player_id in (seat.player_id, seat.device_id)]
        waits = game.turn in on_my_device or (game.status == Status.BETWEEN and not mine.is_ready)
        return self._replace(is_my_turn=waits and mine.stand_in != Seat.StandIn.MODERATOR)

    @property
    def order(self) -> tuple[bool, bool, int]:
        """Invitations, then games that wait for this player, and otherwise the newest first."""
        return not self.is_invitation, not self.is_my_turn, -self.game.pk


def listings(games: QuerySet[Game]) -> list[Listing]:
    return [Listing(game, list(game.seats.all())) for game in games.prefetch_related(named_seats())]


class _Sitter(NamedTuple):
    name: str
    level: str
    face: str = ""
    kind: str = ""  # Empty for a bot, whose name is as it is stored.
    is_deleted: bool = False
    is_kept: bool = False

    @classmethod
    def of(cls, seat: Seat) -> "_Sitter":
        if (player := seat.player) is None:
            return cls(seat.kept_for or seat.bot_name, seat.bot_level, is_kept=bool(seat.kept_for))
        name = player.guest_name if player.is_guest else player.username
        return cls(name, "", player.face, player.kind, player.is_deleted)

    @property
    def worded(self) -> str:
        person = Player(username=self.name, guest_name=self.name, kind=self.kind, is_deleted=self.is_deleted)
        return str(person) if self.kind or self.is_kept else shown_name(self.name)


class Card(NamedTuple):
    """All that a listing shows, in no language."""

    code: str
    sitters: tuple[_Sitter, ...]
    preset: str
    is_rated: bool
    status: str
    capacity: int
    origin: str
    is_my_turn: bool
    is_invitation: bool


def card_of(listing: Listing) -> Card:
    game, seats, *marks = listing
    return Card(
        game.code,
        tuple(map(_Sitter.of, seats)),
        game.preset,
        game.is_rated,
        game.status,
        game.capacity,
        game.origin,
        *marks,
    )


@cached_by_language
def listing_line(card: Card) -> SafeString:
    names = [sitter.worded for sitter in card.sitters]
    avatars = [(name[0].upper(), each.level, each.face) for name, each in zip(names, card.sitters, strict=True)]
    labels = {"preset": Preset(card.preset).label, "status": Status(card.status).label}
    return on_one_line(render("tables/listing.html", card=card, names=names, avatars=avatars[:_AVATARS], **labels))
