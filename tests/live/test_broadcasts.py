import asyncio
from concurrent.futures import ThreadPoolExecutor

from channels.layers import get_channel_layer
from django.db import connections

from games.live import broadcasts
from games.tables.changes import chat_changed, game_changed, game_group
from tests.support.loops import run


def test_a_backlog_of_broadcasts_keeps_the_newest_of_each_kind_for_each_game(transactional_db):
    def write():
        for version in (1, 3, 2):
            game_changed(1, version)
        chat_changed(1, 7)
        game_changed(2, 9)

    async def heard():
        layer = get_channel_layer()
        channel = await layer.new_channel()
        for game_id in (1, 2):
            await layer.group_add(game_group(game_id), channel)
        sending = asyncio.create_task(broadcasts.keep_sending())
        await asyncio.sleep(0)
        with ThreadPoolExecutor(1) as writer:
            writer.submit(write).result()  # The loop stands still meanwhile, so the broadcasts pile up.
            writer.submit(connections.close_all)
        found = [await layer.receive(channel) for _ in range(3)]
        sending.cancel()
        await layer.flush()
        return [(broadcast["type"], broadcast["version"]) for broadcast in found]

    assert run(heard()) == [("version.changed", 3), ("chat.changed", 7), ("version.changed", 9)]
