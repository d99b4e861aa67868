"""These are Django's settings.

What a host may change is read by `environment.py`, and listed in docs/hosting.md.
"""

from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from zurpg_site import environment
from zurpg_site.data_folder import open_data_folder, secret_key

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_FOLDER = open_data_folder()
SECRET_KEY = secret_key(DATA_FOLDER)
DEBUG = False
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
SITE_URL = environment.site_url()
NETWORK_URL = environment.text(environment.NETWORK_URL)
ALLOWED_HOSTS = LOOPBACK_HOSTS + environment.host_names()
if SITE_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(SITE_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [SITE_URL]

IS_HTTPS = SITE_URL.startswith("https:")
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = IS_HTTPS
if IS_HTTPS:
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # These ask for includeSubDomains and preload, which would bind names that are not the site's.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers refuse this header, with an error, on the plain http of a home network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if IS_HTTPS else None
# Whose X-Forwarded-For is believed.
PROXIES = environment.proxies() or ["127.0.0.1", "::1"]

STARTING_RUPEES = environment.whole_number("ZURPG_STARTING_RUPEES", 1000)
STARTING_AP = environment.whole_number("ZURPG_STARTING_AP", 10)
POSTS_A_MINUTE = environment.whole_number("ZURPG_POSTS_A_MINUTE", 600)

_EMAIL_SETTINGS = environment.email(SITE_URL)
SENDS_EMAIL = bool(_EMAIL_SETTINGS)
globals().update(_EMAIL_SETTINGS)

# What each kind of table shows around its log; see tables/protocols.py.
TABLE_PANEL_PROVIDERS = {"quest": "quests.panels.QuestPanels", "practice": "combat.practice.panels.PracticePanels"}
# What works out the deeds on a sheet: it takes the character and the reader, and returns a `Panel`.
DEEDS_PROVIDER = "quests.renown.showing.deeds_of"

# Each is a package with a `game.py`; see games/package.py. The first is the site's default.
GAMES = ["games.zurpg", "games.skirmish"]

INSTALLED_APPS = [
    "zurpg_site",  # first, so that its commands replace Django's
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.humanize",
    "django.contrib.staticfiles",
    "crispy_forms",
    "django_htmx",
    "axes",
    "accounts",
    "compendium",
    "characters",
    "tables",
    "combat",
    "adventures",
    "quests",
    "games",
    *GAMES,
]

MIDDLEWARE = [
    "zurpg_site.middleware.health",
    "zurpg_site.middleware.request_log",
    "zurpg_site.middleware.content_security_policy",
    "django.middleware.gzip.GZipMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "combat.practice.visits.guests_at_their_table",
    # Every view needs a signed-in user unless it says otherwise.
    "accounts.way_back.SignInFirst",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "zurpg_site.middleware.post_rate",
    "accounts.middleware.SameReader",
    "accounts.middleware.readers_time_zone",
    "quests.middleware.lateness",
    "zurpg_site.middleware.DatabaseTrouble",
    "accounts.submissions.ResentForms",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "zurpg_site.urls"

TEMPLATE_FOLDER = _ASSETS / "templates"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_FOLDER],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.way_back.for_templates",
            ],
            "builtins": [
                "crispy_forms.templatetags.crispy_forms_filters",
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "ui.art.tags",
                "ui.cards",
                "ui.components",
                "ui.game_templates",
                "ui.panels",
                "ui.prose",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = ["crispy"]
CRISPY_TEMPLATE_PACK = "crispy"

_POSTGRESQL = environment.postgresql()
DATABASES = {"default": _POSTGRESQL or environment.sqlite(DATA_FOLDER / "zurpg.sqlite3")}
DATABASE_PLACE = f"the database {_POSTGRESQL['NAME']}" if _POSTGRESQL else str(DATA_FOLDER)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["accounts.signing_in.Backend"]
# By name and address together, so that a stranger cannot lock someone out of their own account.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_CLIENT_IP_CALLABLE = "accounts.rate_limits.counted_address"
AXES_FAILURE_LIMIT, AXES_COOLOFF_TIME = 5, timedelta(minutes=15)
AXES_USERNAME_CALLABLE, AXES_LOCKOUT_CALLABLE = (
    "accounts.signing_in.counted_name",
    "accounts.signing_in.locked_out",
)
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_VERBOSE = False
# Says whether a token is a quest's invitation, which lets its reader sign up; see accounts/signup_invitations.py.
IS_DMS_INVITATION = "zurpg_site.people.invitations.is_dms_invitation"
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "home"
# Players come back about once a week.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
# Browsers share cookies between the ports of a host, so the usual names would clash with other sites.
SESSION_COOKIE_NAME = "zurpg_session"
# A pasted profile of 1 MB may be three times that once a browser has encoded it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 4_000_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3000
FILE_UPLOAD_MAX_MEMORY_SIZE = 250_000  # a longer request waits for its turn on disk
LARGEST_REQUEST = 64_000_000  # well above a picture's limit, whose refusal keeps what was typed beside it
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}
}

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

MEDIA_ROOT = DATA_FOLDER / "uploads"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
ART_FOLDER = _ASSETS / "static" / "art"
STORAGES = {
    "default": {"BACKEND": "zurpg_site.uploads.InDatabase" if _POSTGRESQL else "zurpg_site.uploads.InFolder"},
    "staticfiles": {"BACKEND": "zurpg_site.server.static_files.HashedOnceCollected"},
}

_LOGGED = {"events": "INFO", "requests": "DEBUG"}[environment.choice("ZURPG_LOG", "events", "requests")]
LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "zurpg_site.server.log_format.WithoutSecrets",
            "format": "{asctime} {levelname} [{process}] {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "accounts": {"level": _LOGGED},
        "zurpg_site": {"level": _LOGGED},
        "django.request": {"level": "ERROR"},  # a refusal is part of play, not news for the host
        # The site reports these itself, in a host's terms.
        "axes": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        "psycopg.pool": {"level": "ERROR"},  # the site says once that the database is away
    },
}
