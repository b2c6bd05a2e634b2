"""A table as a line in a list. Each is rendered once, for everyone who has it listed."""

from functools import lru_cache
from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.safestring import SafeString

from games.live.html import in_language, on_one_line, render
from games.models import Game, Kind, Player, Preset, Seat, Status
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
    face: str
    kind: str = Kind.ACCOUNT
    is_deleted: bool = False

    @classmethod
    def of(cls, seat: Seat) -> "_Sitter":
        if (player := seat.player) is None:
            return cls(seat.short_name, seat.bot_level, "")
        return cls(
            player.guest_name if player.is_guest else player.username, "", player.face, player.kind, player.is_deleted
        )

    @property
    def worded(self) -> str:
        return str(Player(username=self.name, guest_name=self.name, kind=self.kind, is_deleted=self.is_deleted))


class Card(NamedTuple):
    """All that a listing shows, in no language."""

    code: str
    sitters: tuple[_Sitter, ...]
    preset: str
    is_rated: bool
    status: str
    capacity: int
    is_my_turn: bool
    is_invitation: bool


def card_of(listing: Listing) -> Card:
    game = listing.game
    sitters = [_Sitter.of(seat) for seat in listing.seats]
    return Card(
        game.code,
        tuple(sitters),
        game.preset,
        game.is_rated,
        game.status,
        game.capacity,
        listing.is_my_turn,
        listing.is_invitation,
    )


@lru_cache(maxsize=4096)
def listing_line(language: str, card: Card) -> SafeString:
    with in_language(language):
        sitters = [(sitter.worded, sitter.level, sitter.face) for sitter in card.sitters]
        context = {
            "card": card,
            "url": reverse("table", args=[card.code]),
            "names": [name for name, _level, _face in sitters],
            "avatars": [(name[0].upper(), level, face) for name, level, face in sitters[:_AVATARS]],
            "preset": Preset(card.preset).label,
            "status": Status(card.status).label,
        }
        return on_one_line(render("tables/listing.html", **context))
