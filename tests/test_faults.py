import subprocess
import sys

import httpx
import pytest

from tests.support.programs import ROOT, initdb, need, redis, wait_for
from tests.support.servers import ServerProcess


def test_games_survive_a_killed_worker_restarts_of_redis_and_postgresql_and_lost_notices():
    initdb(), need("Redis", "redis-server")
    run = subprocess.run(
        [sys.executable, "-m", "tests.benchmarks.faults", "--short"], cwd=ROOT, capture_output=True, text=True
    )
    assert (run.returncode, "4 games finished" in run.stdout) == (0, True), run.stderr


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
