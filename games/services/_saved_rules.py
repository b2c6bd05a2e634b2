"""House rules that a player keeps under a name."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.engine import Rules
from games.models import Player, SavedRules
from games.models._chosen_rules import MAX_SAVED_NAME
from games.models.games import Preset
from games.models.players import name_key
from games.services.changes import lock_player
from games.services.refusals import Refusal
from games.services.titles import valid_title

MAX_SAVED = 10


@transaction.atomic
def save(player: Player, name: str, rules: Rules) -> SavedRules:
    """A name that they have used before is given these rules instead."""
    name = valid_title(name, MAX_SAVED_NAME)
    lock_player(player)
    mine = list(player.saved_rules.all())
    saved = next((each for each in mine if name_key(each.name) == name_key(name)), SavedRules(player=player))
    if saved.pk is None and len(mine) >= MAX_SAVED:
        reason = _("You have %(most)d sets of rules saved, which is the limit. Forget one on your account page.")
        raise Refusal(reason % {"most": MAX_SAVED})
    saved.name = name
    saved.take_rules(Preset.CUSTOM, rules)
    saved.save()
    return saved


def forget(player: Player, saved_id: str) -> None:
    for saved in player.saved_rules.all():
        if str(saved.pk) == saved_id:
            saved.delete()
