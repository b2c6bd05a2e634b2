from typing import Any

from django.db import connection
from django.utils import timezone

# Plain SQL, since it runs on every move and the ORM would take ten times as long to write it as the database to run it.
_STATE = """
    SELECT p.*, s.session_data,
        (SELECT COUNT(*) FROM games_letter WHERE player_id = p.id AND NOT is_read),
        (SELECT MAX(id) FROM games_letter WHERE player_id = p.id)
    FROM games_player p, django_session s
    WHERE p.id = %s AND s.session_key = %s AND s.expire_date > %s
"""


def login_state(player_id: int, session_key: str) -> Any:
    """A value that changes whenever the player, their session or their letters do. None if the session is gone."""
    with connection.cursor() as cursor:
        cursor.execute(_STATE, [player_id, session_key, connection.ops.adapt_datetimefield_value(timezone.now())])
        return cursor.fetchone()
