"""Every open home page. A game is read again only when it has changed, and a page made again only when it would."""

from collections.abc import Hashable, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from games.home.clubs import club_panels
from games.home.queries import MAX_LISTED, games_to_watch, my_games, open_games, open_tables, public_tables
from games.live.feeds import Hub
from games.live.html import NOTHING, active_language, in_language, joined, render
from games.models import Game, Player
from games.players.consumers import PlayerConsumer
from games.players.permissions import Can, may
from games.tables.changes import LOBBY, game_group
from games.tables.render.listings import Card, Listing, card_of, listing_line, listings

_Public = list[tuple[Card, frozenset[int | None]]]
GATHER_SECONDS = 0.25  # Broadcasts that come this close together are shown as one.


class HomePage(NamedTuple):
    language: str
    player_id: int | None
    is_private_only: bool = False

    @classmethod
    def of(cls, player: Player | None) -> "HomePage":
        return cls(active_language(), player.pk if player else None, bool(player and not may(player, Can.JOIN_PUBLIC)))


def render_lobby(player: Player | None) -> SafeString:
    mine = list(map(card_of, my_games(player))) if player else None
    to_join, to_watch = (list(map(card_of, found)) for found in (open_tables(player), games_to_watch(player)))
    return _lists(HomePage.of(player), mine, to_join, to_watch)


def _lists(
    page: HomePage, mine: Sequence[Card] | None, to_join: Sequence[Card], to_watch: Sequence[Card]
) -> SafeString:
    """`mine` is None for a visitor. Public tables are not offered to those who could not sit at one."""

    def lines(cards: Sequence[Card]) -> SafeString:
        return joined([listing_line(page.language, card) for card in cards])

    public = {} if page.is_private_only else {"to_join": lines(to_join), "to_watch": lines(to_watch)}
    with in_language(page.language):
        return render(
            "home/lists.html",
            is_signed_in=mine is not None,
            is_private_only=page.is_private_only,
            mine=lines(mine or ()),
            **public,
        )


class Home(NamedTuple):
    lists: SafeString
    panels: SafeString


class LiveLobby:
    """For one thread at a time."""

    def __init__(self, rest_seconds: float = 0) -> None:
        self.rest_seconds = rest_seconds
        self.groups: set[str] = set()
        self.games: dict[int, Listing] = {}  # The viewers' own.
        self._public: list[_Public] = []
        self._last: dict[HomePage, tuple[Hashable, SafeString]] = {}

    def render(self, pages: set[HomePage], *, rereads_all: bool) -> dict[HomePage, Home]:
        if rereads_all:
            public = [[(card_of(listing), hidden) for listing, hidden in tables] for tables in public_tables()]
            if public != self._public:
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
        to_join, to_watch = (
            list(islice((card for card, hidden_from in tables if page.player_id not in hidden_from), MAX_LISTED))
            for tables in self._public
        )
        mine = None
        if page.player_id:
            found = [self.games[pk].as_seen_by(page.player_id) for pk in {pk for pk, _version in games}]
            mine = [card_of(listing) for listing in sorted(found, key=lambda listing: listing.order)]
        return games, _lists(page, mine, to_join, to_watch)


class LobbyConsumer(PlayerConsumer):
    shown: SafeString | None = None
    _shown_panels = ""

    async def open_page(self) -> bool:
        self.hub = Hub.enter(LOBBY, lambda: LiveLobby(GATHER_SECONDS), self.changed, HomePage.of(self.player))
        return True

    async def show(self) -> None:
        if (home := self.hub.feed.latest(self.changed) if self.hub else None) is None:
            return
        is_first = self.shown is None
        if home.lists != self.shown:
            self.shown = home.lists
            await self.out.tell_html("page", home.lists)
        if self.player and (is_first or home.panels != self._shown_panels):
            self._shown_panels = home.panels
            await self.out.tell_html("panels", home.panels)

    async def login_changed(self, broadcast: dict[str, Any]) -> None:
        await super().login_changed(broadcast)
        if broadcast and self.hub:  # It may be an invitation. The periodic check comes with no broadcast.
            self.hub.feed.refresh()
