"""This command is Django's `runserver`, for whoever types it out of habit."""

from typing import Any

from django.contrib.staticfiles.management.commands import runserver
from django.contrib.staticfiles.storage import staticfiles_storage


class Command(runserver.Command):
    help = "Serves the real data folder without live tables. To develop, use `make dev`."

    def get_handler(self, *args: Any, **options: Any) -> Any:
        self.stdout.write(
            "This serves your real data folder, and its tables are not live. "
            "`make dev` serves a throwaway site with everything working, and `zurpg` serves the real one."
        )
        # Styles come from their source files, which do not have the hashed names of an earlier `zurpg` start.
        storage: Any = staticfiles_storage
        storage.hashed_files = {}
        return super().get_handler(*args, **{**options, "insecure_serving": True})
