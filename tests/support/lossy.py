"""A channel layer that drops one broadcast in ten and doubles another."""

import random

from channels_redis.pubsub import RedisPubSubChannelLayer

from games.live import tasks

tasks.HEARTBEAT_SECONDS = 0.5  # Each lost broadcast costs a heartbeat, and the test should not take minutes.


class LossyLayer(RedisPubSubChannelLayer):
    async def group_send(self, group, message):
        for _ in range(random.choices((0, 1, 2), (1, 8, 1))[0]):
            await self._get_layer().group_send(group, message)
