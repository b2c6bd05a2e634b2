"""What a choice of rules comes to, and the house rules that a player keeps under a name."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.common.locks import lock_player
from games.common.refusals import Refusal
from games.engine import Rules, preset
from games.models import Player, Preset, SavedRules
from games.models.names import name_key
from games.models.rules import MAX_SAVED_NAME
from games.players.words import approved_title

CLOCK_SECONDS = range(15, 121)
USUAL_CLOCK_SECONDS = 45
MAX_SAVED = 10


def choose_clock(seconds: int | None, is_public: bool, is_rated: bool) -> int:
    """A table's clock, given what its host asked for. None asks for the usual, and 0 for no clock."""
    if seconds is None:
        return USUAL_CLOCK_SECONDS if is_public or is_rated else 0
    if is_rated and not seconds:
        raise Refusal(_("A rated game always has a clock."))
    if seconds and seconds not in CLOCK_SECONDS:
        raise Refusal(_("The clock can be from 15 to 120 seconds."))
    return seconds


def settle_rules(preset_name: str, house_rules: Rules | None, capacity: int | None) -> tuple[str, Rules, int]:
    """The preset, rules and number of seats that a host's choices come to."""
    rules = house_rules or preset(preset_name)
    capacity = capacity or rules.max_players
    rules.check_players(capacity)
    if house_rules:
        preset_name = next((name for name in (Preset.CLASSIC, Preset.QUICK) if preset(name) == rules), Preset.CUSTOM)
    return preset_name, rules, capacity


@transaction.atomic
def save_rules(player: Player, name: str, rules: Rules) -> SavedRules:
    """A name that they have used before is given these rules instead."""
    name = approved_title(player, name, MAX_SAVED_NAME)
    lock_player(player)
    mine = list(player.saved_rules.all())
    saved = next((each for each in mine if name_key(each.name) == name_key(name)), SavedRules(player=player))
    if saved.pk is None and len(mine) >= MAX_SAVED:
        reason = _("You have %(most)d sets of rules saved, which is the limit. Forget one on your account page.")
        raise Refusal(reason, most=MAX_SAVED)
    saved.name = name
    saved.take_rules(Preset.CUSTOM, rules)
    saved.save()
    return saved


def forget_rules(player: Player, saved_id: str) -> None:
    for saved in player.saved_rules.all():
        if str(saved.pk) == saved_id:
            saved.delete()
