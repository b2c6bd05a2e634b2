"""Every open home page. A game is read again only when it has changed, and a page made again only when it would."""

from collections.abc import Hashable
from itertools import islice
from typing import NamedTuple

from games.models import Game
from games.presenters._lobby_lines import Card, card_of, lobby_lines
from games.presenters._panels import home_panels
from games.presenters.lines import Lines
from games.presenters.stencils import Stencils
from games.queries._home_pages import open_games, public_tables
from games.queries.lobby import MAX_LISTED, Listing, listings
from games.services import notices

_Public = list[tuple[Card, frozenset[int | None]]]
_NOTHING = Lines()


class HomePage(NamedTuple):
    language: str
    player_id: int | None
    is_private_only: bool = False


class Home(NamedTuple):
    lists: Lines
    panels: Lines


class LiveLobby:
    """For one thread at a time."""

    def __init__(self, rest_seconds: float = 0) -> None:
        self.rest_seconds = rest_seconds
        self.groups: set[str] = set()
        self.games: dict[int, Listing] = {}  # The viewers' own.
        self._public: list[_Public] = []
        self._last: dict[HomePage, tuple[Hashable, Lines]] = {}

    def render(self, pages: set[HomePage], *, rereads_all: bool) -> dict[HomePage, Home]:
        if rereads_all:
            public = [[(card_of(listing), hidden) for listing, hidden in tables] for tables in public_tables()]
            if public != self._public:
                self._public, self._last = public, {}
        mine = open_games({page.player_id for page in pages if page.player_id})
        self._read(set().union(*mine.values()))
        self._last = {page: self._page(page, frozenset(mine.get(page.player_id or 0, ()))) for page in pages}
        panels, groups = home_panels({(page.language, page.player_id) for page in pages if page.player_id})
        self.groups = {notices.LOBBY, *map(notices.game_group, self.games), *groups}
        return {
            page: Home(lines, panels.get((page.language, page.player_id or 0), _NOTHING))
            for page, (_games, lines) in self._last.items()
        }

    def _read(self, wanted: set[tuple[int, int]]) -> None:
        kept = {pk: self.games[pk] for pk, version in wanted if pk in self.games}
        stale = [pk for pk, version in wanted if pk not in kept or kept[pk].game.version < version]
        self.games = kept | {listing.game.pk: listing for listing in listings(Game.objects.filter(pk__in=stale))}

    def _page(self, page: HomePage, games: frozenset[tuple[int, int]]) -> tuple[Hashable, Lines]:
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
        return games, lobby_lines(
            Stencils(page.language), mine, to_join, to_watch, is_private_only=page.is_private_only
        )
