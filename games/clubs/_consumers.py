"""The socket behind a club's page, and an evening's."""

from django.utils import translation

from games.clubs._models import Member
from games.clubs._presenters.live import ClubPage, LiveClub
from games.clubs._queries.members import membership
from games.consumers._hub import Hub, PageConsumer
from games.consumers._workers import background


class ClubConsumer(PageConsumer):
    async def enter(self) -> bool:
        route = self.scope["url_route"]["kwargs"]
        evening_id = route.get("evening_id")
        if (member := await background.run(self._member, route["club"], evening_id)) is None:
            return False
        page = ClubPage(translation.get_language() or "en", member.person.pk, evening_id)
        self.hub = Hub.enter(member.club.group, lambda: LiveClub(member.club_id), self.changed, page)
        return True

    def _member(self, code: str, evening_id: int | None) -> Member | None:
        member = self.player and membership(code, self.player)
        if not (member and member.is_active) or member.club.is_closed:
            return None
        return member if evening_id is None or member.club.evenings.filter(pk=evening_id).exists() else None
