import gc
import os

import django
from django.utils.module_loading import import_string

from common.processes import exit_with_parent
from zurpg_site.handler import PooledHandler

exit_with_parent()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "zurpg_site.settings")
django.setup(set_prefix=False)

# By name, because models can be imported only after setup.
application = import_string("zurpg_site.routing.route")(PooledHandler())

# The collector's pauses were the slowest moves: it need not search what is here to stay, nor search so often.
gc.collect()
gc.freeze()
gc.set_threshold(20_000, 10, 20)
