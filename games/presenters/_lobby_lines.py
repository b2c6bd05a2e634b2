"""The home page's lists of tables. Each table is rendered once, for everyone who has it listed."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse
from django.utils import translation

from games.models import Player, Seat, Status
from games.models.games import Preset
from games.models.players import Kind
from games.presenters._markup import render_lines
from games.presenters.lines import Lines
from games.presenters.stencils import Stencils
from games.queries.lobby import Listing

_AVATARS = 4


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


def lobby_lines(
    stencil: Stencils,
    mine: Sequence[Card] | None,
    to_join: Sequence[Card],
    to_watch: Sequence[Card],
    *,
    is_private_only: bool = False,
) -> Lines:
    """`mine` is None for a visitor. Public tables are not offered to those who could not sit at one."""
    if is_private_only:
        to_join = to_watch = ()
    lists = {"mine": mine or (), "to_join": to_join, "to_watch": to_watch}
    return stencil(
        "lobby",
        {name: Lines([listing_line(stencil.language, card) for card in cards]) for name, cards in lists.items()},
        is_signed_in=mine is not None,
        is_private_only=is_private_only,
        has_mine=bool(mine),
        has_any_to_join=bool(to_join),
        has_any_to_watch=bool(to_watch),
    )


@lru_cache(maxsize=4096)
def listing_line(language: str, card: Card) -> str:
    with translation.override(language):
        sitters = [(sitter.worded, sitter.level, sitter.face) for sitter in card.sitters]
        context = {
            "card": card,
            "url": reverse("table", args=[card.code]),
            "names": [name for name, _level, _face in sitters],
            "avatars": [(name[0].upper(), level, face) for name, level, face in sitters[:_AVATARS]],
            "preset": Preset(card.preset).label,
            "status": Status(card.status).label,
        }
        return " ".join(render_lines("home/listing.html", context))
