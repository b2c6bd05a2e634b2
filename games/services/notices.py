"""Telling open sockets that something changed. A notice carries no tiles, and may be lost."""

import asyncio
import logging
import threading
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

logger = logging.getLogger(__name__)

LOBBY = "lobby"
_PATIENCE_SECONDS = 2

_server_loop: asyncio.AbstractEventLoop | None = None


def send_from_this_loop() -> None:
    """Have the running server send notices, so that no writer ever waits on the channel layer."""
    global _server_loop
    _server_loop = asyncio.get_running_loop()


def game_group(game_id: int) -> str:
    return f"game.{game_id}"


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


def game_changed(game_id: int, version: int) -> None:
    _after_commit(game_group(game_id), {"type": "game.changed", "version": version})


def chat_changed(game_id: int, chat_version: int) -> None:
    _after_commit(game_group(game_id), {"type": "chat.changed", "version": chat_version})


def presence_changed(game_id: int) -> None:
    _after_commit(game_group(game_id), {"type": "presence.changed"})


def lobby_changed() -> None:
    _after_commit(LOBBY, {"type": "lobby.changed"})


def login_changed(player_id: int) -> None:
    """Has each of this player's sockets check that it is still signed in, and read their settings again."""
    _after_commit(player_group(player_id), {"type": "login.changed"})


def _after_commit(group: str, notice: dict[str, Any]) -> None:
    def hand_over() -> None:
        if _server_loop and _server_loop.is_running():
            asyncio.run_coroutine_threadsafe(_send(group, notice), _server_loop)
        else:
            # A command or a script. On a thread of its own, since this one may already have a loop.
            sender = threading.Thread(target=asyncio.run, args=[_send(group, notice)])
            sender.start()
            sender.join()

    transaction.on_commit(hand_over)


async def _send(group: str, notice: dict[str, Any]) -> None:
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await get_channel_layer().group_send(group, notice)
    except Exception as error:
        # The change is saved, and the next heartbeat will find it.
        logger.warning("A notice to %s was not sent: %r", group, error)
