"""Following a pad by socket. Entries go by plain HTTP, whose answer says that they were saved."""

from functools import cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.common import rate_limits
from games.common.locks import reading
from games.live.feeds import Hub
from games.live.html import NOTHING, active_language, fragment, in_language
from games.live.threads import background, in_cache
from games.models import Pad, Player
from games.pads.permissions import Role, role_of
from games.pads.presenters import on_screen, pad_lines
from games.pads.queries import find_pad, scores_of
from games.players.consumers import PlayerConsumer


class PadPage(NamedTuple):
    language: str
    player_id: int | None
    is_screen: bool = False


class LivePad:
    """Every open page of one pad. Once it is gone they say so."""

    rest_seconds = 0.1

    def __init__(self, pad: Pad) -> None:
        self._pad_id, self.groups = pad.pk, {pad.group}

    @reading()
    def render(self, pages: set[PadPage], *, rereads_all: bool) -> dict[PadPage, SafeString]:
        if (pad := Pad.objects.filter(pk=self._pad_id, is_hidden=False).select_related("club").first()) is None:
            return {page: NOTHING if page.is_screen else _gone(page.language) for page in pages}
        is_for_evening = pad.evening and any(page.is_screen for page in pages)
        self.groups = {pad.group, *([pad.club.group] if pad.club and is_for_evening else [])}
        scores, players = scores_of(pad), Player.objects.in_bulk([page.player_id for page in pages if page.player_id])

        @cache
        def shown(language: str, role: Role | None) -> SafeString:
            with in_language(language):
                return on_screen(scores) if role is None else pad_lines(scores, role)

        roles = {page: role_of(scores, players.get(page.player_id)) for page in pages if not page.is_screen}
        return {page: shown(page.language, roles.get(page)) for page in pages}


def _gone(language: str) -> SafeString:
    with in_language(language):
        return fragment("pads/gone.html")


class PadConsumer(PlayerConsumer):
    async def open_page(self) -> bool:
        route = self.scope["url_route"]["kwargs"]
        pad = await background.run(find_pad, route["pad"])
        if not await in_cache(rate_limits.count_guess, self.request, is_right=pad is not None) or pad is None:
            return False
        page = PadPage(active_language(), self.player_id, "is_screen" in route)
        self.hub = Hub.enter(pad.group, lambda: LivePad(pad), self.changed, page)
        return True
