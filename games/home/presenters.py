"""Every open home page. A game is read again only when it has changed, and a page made again only when it would."""

from collections import defaultdict
from collections.abc import Hashable, Set
from functools import cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.clubs.consumers import gathering
from games.clubs.queries import OpenTable, open_tables
from games.home.queries import MAX_LISTED, PublicTable, open_games, public_tables
from games.live.html import NOTHING, active_language, fragment, in_language, joined, render
from games.models import Club, Evening, Game, Member, Player, Status
from games.players.permissions import Can, may
from games.tables.changes import LOBBY, game_group
from games.tables.render.listings import Listing, card_of, listing_line, listings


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
            news = gathering(tables[club_id]), _state(tables[club_id], club_id in evenings)
            card = _Card(club.code, club.name, club.face, *(news if is_in else ("", "invited")))
            return fragment("clubs/panel.html", club=card)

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


class HomePage(NamedTuple):
    language: str
    player_id: int | None
    is_private_only: bool = False

    @classmethod
    def of(cls, player: Player | None) -> "HomePage":
        return cls(active_language(), player.pk if player else None, bool(player and not may(player, Can.JOIN_PUBLIC)))


class Home(NamedTuple):
    lists: SafeString
    panels: SafeString


class LiveLobby:
    """For one thread at a time."""

    def __init__(self, rest_seconds: float = 0) -> None:
        self.rest_seconds = rest_seconds
        self.groups: set[str] = set()
        self.games: dict[int, Listing] = {}  # The viewers' own.
        self._public: dict[str, list[PublicTable]] = {}
        self._last: dict[HomePage, tuple[Hashable, SafeString]] = {}

    def render(self, pages: set[HomePage], *, rereads_all: bool) -> dict[HomePage, Home]:
        if rereads_all and (public := public_tables()) != self._public:
            self._public, self._last = public, {}
        mine = open_games({page.player_id for page in pages if page.player_id})
        self._read(set().union(*mine.values()))
        self._last = {page: self._page(page, frozenset(mine.get(page.player_id or 0, ()))) for page in pages}
        panels, groups = club_panels({(page.language, page.player_id) for page in pages if page.player_id})
        self.groups = {LOBBY, *map(game_group, self.games), *groups}
        return {
            page: Home(lines, panels.get((page.language, page.player_id or 0), NOTHING))
            for page, (_games, lines) in self._last.items()
        }

    def _read(self, wanted: set[tuple[int, int]]) -> None:
        kept = {pk: self.games[pk] for pk, version in wanted if pk in self.games}
        stale = [pk for pk, version in wanted if pk not in kept or kept[pk].game.version < version]
        self.games = kept | {listing.game.pk: listing for listing in listings(Game.objects.filter(pk__in=stale))}

    def _page(self, page: HomePage, games: frozenset[tuple[int, int]]) -> tuple[Hashable, SafeString]:
        last = self._last.get(page)
        if last and last[0] == games:
            return last
        found = [self.games[pk].as_seen_by(page.player_id or 0) for pk in {pk for pk, _version in games}]
        cards = {"mine": [card_of(listing) for listing in sorted(found, key=lambda listing: listing.order)]}
        # Public tables are not offered to those who could not sit at one.
        for name, tables in () if page.is_private_only else self._public.items():
            cards[name] = [card for card, hidden_from in tables if page.player_id not in hidden_from][:MAX_LISTED]
        with in_language(page.language):
            lists = {name: joined(map(listing_line, each)) for name, each in cards.items()}
            return games, render("home/lists.html", page=page, **lists)


def render_home(player: Player | None) -> Home:
    """For the page itself, as its socket will have it."""
    page = HomePage.of(player)
    return LiveLobby().render({page}, rereads_all=True)[page]
