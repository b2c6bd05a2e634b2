"""The socket by which a pad is followed. Entries go by plain HTTP, whose answer says that they were saved."""

from django.utils import translation

from games.consumers._hub import Hub, PageConsumer
from games.consumers._workers import background
from games.consumers.cache import in_cache
from games.pads._presenters import LivePad, PadPage
from games.pads._queries import find_pad
from games.services import guards


class PadConsumer(PageConsumer):
    async def enter(self) -> bool:
        pad = await background.run(find_pad, self.scope["url_route"]["kwargs"]["pad"])
        if not await in_cache(guards.count_guess, self.request, is_right=pad is not None) or pad is None:
            return False
        page = PadPage(translation.get_language() or "en", self.player_id)
        self.hub = Hub.enter(pad.group, lambda: LivePad(pad), self.changed, page)
        return True
