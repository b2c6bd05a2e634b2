"""Each member's clubs, at the top of their home page."""

from collections import defaultdict
from collections.abc import Set
from functools import cache, lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.clubs.consumers import gathering
from games.clubs.queries import OpenTable, open_tables
from games.live.html import in_language, joined, render
from games.models import Club, Evening, Member, Status
from games.tables.changes import game_group


class _Card(NamedTuple):
    code: str
    name: str
    face: str
    gathering: str = ""
    state: str = ""


def club_panels(viewers: Set[tuple[str, int]]) -> tuple[dict[tuple[str, int], SafeString], set[str]]:
    """By language and player, with the groups whose broadcasts may outdate them. Its queries do not grow with them."""
    found = Member.objects.current().filter(player__in={pk for _language, pk in viewers}, club__is_closed=False)
    mine = defaultdict(list)
    for player_id, club_id, status in found.order_by("pk").values_list("player", "club", "status"):
        mine[player_id].append((club_id, status == Member.Status.ACTIVE))
    if not mine:
        return {}, set()
    clubs = Club.objects.in_bulk({club_id for memberships in mine.values() for club_id, _is_in in memberships})
    evenings = set(Evening.objects.under_way().filter(club__in=list(clubs)).values_list("club", flat=True))
    tables = defaultdict(list)
    for table in open_tables(list(clubs)):
        tables[table.entry.club_id].append(table)

    @cache
    def panel(language: str, club_id: int, is_in: bool) -> SafeString:
        club = clubs[club_id]
        with in_language(language):
            news = (
                (gathering(tables[club_id]), _state(tables[club_id], club_id in evenings)) if is_in else ("", "invited")
            )
            return _render(language, _Card(club.code, club.name, club.face, *news))

    waiting = [table.listing.game.pk for of_one in tables.values() for table in of_one if table.is_waiting]
    return (
        {(language, pk): joined(panel(language, *each) for each in mine[pk]) for language, pk in viewers if pk in mine},
        {*(club.group for club in clubs.values()), *map(game_group, waiting)},
    )


def _state(tables: list[OpenTable], has_evening: bool) -> str:
    dealt = {table.listing.game.status for table in tables if not table.is_waiting}
    if has_evening:
        return "evening"
    if any(table.is_in_play for table in tables):
        return "playing"
    return "paused" if Status.PAUSED in dealt else "unfinished" if dealt else ""


@lru_cache(maxsize=1024)
def _render(language: str, card: _Card) -> SafeString:
    return render("clubs/panel.html", club=card)
