"""Installs each game in the setting GAMES when the site starts."""

from importlib import import_module

from django.apps import AppConfig
from django.conf import settings


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        for package in settings.GAMES:
            import_module(f"{package}.game").GAME.install()
