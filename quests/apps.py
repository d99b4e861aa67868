"""Connects this app to those below it, as Django starts."""

from importlib import import_module

from django.apps import AppConfig


class QuestsConfig(AppConfig):
    name = "quests"

    def ready(self) -> None:
        import_module("quests.sheet_changes")  # which connects its receiver
        import_module("quests.exploring.receivers")
        import_module("quests.jobs.receivers")
        import_module("quests.renown.recording")
        import_module("quests.shelves")
        import_module("quests.bench")
