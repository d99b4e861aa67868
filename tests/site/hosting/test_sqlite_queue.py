from threading import Thread

import pytest
from django.db import connection

from zurpg_site.sqlite import base


@pytest.fixture
def opened(tmp_path, django_db_blocker):
    """Opens connections to one file, as a process's threads do."""
    options = {"timeout": 0.05, "transaction_mode": "IMMEDIATE"}
    settings = {**connection.settings_dict, "NAME": tmp_path / "queue.sqlite3", "OPTIONS": options}
    return lambda: base.DatabaseWrapper(settings, "queued")


def can_write(opened):
    outcome = []

    def write():
        (writer := opened()).ensure_connection()
        try:
            writer._start_transaction_under_autocommit()
            outcome.append(True)
        except base.OperationalError:
            outcome.append(False)
        writer.close()

    (thread := Thread(target=write)).start()
    thread.join()
    return outcome[0]


def test_a_writer_keeps_its_turn_until_its_connection_ends_and_holds_up_no_reader(opened):
    (writer := opened()).ensure_connection()
    writer._start_transaction_under_autocommit()
    with (reader := opened()).cursor() as cursor:
        assert cursor.execute("SELECT 7").fetchone() == (7,)
    reader.close()
    assert not can_write(opened)
    writer.close()
    assert can_write(opened)
