"""A new site gets its tables without running the migrations, so the two ways must come to the same."""

import json
import re

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.server import Server
from tests.sites import database

COLUMNS = """
SELECT column_name, data_type, character_maximum_length, is_nullable, column_default, is_identity
FROM information_schema.columns WHERE table_name = %s
"""


def parts_of(table, cursor):
    """Its columns, constraints and indexes. Django names an index after what its column was first called."""
    if connection.vendor == "postgresql":
        constraints = list(connection.introspection.get_constraints(cursor, table).values())
        cursor.execute(COLUMNS, [table])
        return [*cursor.fetchall(), *constraints]
    cursor.execute("SELECT sql FROM sqlite_master WHERE tbl_name = %s AND sql IS NOT NULL", [table])
    statements = (re.sub(r'INDEX "\w+"', "INDEX", sql) for (sql,) in cursor.fetchall())
    return [part for sql in statements for part in re.split(r", | \(", sql.removesuffix(")"))]


def print_tables(one_by_one):
    """Runs in the site's own shell."""
    if one_by_one:
        executor = MigrationExecutor(connection)
        executor.migrate(executor.loader.graph.leaf_nodes())
    call_command("migrate", verbosity=0)
    tables = {}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            (rows,) = cursor.execute(f"SELECT count(*) FROM {table}").fetchone()
            tables[table] = {"rows": rows, "parts": sorted(map(str, parts_of(table, cursor)))}
    print(json.dumps(tables))


def made(folder, one_by_one):
    code = f"from {__name__} import print_tables; print_tables({one_by_one})"
    return json.loads(Server(folder, **database()).run(code))


def test_a_new_site_has_the_tables_and_rows_that_every_migration_would_leave(tmp_path):
    new = made(tmp_path / "new", one_by_one=False)
    assert new == made(tmp_path / "migrated", one_by_one=True)
    assert new["characters_entry"]["rows"] > 100
