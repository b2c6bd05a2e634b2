"""The home page's lists of tables. Each table is rendered once, for everyone who has it listed."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from games.models import Status
from games.models.games import Preset
from games.presenters._markup import render_lines
from games.presenters.lines import Lines
from games.presenters.stencils import Stencils
from games.queries.lobby import Listing

_AVATARS = 4


class Card(NamedTuple):
    """All that a listing shows, in no language."""

    code: str
    sitters: tuple[tuple[str, str, str], ...]  # Each name, bot level and face. A deleted account has no name.
    preset: str
    is_rated: bool
    status: str
    capacity: int
    is_my_turn: bool
    is_invitation: bool


def card_of(listing: Listing) -> Card:
    game = listing.game
    sitters = [
        ("" if seat.player and seat.player.is_deleted else seat.name, seat.bot_level, seat.face)
        for seat in listing.seats
    ]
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
    stencil: Stencils, mine: Sequence[Card] | None, to_join: Sequence[Card], to_watch: Sequence[Card]
) -> Lines:
    """`mine` is None for a visitor."""
    lists = {"mine": mine or (), "to_join": to_join, "to_watch": to_watch}
    return stencil(
        "lobby",
        {name: Lines([_line(stencil.language, card) for card in cards]) for name, cards in lists.items()},
        is_signed_in=mine is not None,
        has_mine=bool(mine),
        has_any_to_join=bool(to_join),
        has_any_to_watch=bool(to_watch),
    )


@lru_cache(maxsize=4096)
def _line(language: str, card: Card) -> str:
    with translation.override(language):
        sitters = [(name or _("Former player"), level, face) for name, level, face in card.sitters]
        context = {
            "card": card,
            "url": reverse("table", args=[card.code]),
            "names": [name for name, _level, _face in sitters],
            "avatars": [(name[0].upper(), level, face) for name, level, face in sitters[:_AVATARS]],
            "preset": Preset(card.preset).label,
            "status": Status(card.status).label,
        }
        return " ".join(render_lines("home/listing.html", context))
