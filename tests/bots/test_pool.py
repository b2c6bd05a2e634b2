import asyncio
import os
import time

import pytest

from games.bots import LEVELS, pool
from games.engine import seat_view
from tests.support.positions import dealt
from tests.support.programs import wait_for

VIEW = seat_view(dealt("6-6 1-0 2-0 4-1 3-2 | 6-1 6-5 6-0 5-5 1-1"), 1)
SEED = "seed"


@pytest.fixture(autouse=True)
def telltale_medium(monkeypatch):
    monkeypatch.setattr(pool, "PATIENCE_SECONDS", 30)
    monkeypatch.setitem(LEVELS, "medium", LEVELS["medium"]._replace(choose=lambda view, seed: "medium's move"))


def hard_move():
    return asyncio.run(pool.choose("hard", VIEW, SEED))


def test_hard_thinks_in_another_process_and_chooses_as_it_would_here():
    assert asyncio.run(pool.ask(os.getpid)) != os.getpid()
    assert hard_move() == LEVELS["hard"].choose(VIEW, SEED)


def test_while_the_pool_is_full_medium_moves():
    jobs = [pool._pool.submit(99, time.sleep, 0.5) for _ in range(2 * pool.WORKERS)]
    assert hard_move() == "medium's move"
    with pytest.raises(pool.Busy):
        pool.ask_when_idle(os.getpid)
    wait_for(lambda: all(job.done() for job in jobs))
    assert hard_move() in VIEW.legal


def test_when_a_worker_dies_medium_moves_and_the_pool_comes_back():
    with pytest.raises(pool.Busy):
        asyncio.run(pool.ask(os._exit, 1))
    assert hard_move() == "medium's move"
    assert hard_move() in VIEW.legal
