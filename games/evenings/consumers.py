"""The sockets behind an evening's page, its television and its scorekeepers' list."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.clubs.consumers import MemberConsumer
from games.common import rate_limits
from games.common.locks import reading
from games.evenings.presenters import Audience, EveningNow
from games.evenings.queries import find_evening
from games.live.feeds import Hub
from games.live.html import NOTHING, active_language, in_language
from games.live.threads import background, in_cache
from games.models import Evening
from games.players.consumers import PlayerConsumer
from games.tables.changes import game_group


class EveningPage(NamedTuple):
    language: str
    audience: Audience
    player_id: int | None = None


class LiveEvening:
    """Every open page of one evening. Whoever may no longer see it gets nothing."""

    rest_seconds = 0.3

    def __init__(self, evening: Evening) -> None:
        self._evening_id, self.groups = evening.pk, {evening.club.group}

    @reading()
    def render(self, pages: set[EveningPage], *, rereads_all: bool) -> dict[EveningPage, SafeString]:
        shown = dict.fromkeys(pages, NOTHING)
        evening = Evening.objects.filter(pk=self._evening_id, club__is_closed=False).select_related("club").first()
        if evening is None:
            return shown
        now, members = EveningNow(evening), {each.player_id: each for each in evening.club.members.active()}
        games = evening.games.filter(ended_at=None, game__isnull=False).values_list("game", flat=True)
        self.groups = {evening.club.group, *map(game_group, games)}
        for page in pages:
            with in_language(page.language):
                if page.audience != Audience.MEMBER:
                    shown[page] = now.for_strangers(page.audience) if evening.is_on_show else NOTHING
                elif page.player_id in members:
                    shown[page] = now.for_member(members[page.player_id])
        return shown


def _follow(consumer: PlayerConsumer, evening: Evening, page: EveningPage) -> None:
    consumer.hub = Hub.enter(f"evening.{evening.pk}", lambda: LiveEvening(evening), consumer.changed, page)


class EveningConsumer(MemberConsumer):
    async def open_page(self) -> bool:
        if evening := await background.run(self._evening):
            _follow(self, evening, EveningPage(active_language(), Audience.MEMBER, self.player_id))
        return bool(evening)

    def _evening(self) -> Evening | None:
        member = self.member()
        return (
            member.club.evenings.filter(pk=self.scope["url_route"]["kwargs"]["evening_id"]).first() if member else None
        )


class ByCodeConsumer(PlayerConsumer):
    async def open_page(self) -> bool:
        route = self.scope["url_route"]["kwargs"]
        evening = await background.run(find_evening, route["evening"], route.get("key"))
        if not await in_cache(rate_limits.count_guess, self.request, is_right=evening is not None) or evening is None:
            return False
        _follow(self, evening, EveningPage(active_language(), Audience.SCORERS if "key" in route else Audience.SCREEN))
        return True
