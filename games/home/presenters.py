"""Every open home page. A game is read again only when it has changed, and a page made again only when it would."""

from collections.abc import Hashable
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from games.home.next_up import NextUp
from games.home.queries import MAX_LISTED, PublicTable, open_games, public_tables
from games.live.html import NOTHING, active_language, in_language, joined, render
from games.models import Game, Player
from games.players.permissions import Can, may, why_not
from games.tables.changes import LOBBY, game_group
from games.tables.render.listings import Listing, card_of, listing_line, listings


class HomePage(NamedTuple):
    language: str
    player_id: int | None
    zone: str = "UTC"
    is_private_only: bool = False
    is_plain: bool = False  # Someone who is looked after sees little but the one button.
    why_no_play: str = ""

    @classmethod
    def of(cls, player: Player | None) -> "HomePage":
        if player is None:
            return cls(active_language(), None)
        is_private_only = player.is_looked_after or not may(player, Can.PLAY, Can.JOIN_PUBLIC)
        zone = timezone.get_current_timezone_name()
        return cls(
            active_language(), player.pk, zone, is_private_only, player.is_looked_after, why_not(player, Can.PLAY)
        )


class Home(NamedTuple):
    lists: SafeString
    panels: SafeString


_Versions = frozenset[tuple[int, int]]  # The id and version of each of someone's games.
_Panels = dict[HomePage, tuple[Hashable, SafeString]]  # Each with what it was made from.


class LiveLobby:
    """For one thread at a time."""

    def __init__(self, rest_seconds: float = 0) -> None:
        self.rest_seconds = rest_seconds
        self.groups: set[str] = set()
        self.games: dict[int, Listing] = {}  # The viewers' own.
        self._public: dict[str, list[PublicTable]] = {}
        self._last: dict[HomePage, tuple[_Versions, SafeString]] = {}
        self._next_up = NextUp()
        self._panels: _Panels = {}

    def render(self, pages: set[HomePage], *, rereads_all: bool) -> dict[HomePage, Home]:
        if rereads_all and (public := public_tables()) != self._public:
            self._public, self._last = public, {}
        player_ids = {page.player_id for page in pages if page.player_id}
        mine = open_games(player_ids)
        self._read(set().union(*mine.values()))
        self._last = {page: self._page(page, frozenset(mine.get(page.player_id or 0, ()))) for page in pages}
        self._next_up.read(player_ids, rereads_all=rereads_all)
        self.groups = {LOBBY, *map(game_group, self.games), *self._next_up.groups}

        kept = {} if rereads_all else self._panels
        self._panels = {page: self._panel(page, games, kept) for page, (games, _lines) in self._last.items()}
        return {page: Home(lines, self._panels[page][1]) for page, (_games, lines) in self._last.items()}

    def _panel(self, page: HomePage, games: _Versions, kept: _Panels) -> tuple[Hashable, SafeString]:
        if page.player_id is None:
            return None, NOTHING
        if page.why_no_play:
            with in_language(page.language):
                return None, render("home/banned.html", reason=page.why_no_play)
        key = games, self._next_up.key(page.player_id)
        if page in kept and kept[page][0] == key:
            return kept[page]
        with in_language(page.language), timezone.override(page.zone):
            return key, self._next_up.panel(page.player_id, [self.games[pk] for pk, _version in games], page.is_plain)

    def _read(self, wanted: set[tuple[int, int]]) -> None:
        kept = {pk: self.games[pk] for pk, version in wanted if pk in self.games}
        stale = [pk for pk, version in wanted if pk not in kept or kept[pk].game.version < version]
        self.games = kept | {listing.game.pk: listing for listing in listings(Game.objects.filter(pk__in=stale))}

    def _page(self, page: HomePage, games: _Versions) -> tuple[_Versions, SafeString]:
        last = self._last.get(page)
        if last and last[0] == games:
            return last
        found = [self.games[pk].as_seen_by(page.player_id or 0) for pk in {pk for pk, _version in games}]
        is_needless = page.is_plain and len(found) < 2
        cards = {"mine": [] if is_needless else [card_of(each) for each in sorted(found, key=lambda each: each.order)]}
        # Public tables are not offered to those who could not sit at one.
        for name, tables in () if page.is_private_only else self._public.items():
            cards[name] = [card for card, hidden_from in tables if page.player_id not in hidden_from][:MAX_LISTED]
        with in_language(page.language):
            lists = {name: joined(map(listing_line, each)) for name, each in cards.items()}
            return games, render("home/lists.html", **lists)


def render_home(player: Player | None) -> Home:
    """For the page itself, as its socket will have it."""
    page = HomePage.of(player)
    return LiveLobby().render({page}, rereads_all=True)[page]
