import atexit
import os
import shutil
import tempfile

# Before the site's settings are read, so that no test can touch a real data folder.
_folder = tempfile.mkdtemp(prefix="zurpg-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in [name for name in os.environ if name.startswith("ZURPG_")]:
    del os.environ[_name]
os.environ["ZURPG_DATA"] = _folder
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from tests.server_settings import *  # noqa: E402, F403

if not os.environ["DATABASE_URL"]:  # pytest-django assumes this only of Django's own backend
    DATABASES["default"]["TEST"] = {"NAME": ":memory:"}  # noqa: F405
POSTS_A_MINUTE = 0
ALLOWED_HOSTS = ["testserver"]
