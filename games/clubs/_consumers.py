"""The socket behind a club's page, and an evening's."""

from django.utils import translation

from games.clubs._models import Member
from games.clubs._presenters.live import ClubPage, LiveClub
from games.clubs._queries.members import membership
from games.consumers._hub import Hub, HubConsumer
from games.consumers._workers import background
from games.consumers.live import SIGNED_OUT
from games.presenters.lines import Lines


class ClubConsumer(HubConsumer):
    _shown: Lines | None = None

    async def enter(self) -> bool:
        route = self.scope["url_route"]["kwargs"]
        evening_id = route.get("evening_id")
        if (member := await background.run(self._member, route["club"], evening_id)) is None:
            return False
        page = ClubPage(translation.get_language() or "en", member.player_id, evening_id)
        self.hub = Hub.enter(member.club.group, lambda: LiveClub(member.club_id), self.changed, page)
        return True

    def _member(self, code: str, evening_id: int | None) -> Member | None:
        member = self.player and membership(code, self.player)
        if not (member and member.is_active) or member.club.is_closed:
            return None
        return member if evening_id is None or member.club.evenings.filter(pk=evening_id).exists() else None

    async def show(self) -> None:
        lines = self.hub.feed.latest(self.changed)
        if lines == Lines():
            await self.hang_up(SIGNED_OUT)  # The page reloads, and says why.
        elif lines and lines != self._shown:
            self._shown = lines
            await self.out.tell_html("page", lines)
