"""The parts of a club's pages that are kept up to date."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import get_language, ngettext

from games.clubs._models import Club, Evening
from games.clubs._queries.evenings import board
from games.clubs._queries.members import with_figures
from games.clubs._queries.tables import OpenTable, open_tables
from games.models.games import LIVE
from games.presenters import words
from games.presenters._lobby_lines import card_of, listing_line
from games.presenters._markup import render_lines
from games.presenters._results import headline
from games.presenters.lines import Lines
from games.services import notices


def gathering(tables: Sequence[OpenTable]) -> str:
    names = [seat.short_name for table in tables for seat in table.gathered]
    sentence = ngettext("%(names)s is waiting at the table.", "%(names)s are waiting at the table.", len(names))
    return sentence % {"names": words.listed(names)} if names else ""


def tables_now(club: Club, tables: Sequence[OpenTable]) -> Lines:
    dealt = [table.listing for table in tables if not table.is_waiting]
    context = {
        "gathering": gathering(tables),
        "gathered": [seat for table in tables for seat in table.gathered],
        "evening": club.evenings.under_way().first(),
        "listings": Lines([listing_line(get_language(), card_of(listing)) for listing in dealt]).html,
        "has_paused": any(listing.game.status not in LIVE for listing in dealt),
        "is_in_play": any(table.is_in_play for table in tables),
    }
    return render_lines("clubs/now.html", context)


def evening_now(evening: Evening, tables: Sequence[OpenTable]) -> Lines:
    playing = {table.entry.pk: table.listing for table in tables}
    latest = evening.games.filter(draw=evening.draws).select_related("game").order_by("pk")
    rows = board(evening, with_figures(evening.club))
    context = {
        "evening": evening,
        "rows": rows,
        "headline": headline([row.member.name for row in rows if row.rank == 1]) if rows and rows[0].rank else "",
        "draws": range(1, evening.draws + 1),
        "tables": [(number, playing[each.pk]) for number, each in enumerate(latest, 1) if each.pk in playing],
    }
    return render_lines("clubs/board.html", context)


class ClubPage(NamedTuple):
    language: str
    player_id: int
    evening_id: int | None


class LiveClub:
    """Every open page of one club. Whoever is no longer in it gets no lines at all."""

    rest_seconds = 0.5

    def __init__(self, club_id: int) -> None:
        self._club_id = club_id
        self.groups: set[str] = set()

    def render(self, pages: set[ClubPage], *, rereads_all: bool) -> dict[ClubPage, Lines]:
        club = Club.objects.filter(pk=self._club_id, is_closed=False).first()
        if club is None:
            return dict.fromkeys(pages, Lines())
        members, tables = set(club.members.active().values_list("player", flat=True)), open_tables([club.pk])
        self.groups = {club.group, *(notices.game_group(table.listing.game.pk) for table in tables)}

        @cache
        def shown(language: str, evening_id: int | None) -> Lines:
            with translation.override(language):
                return evening_now(club.evenings.get(pk=evening_id), tables) if evening_id else tables_now(club, tables)

        return {page: shown(page.language, page.evening_id) if page.player_id in members else Lines() for page in pages}
