import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import pytest
from channels.layers import get_channel_layer
from django.core.cache import cache
from redis import Redis

from chickenfoot_site import backends
from games.live.broadcasts import Listener
from tests.support.loops import run
from tests.support.programs import ROOT, initdb, need, postgres, redis, wait_for
from tests.support.servers import ServerProcess
from tests.support.tables import PASSWORD


@pytest.mark.slow
def test_games_survive_a_killed_worker_restarts_of_redis_and_postgresql_and_lost_broadcasts():
    initdb(), need("Redis", "redis-server")
    storm = subprocess.run(
        [sys.executable, "-m", "tests.benchmarks.faults", "--short"], cwd=ROOT, capture_output=True, text=True
    )
    assert (storm.returncode, "4 games finished" in storm.stdout) == (0, True), storm.stderr


@pytest.mark.django_db(transaction=True)
def test_healthz_reports_a_layer_that_is_down_and_play_goes_on_without_it(tmp_path, table, bo):
    with redis() as layer, ServerProcess(tmp_path, REDIS_URL=layer.url) as server:

        def health():
            return httpx.get(f"{server.url}/healthz", trust_env=False, timeout=20)

        assert health().json() == {"database": "ok", "channel_layer": "ok"}
        layer.stop()
        assert (health().status_code, health().json()) == (503, {"database": "ok", "channel_layer": "down"})
        socket = server.sit(table, bo)
        socket.send("move", "6-2@6-6")
        assert socket.at_version(table.game.version + 1).board == ["6-6", "6-2"]
        layer.start()
        assert wait_for(lambda: health().is_success)


@pytest.mark.slow
def test_pages_say_when_postgresql_is_down_and_none_meets_a_dead_connection_afterwards(tmp_path):
    def statuses():
        with ThreadPoolExecutor(8) as browsers:
            pages = browsers.map(partial(httpx.get, trust_env=False, timeout=30), [f"{server.url}/leaderboard/"] * 24)
            return {page.status_code for page in pages}

    with postgres() as database:
        server = ServerProcess(tmp_path, DATABASE_URL=database.url)
        server.start()
        try:
            assert statuses() == {200}
            database.stop()
            assert statuses() == {503}
            database.start()
            server.wait_until_healthy()
            assert statuses() == {200}
        finally:
            server.kill()


@pytest.fixture
def redis_cache(settings):
    with redis() as layer:
        settings.CACHES = {"default": {"BACKEND": "chickenfoot_site.backends.RedisOrMemory", "LOCATION": layer.url}}
        yield layer


def test_while_redis_is_down_people_sign_in_and_guesses_are_still_limited(redis_cache, browse, ada, bo):
    def sign_in(name, password):
        return browse().post("/accounts/login/", {"login": name, "password": password})

    redis_cache.stop()
    assert sign_in("Ada", PASSWORD).status_code == 302
    newcomer = {"username": "Di", "password1": PASSWORD, "password2": PASSWORD}
    assert browse().post("/accounts/signup/", newcomer).status_code == 302
    for _ in range(10):
        sign_in("Bo", "guess")
    assert "Too many wrong passwords" in sign_in("Bo", PASSWORD).text


def test_limits_are_shared_again_once_redis_is_back(redis_cache, monkeypatch):
    monkeypatch.setattr(backends, "RETRY_SECONDS", 0)
    redis_cache.stop()
    cache.set("mine", 1)
    redis_cache.start()
    cache.set("ours", 1)
    assert Redis.from_url(redis_cache.url).keys() == [b":1:ours"]


def test_sockets_that_come_and_go_while_redis_is_down_leave_nothing_behind(settings):
    async def come_and_go(listener):
        await listener.follow({"one", "other"})
        await listener.close()

    async def outage(layer):
        early = Listener(lambda broadcast: asyncio.sleep(0))
        await early.follow({"one", "early"})
        layer.stop()
        for listener in (early, *(Listener(lambda broadcast: asyncio.sleep(0)) for _ in range(3))):
            await come_and_go(listener)
        await asyncio.sleep(0.1)
        layer.start()
        return get_channel_layer().channels, get_channel_layer().groups

    with redis() as layer:
        backend = {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [layer.url]}}
        settings.CHANNEL_LAYERS = {"default": backend}
        assert run(outage(layer)) == ({}, {})
