"""A bot's name is stored in English, and shown in the reader's language."""

from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import pgettext_lazy

from games.bots import BOT_NAMES

_SHOWN = {
    "Nugget": pgettext_lazy("bot’s name", "Nugget"),
    "Peep": pgettext_lazy("bot’s name", "Peep"),
    "Fluffy": pgettext_lazy("bot’s name", "Fluffy"),
    "Chirpy": pgettext_lazy("bot’s name", "Chirpy"),
    "Dumpling": pgettext_lazy("bot’s name", "Dumpling"),
    "Eggbert": pgettext_lazy("bot’s name", "Eggbert"),
    "Pipsqueak": pgettext_lazy("bot’s name", "Pipsqueak"),
    "Henrietta": pgettext_lazy("bot’s name", "Henrietta"),
    "Clucky": pgettext_lazy("bot’s name", "Clucky"),
    "Pecky": pgettext_lazy("bot’s name", "Pecky"),
    "Omelette": pgettext_lazy("bot’s name", "Omelette"),
    "Feathers": pgettext_lazy("bot’s name", "Feathers"),
    "Speckles": pgettext_lazy("bot’s name", "Speckles"),
    "Broody": pgettext_lazy("bot’s name", "Broody"),
    "Big Red": pgettext_lazy("bot’s name", "Big Red"),
    "Drumstick": pgettext_lazy("bot’s name", "Drumstick"),
    "Doodle": pgettext_lazy("bot’s name", "Doodle"),
    "Spurs": pgettext_lazy("bot’s name", "Spurs"),
    "Strutter": pgettext_lazy("bot’s name", "Strutter"),
    "Chanticleer": pgettext_lazy("bot’s name", "Chanticleer"),
    "Cockade": pgettext_lazy("bot’s name", "Cockade"),
}


def shown_name(stored: str) -> str:
    return str(_SHOWN.get(stored, stored))


@cache
def in_every_language() -> dict[str, str]:
    """Each name that a bot goes by, and the stored name that it stands for."""
    names: dict[str, str] = {}
    for language, _title in settings.LANGUAGES:
        with translation.override(language):
            names |= {shown_name(stored): stored for stored in BOT_NAMES}
    return names
