from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection

from games.common.refusals import Refusal


def race(*runners):
    """Run them all at once, each on its own connection, and return the refusals."""
    start = Barrier(len(runners))

    def run(runner):
        try:
            connection.ensure_connection()
            start.wait(20)
            runner()
        except Refusal as refusal:
            return refusal
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as pool:
        return [refusal for refusal in pool.map(run, runners) if refusal]
