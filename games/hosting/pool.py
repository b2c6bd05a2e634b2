"""Getting PostgreSQL's pool of connections through an outage."""

from django.conf import settings
from psycopg_pool import ConnectionPool, PoolTimeout

_PROBE_SECONDS = 1.0
_WAIT_WHILE_DOWN_SECONDS = 0.2


def check(pool: ConnectionPool) -> None:
    """Left alone, the pool finds dead connections one query at a time, and waits twice as long after each."""
    if pool.closed:
        return
    pool.check()
    try:
        pool.putconn(pool.getconn(_PROBE_SECONDS))
    except PoolTimeout:
        # Pages that waited the usual time would pile up, and the site would be slow until they had all been served.
        pool.timeout = _WAIT_WHILE_DOWN_SECONDS
    else:
        pool.timeout = settings.DATABASES["default"]["OPTIONS"]["pool"]["timeout"]
