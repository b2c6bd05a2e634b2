"""The part of a club's page that is kept up to date."""

from functools import cache
from typing import NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from games.clubs.now import clubs_now
from games.clubs.panels import Leaders, club_panel
from games.clubs.queries import membership, with_figures
from games.live.consumers import RELOAD
from games.live.feeds import Hub
from games.live.html import NOTHING, active_language, in_language
from games.live.threads import background
from games.models import Member
from games.players.consumers import PlayerConsumer
from games.tables.changes import game_group


class ClubPage(NamedTuple):
    language: str
    zone: str
    player_id: int


class Shown(NamedTuple):
    now: SafeString = NOTHING
    leaders: SafeString = NOTHING
    trophy: SafeString = NOTHING


class LiveClub:
    """Every open page of one club. Whoever is no longer in it gets nothing."""

    rest_seconds = 0.5

    def __init__(self, club_id: int) -> None:
        self._club_id = club_id
        self.groups: set[str] = set()
        self._leaders: dict[ClubPage, tuple[SafeString, SafeString]] = {}  # With the trophy.

    def render(self, pages: set[ClubPage], *, rereads_all: bool) -> dict[ClubPage, Shown]:
        shown = dict.fromkeys(pages, Shown())
        if now := clubs_now([self._club_id]).get(self._club_id):
            self.groups = {now.club.group, *(game_group(table.listing.game.pk) for table in now.tables)}
            members = set(now.club.members.active().values_list("player", flat=True))
            self._leaders = {page: self._leaders[page] for page in pages & self._leaders.keys() if not rereads_all}
            read_leaders = cache(lambda: Leaders(now.club, with_figures(now.club)))  # No move changes them.
            for page in pages:
                if page.player_id in members:
                    with in_language(page.language), timezone.override(page.zone):
                        if page not in self._leaders:
                            self._leaders[page] = read_leaders().panel(page.player_id), read_leaders().trophy_card()
                        shown[page] = Shown(club_panel(now, page.player_id), *self._leaders[page])
        return shown


class MemberConsumer(PlayerConsumer):
    def member(self) -> Member | None:
        member = self.player and membership(self.scope["url_route"]["kwargs"]["club"], self.player)
        return member if member and member.is_active and not member.club.is_closed else None


class ClubConsumer(MemberConsumer):
    async def open_page(self) -> bool:
        if (member := await background.run(self.member)) is None:
            return False
        page = ClubPage(active_language(), timezone.get_current_timezone_name(), member.person.pk)
        self.hub = Hub.enter(member.club.group, lambda: LiveClub(member.club_id), self.changed, page)
        return True

    async def show(self) -> None:
        shown = self.hub and self.hub.feed.latest(self.changed)
        if shown == Shown():  # The page reloads, and says why.
            await self.hang_up(RELOAD)
        elif shown:
            await self.out.tell_if_new("page", shown.now)
            await self.out.tell_if_new("panels", shown.leaders)
            await self.out.tell_if_new("trophy", shown.trophy)
