"""The database as it is, with no model in between."""

from django.contrib.sessions.models import Session
from django.db import connection


def every_row():
    with connection.cursor() as cursor:
        found = {}
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {table} ORDER BY 1")
            names = [column[0] for column in cursor.description]
            found[table] = [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
        return found


def where_stored(text):
    """Each `table.column` that holds this text in any letter case, sessions decoded included."""
    tables = every_row() | {"django_session": [{"session_data": each.get_decoded()} for each in Session.objects.all()]}
    return {
        f"{table}.{column}"
        for table, rows in tables.items()
        for row in rows
        for column, value in row.items()
        if text.casefold() in str(value).casefold()
    }
