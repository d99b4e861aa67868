"""These are the real settings, with tracebacks, reloading and the pages under /dev/."""

from copy import deepcopy
from pathlib import Path

from development import throwaway

throwaway.refuse_unless_entered()  # before the site's settings open a data folder

from zurpg_site import settings as site  # noqa: E402
from zurpg_site.settings import *  # noqa: E402, F403

DEBUG = True
ROOT_URLCONF = "development.urls"
INSTALLED_APPS = [*site.INSTALLED_APPS, "django_browser_reload"]

MIDDLEWARE = ["development.middleware.unrestricted_tracebacks", *site.MIDDLEWARE]
MIDDLEWARE.insert(
    MIDDLEWARE.index("django.middleware.gzip.GZipMiddleware") + 1,  # it cannot add its script to a packed page
    "django_browser_reload.middleware.BrowserReloadMiddleware",
)
# It would answer a forgotten migration with "try again soon".
MIDDLEWARE.remove("zurpg_site.middleware.DatabaseTrouble")

# Ours come first, so that they can extend the site's templates of the same name.
TEMPLATES = [{**site.TEMPLATES[0], "DIRS": [Path(__file__).parent / "templates", site.TEMPLATE_FOLDER]}]
STORAGES = {**site.STORAGES, "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}

# Browsers share cookies between ports, and a real site may be running on another.
SESSION_COOKIE_NAME = "zurpg_dev_session"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # quick, and the password is on the page

# Under DEBUG, Django's own handler would print each traceback a second time.
LOGGING = deepcopy(site.LOGGING)
LOGGING["loggers"]["django"] = {"handlers": []}
