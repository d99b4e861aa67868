import os

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tests.sites import needs_postgresql


def test_a_backup_does_not_replace_a_pipe_or_a_device(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with pytest.raises(CommandError, match="is not a backup, so it was left alone"):
        call_command("backup", pipe)
    assert pipe.is_fifo()


@needs_postgresql
def test_a_newer_database_is_not_backed_up_without_its_newer_columns(tmp_path):
    MigrationRecorder(connection).record_applied("quests", "9999_later")
    with pytest.raises(CommandError, match="newer ZURPG"):
        call_command("backup", tmp_path / "site.zip")
    assert not (tmp_path / "site.zip").exists()
