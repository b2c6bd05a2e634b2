"""Tokens for links that name one player, and last for a while or until something about that player changes."""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.core import signing
from django.db.models import QuerySet

from games.common.formats import whole_number
from games.models import Player


class Tokens(NamedTuple):
    salt_of: Callable[[Player], str]  # A token ends when this changes.
    lasts: timedelta

    def make(self, player: Player) -> str:
        return self._signer(player).sign(str(player.pk))

    def owner(self, token: str, among: QuerySet[Player]) -> Player | None:
        player = among.filter(pk=whole_number(token.partition(":")[0]) or 0).first()
        try:
            return player if player and self._signer(player).unsign(token, max_age=self.lasts) else None
        except signing.BadSignature:
            return None

    def _signer(self, player: Player) -> signing.TimestampSigner:
        return signing.TimestampSigner(salt=self.salt_of(player))
