import os
from pathlib import Path

from zurpg_site.data_folder import open_data_folder, secret_key
from zurpg_site.mail_server import mail_server


def _whole_number(name: str, default: int) -> int:
    text = os.environ.get(name, "").strip() or str(default)
    if not text.isdecimal() or len(text) > 9:
        raise SystemExit(f"{name} must be a whole number from 0 to 999999999, not {text!r}.")
    return int(text)


_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_FOLDER = open_data_folder()
SECRET_KEY = secret_key(DATA_FOLDER)
DEBUG = False
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS = LOOPBACK_HOSTS + os.environ.get("ZURPG_HOSTS", "").replace(",", " ").split()

STARTING_RUPEES = _whole_number("ZURPG_STARTING_RUPEES", 1000)
STARTING_AP = _whole_number("ZURPG_STARTING_AP", 10)

SITE_URL = os.environ.get("ZURPG_URL", "").strip().rstrip("/")
_MAIL = mail_server(os.environ, SITE_URL)
SENDS_EMAIL = _MAIL is not None
if _MAIL:
    EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = (
        _MAIL.host,
        _MAIL.port,
        _MAIL.user,
        _MAIL.password,
    )
    EMAIL_USE_TLS, EMAIL_USE_SSL = _MAIL.scheme == "smtp", _MAIL.scheme == "smtps"
    DEFAULT_FROM_EMAIL = _MAIL.sender
    EMAIL_TIMEOUT = 20

# A table shows HTML from the apps above it; see tables/protocols.py.
TABLE_STAGE = "zurpg_site.stages.stage_for"
TABLE_LINE_RENDERERS = {
    **dict.fromkeys(
        ["say", "act", "aside", "narration", "voice", "roll", "note", "page"], "tables.lines.render_plain"
    ),
    "told": "tables.lines.render_told",
    "battle": "combat.lines.render_steps",
}

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.humanize",
    "django.contrib.staticfiles",
    "crispy_forms",
    "django_htmx",
    "accounts",
    "characters",
    "tables",
    "combat",
    "quests",
]

MIDDLEWARE = [
    "zurpg_site.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    # Every view needs a signed-in user unless it says otherwise.
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "accounts.middleware.readers_time_zone",
    "quests.middleware.lateness",
]

ROOT_URLCONF = "zurpg_site.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "characters.templatetags.components",
                "crispy_forms.templatetags.crispy_forms_filters",
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = ["crispy"]
CRISPY_TEMPLATE_PACK = "crispy"

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_FOLDER / "zurpg.sqlite3",
        "OPTIONS": {
            # Without IMMEDIATE, a transaction that reads and then writes fails under contention.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign_in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "home"
# Players come back about once a week.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
# Browsers share cookies between the ports of a host, so the usual names would clash with other sites.
SESSION_COOKIE_NAME = "zurpg_session"
# Browsers refuse this header, with an error, on the plain http of a home network.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
# A pasted profile of 1 MB may be three times that once a browser has encoded it.
DATA_UPLOAD_MAX_MEMORY_SIZE = 4_000_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 3000

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"

MEDIA_ROOT = DATA_FOLDER / "uploads"
STATIC_URL = "/static/"
STATIC_ROOT = DATA_FOLDER / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "zurpg_site.static_files.HashedOnceCollected"},
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # A refusal is part of play, not news for the host.
    "loggers": {"django.request": {"level": "ERROR"}},
}
