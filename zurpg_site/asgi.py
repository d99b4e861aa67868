import os

import django
from django.core.handlers.asgi import ASGIHandler
from django.utils.module_loading import import_string

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zurpg_site.settings")
django.setup(set_prefix=False)

# By name, because models can be imported only after setup.
application = import_string("zurpg_site.routing.route")(ASGIHandler())
