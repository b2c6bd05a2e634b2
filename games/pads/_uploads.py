"""Who may send a large file, decided from a request's headers alone."""

from typing import Any

from django.http import HttpRequest

from games.clubs._queries.members import membership
from games.consumers._connection import request_of
from games.consumers._workers import background
from games.consumers.login import Login
from games.models.players import Restriction


async def importer(scope: dict[str, Any], club_code: str) -> int | None:
    """The id of the player who is signed in, if they may import into this club."""
    return await background.run(_importer, request_of(scope), club_code)


def _importer(request: HttpRequest, club_code: str) -> int | None:
    player = Login(request).read()
    if player is None or player.restriction(Restriction.BAN):
        return None
    member = membership(club_code, player)
    return player.pk if member and member.is_keeper and not member.club.is_closed else None
