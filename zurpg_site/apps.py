"""Connects the site to the apps below it, as Django starts."""

from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "zurpg_site"

    def ready(self) -> None:
        import_module("zurpg_site.people.erasing_jobs")  # which connects its receiver
