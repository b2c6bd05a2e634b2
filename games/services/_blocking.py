"""Blocking a player hides their chat, and keeps them from the tables that one hosts."""

from django.utils.translation import gettext as _

from games.models import Block, Player
from games.services import notices
from games.services.refusals import Refusal


def set_block(player: Player, other: Player, *, is_blocked: bool) -> None:
    if player == other:
        raise Refusal(_("You cannot block yourself."))
    if is_blocked:
        Block.objects.get_or_create(player=player, blocked=other)
    else:
        player.blocks.filter(blocked=other).delete()
    notices.login_changed(player.pk)
