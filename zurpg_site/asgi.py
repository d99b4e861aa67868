"""Builds the application that each serving process runs."""

import gc
import os

import django
from django.utils.module_loading import import_string

from machine.processes import exit_with_parent, spare_the_collector

exit_with_parent()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zurpg_site.settings")
django.setup(set_prefix=False)

# By name, because models can be imported only after setup.
application = import_string("zurpg_site.server.routing.route")()

gc.collect()
spare_the_collector()
