"""When two spellings are one name, when two names could be mistaken for each other, and what the bots are called."""

import re
import unicodedata
from functools import cache

from confusable_homoglyphs.confusables import confusables_data
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext, pgettext_lazy

from games.bots import BOT_NAMES

JOINERS = "\u200c\u200d\u180e"  # Persian, Indic and Mongolian spelling needs these, though they have no shape.
# With the joiners, these are all of Unicode's default-ignorable characters that a name may hold.
_UNSEEN = re.compile(f"[{JOINERS}\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
STAND_IN = "(stand-in)"  # In place of a bot's name, for a seat that was kept for someone who never came.
_BOT_NAMES = {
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


def tidy_name(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def name_key(name: str) -> str:
    """Equal for names that differ only in letter case, spacing, or the way a keyboard encodes them."""
    return tidy_name(tidy_name(name).casefold()).replace("’", "'")


def _loose_key(name: str) -> str:
    """As `name_key`, and blind to what cannot be seen, and to the dot on an i, which Turkish capitals keep."""
    return name_key(_UNSEEN.sub("", name)).replace("ı", "i").replace("i\u0307", "i")


def shapes(name: str) -> dict[str, str]:
    """Two names look alike if they share either of these.

    One key will not do. `I` looks like `l` and is the capital of `i`, and a key blind to both would take Ian for Lan.
    """
    return {
        "shape": _skeleton(tidy_name(_UNSEEN.sub("", name))),
        "shape_in_capitals": _skeleton(_loose_key(name).upper()),
    }


def look_alike(name: str, other: str) -> bool:
    return bool(shapes(name).items() & shapes(other).items())


def _skeleton(text: str) -> str:
    """As in Unicode's UTS 39."""
    for _pass in range(2):  # What a letter becomes may hold another that changes.
        text = unicodedata.normalize("NFD", text).translate(_prototypes())
    return unicodedata.normalize("NFD", text)


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways round, so a group's prototype is the member with the most partners."""

    def prototype(written: str) -> str:
        group = [written, *(other["c"] for other in confusables_data[written])]
        return max(group, key=lambda member: (len(confusables_data[member]), len(bare(member)), member))

    def bare(written: str) -> str:
        return written.strip("\u200e")  # It wraps right-to-left letters in marks.

    return {ord(bare(each)): bare(prototype(each)) for each in confusables_data if len(bare(each)) == 1}


def shown_name(stored: str) -> str:
    return gettext("A stand-in") if stored == STAND_IN else str(_BOT_NAMES.get(stored, stored))


@cache
def bot_names_in_every_language() -> dict[str, str]:
    """Each name that a bot goes by, and the stored name that it stands for."""
    names: dict[str, str] = {}
    for language, _title in settings.LANGUAGES:
        with translation.override(language):
            names |= {shown_name(stored): stored for stored in BOT_NAMES}
    return names
