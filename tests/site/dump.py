import re

from django.db import connection


def where(pattern):
    """Each column of the whole database that holds it, with one finding."""
    found = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            if table == "django_session":  # signed and encoded, and it spells short names by chance
                continue
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            for row in cursor.fetchall():
                for column, value in zip(cursor.description, row, strict=True):
                    if hit := re.search(pattern, text := str(value), re.IGNORECASE):
                        found[f"{table}.{column[0]}"] = text[max(0, hit.start() - 60) : hit.end() + 40]
    return found
