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


def test_a_writer_waits_for_a_reader_whose_turn_it_is(opened):
    with opened().reading_in_turn():
        assert not can_write(opened)
    assert can_write(opened)


def test_a_reader_goes_ahead_of_a_writer_that_is_stuck_and_leaves_it_its_turn(opened, monkeypatch):
    monkeypatch.setattr(base, "READERS_PATIENCE", 0.01)
    (stuck := opened()).ensure_connection()
    stuck._start_transaction_under_autocommit()
    with (reader := opened()).reading_in_turn(), reader.cursor() as cursor:
        assert cursor.execute("SELECT 7").fetchone() == (7,)
    assert not can_write(opened)
    stuck.close()
    reader.close()
    assert can_write(opened)
