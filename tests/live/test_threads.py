import asyncio
import threading

import pytest
from django.utils import translation

from games.live import threads
from games.live.threads import Pool


def order_of_work(*asked):
    """Each is a name and how it is asked for, while the pool's one thread is busy."""
    pool, done, is_busy, may_end = Pool(1, "test"), [], threading.Event(), threading.Event()

    async def ask():
        busy = asyncio.create_task(pool.run(lambda: is_busy.set() or may_end.wait(10)))
        await asyncio.to_thread(is_busy.wait, 10)
        waiting = [asyncio.create_task(how(pool, done.append, name)) for name, how in asked]
        await asyncio.sleep(0)
        may_end.set()
        await asyncio.gather(busy, *waiting)

    asyncio.run(ask())
    return done


ASKED = ("arrival", Pool.run), ("departure", Pool.run), ("move", Pool.run_first)


def test_a_move_goes_ahead_of_other_work_which_keeps_its_order(monkeypatch):
    monkeypatch.setattr(threads, "_HEAD_START_SECONDS", 60)
    assert order_of_work(*ASKED) == ["move", "arrival", "departure"]


def test_but_not_of_work_that_has_waited_long_enough(monkeypatch):
    monkeypatch.setattr(threads, "_HEAD_START_SECONDS", 0)
    assert order_of_work(*ASKED) == ["arrival", "departure", "move"]


@pytest.mark.parametrize("count", [1, 3])
def test_each_of_a_backlog_gets_its_own_result_or_error_in_its_own_language(count):
    pool = Pool(count, "test", batch_seconds=0.02)

    async def ask(number):
        with translation.override("fr" if number % 2 else "en"):
            return await pool.run(lambda: (translation.get_language(), 600 // number))

    async def ask_all():
        return await asyncio.gather(*map(ask, range(300)), return_exceptions=True)

    failed, *answers = asyncio.run(ask_all())
    assert isinstance(failed, ZeroDivisionError)
    assert answers == [("fr" if number % 2 else "en", 600 // number) for number in range(1, 300)]
