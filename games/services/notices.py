"""Telling open sockets that something changed. A notice carries no tiles, and may be lost."""

import asyncio
import logging
import threading
from collections.abc import Callable
from typing import Any

from channels.layers import get_channel_layer
from django.db import transaction

from games._process import this_worker

logger = logging.getLogger(__name__)

LOBBY = "lobby"
_PATIENCE_SECONDS = 2

_Notice = dict[str, Any]
_Post = dict[tuple[str, str], _Notice]  # By group and type, oldest first.

_give_to_sender: Callable[[str, _Notice], None] | None = None


async def keep_sending() -> None:
    """While this runs it sends every notice, so that no writer ever waits on the channel layer."""
    global _give_to_sender
    outbox: _Post = {}
    loop, has_post = asyncio.get_running_loop(), asyncio.Event()

    def take(group: str, notice: _Notice) -> None:
        # It replaces a waiting one of its kind, so that a fast game cannot queue up seconds of post ahead of the rest.
        waiting = outbox.get((group, notice["type"]), notice)
        outbox[group, notice["type"]] = max(notice, waiting, key=lambda each: each.get("version", 0))
        has_post.set()

    def give_from_any_thread(group: str, notice: _Notice) -> None:
        loop.call_soon_threadsafe(take, group, notice)

    _give_to_sender = give_from_any_thread
    try:
        while True:
            await has_post.wait()
            has_post.clear()
            await _send_all(outbox)
    finally:
        _give_to_sender = None


def game_group(game_id: int) -> str:
    return f"game.{game_id}"


def player_group(player_id: int) -> str:
    return f"player.{player_id}"


def game_changed(game_id: int, version: int) -> None:
    _after_commit(game_group(game_id), {"type": "game.changed", "version": version})


def chat_changed(game_id: int, chat_version: int) -> None:
    _after_commit(game_group(game_id), {"type": "chat.changed", "version": chat_version})


def presence_changed(game_id: int) -> None:
    _after_commit(game_group(game_id), {"type": "presence.changed", "worker": this_worker.id})


def lobby_changed() -> None:
    _after_commit(LOBBY, {"type": "lobby.changed"})


def page_changed(group: str) -> None:
    """For a feature's live pages."""
    _after_commit(group, {"type": "page.changed"})


def login_changed(player_id: int) -> None:
    """Has each of this player's sockets check that it is still signed in, and read their settings again."""
    _after_commit(player_group(player_id), {"type": "login.changed"})


def _after_commit(group: str, notice: _Notice) -> None:
    def hand_over() -> None:
        if give := _give_to_sender:
            give(group, notice)
        else:
            # A command or a script. On a thread of its own, since this one may already have a loop.
            sender = threading.Thread(target=asyncio.run, args=[_send_all({(group, notice["type"]): notice})])
            sender.start()
            sender.join()

    transaction.on_commit(hand_over)


async def _send_all(post: _Post) -> None:
    while post:
        group, kind = next(iter(post))
        notice = post.pop((group, kind))
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                await get_channel_layer().group_send(group, notice)
        except Exception as error:
            # The changes are saved, and the caretaker or a socket's own check-up will find them.
            logger.warning("A notice to %s was not sent, nor %d behind it: %r", group, len(post), error)
            post.clear()
