"""The parts of a club's page, and an evening's, that are kept up to date."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from games.clubs.queries import OpenTable, membership, open_tables, with_figures
from games.clubs.standings import board
from games.common.formats import listed
from games.live.feeds import Hub
from games.live.html import NOTHING, active_language, in_language, joined, render
from games.live.threads import background
from games.models import Club, Evening, Member
from games.models.tables import LIVE
from games.players.consumers import PlayerConsumer
from games.tables.changes import game_group
from games.tables.render.listings import card_of, listing_line
from games.tables.render.result import headline


def gathering(tables: Sequence[OpenTable]) -> str:
    names = [seat.short_name for table in tables for seat in table.gathered]
    sentence = ngettext("%(names)s is waiting at the table.", "%(names)s are waiting at the table.", len(names))
    return sentence % {"names": listed(names)} if names else ""


def tables_now(club: Club, tables: Sequence[OpenTable]) -> SafeString:
    dealt = [table.listing for table in tables if not table.is_waiting]
    context = {
        "gathering": gathering(tables),
        "gathered": [seat for table in tables for seat in table.gathered],
        "evening": club.evenings.under_way().first(),
        "listings": joined([listing_line(card_of(listing)) for listing in dealt]),
        "has_paused": any(listing.game.status not in LIVE for listing in dealt),
        "is_in_play": any(table.is_in_play for table in tables),
    }
    return render("clubs/now.html", **context)


def evening_now(evening: Evening, tables: Sequence[OpenTable]) -> SafeString:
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
    return render("clubs/board.html", **context)


class ClubPage(NamedTuple):
    language: str
    player_id: int
    evening_id: int | None


class LiveClub:
    """Every open page of one club. Whoever is no longer in it gets nothing."""

    rest_seconds = 0.5

    def __init__(self, club_id: int) -> None:
        self._club_id = club_id
        self.groups: set[str] = set()

    def render(self, pages: set[ClubPage], *, rereads_all: bool) -> dict[ClubPage, SafeString]:
        club = Club.objects.filter(pk=self._club_id, is_closed=False).first()
        if club is None:
            return dict.fromkeys(pages, NOTHING)
        members, tables = set(club.members.active().values_list("player", flat=True)), open_tables([club.pk])
        self.groups = {club.group, *(game_group(table.listing.game.pk) for table in tables)}

        @cache
        def shown(language: str, evening_id: int | None) -> SafeString:
            with in_language(language):
                return evening_now(club.evenings.get(pk=evening_id), tables) if evening_id else tables_now(club, tables)

        return {page: shown(page.language, page.evening_id) if page.player_id in members else NOTHING for page in pages}


class ClubConsumer(PlayerConsumer):
    async def open_page(self) -> bool:
        route = self.scope["url_route"]["kwargs"]
        evening_id = route.get("evening_id")
        if (member := await background.run(self._member, route["club"], evening_id)) is None:
            return False
        page = ClubPage(active_language(), member.person.pk, evening_id)
        self.hub = Hub.enter(member.club.group, lambda: LiveClub(member.club_id), self.changed, page)
        return True

    def _member(self, code: str, evening_id: int | None) -> Member | None:
        member = self.player and membership(code, self.player)
        if not (member and member.is_active) or member.club.is_closed:
            return None
        return member if evening_id is None or member.club.evenings.filter(pk=evening_id).exists() else None
