"""This module prepares the site once before it serves, however many processes then do."""

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection, connections

from accounts.owner import owner_path
from combat.practice import visits
from zurpg_site.backups import scratch
from zurpg_site.data_folder import keep_secret_key
from zurpg_site.models import SecretKey
from zurpg_site.server import static_files


def _share_secret_key() -> None:
    """Makes the first machine's key every machine's, or a sign-in on one would not hold on the next."""
    shared, _ = SecretKey.objects.get_or_create(pk=1, defaults={"value": settings.SECRET_KEY})
    if shared.value != settings.SECRET_KEY:
        keep_secret_key(settings.DATA_FOLDER, shared.value)
        settings.SECRET_KEY = shared.value


def prepare() -> str | None:
    """Readies the database and static files, and returns the path that creates the owner, if there is none."""
    is_shared = connection.vendor == "postgresql"
    if is_shared:  # the pool would keep trying, and then hide the reason
        psycopg.connect(**connection.get_connection_params()).close()
    scratch.sweep_data_folder(settings.DATA_FOLDER)
    call_command("migrate", interactive=False, verbosity=0)
    SecretKey.objects.filter(pk=0).update(value="")  # no row, but it fails on a database that is read-only
    if is_shared:
        _share_secret_key()
    visits.clear_overdue()
    static_files.collect()
    path = owner_path()
    connections.close_all()
    return path
