"""Settings, read from the environment and the data folder's settings.txt. docs/settings.md lists them."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from django.http.request import split_domain_port
from django.utils.crypto import salted_hmac

from chickenfoot_site import __version__, environment
from chickenfoot_site.data_folder import keep_private, open_data_folder, other_site
from chickenfoot_site.environment import setting as _setting

# A checkout keeps templates/ and static/ beside this package, and a wheel inside it.
_PACKAGE = Path(__file__).resolve().parent
_CHECKOUT = None if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
_ASSETS = _CHECKOUT or _PACKAGE

DATA_DIR = open_data_folder(_CHECKOUT)
FIND_OTHER_SITE = partial(other_site, _CHECKOUT)
SETTINGS_FILE = DATA_DIR / "settings.txt"
SETTINGS_FILE_QUOTES = environment.CURLY_QUOTES
environment.read_file(SETTINGS_FILE)
SECRET_KEY_FILE = DATA_DIR / "secret_key"
SECRET_KEY = SECRET_KEY_FILE.read_text().strip()
DEBUG = False
PACE = environment.pace(_setting("CHICKENFOOT_PACE"))
VERSION = __version__
RESTORED_FILE = DATA_DIR / "last-restore"
# A page that was loaded from another edition reloads, since what it shows may no longer exist.
EDITION = f"{VERSION}-{RESTORED_FILE.stat().st_mtime_ns if RESTORED_FILE.exists() else 0}"

# --- Addresses

PUBLIC_URL = environment.public_url(_setting("CHICKENFOOT_PUBLIC_URL", "https", "http"))
environment.check_proxies(_setting("FORWARDED_ALLOW_IPS"))
LISTENING_URL = _setting("CHICKENFOOT_LISTENING_URL")  # Set by `serve`, for its own workers.
_HTTPS = PUBLIC_URL.startswith("https://")
# A home server is reached under whatever name the router gives it. Nothing that is mailed trusts the Host header.
ALLOWED_HOSTS = [split_domain_port(urlsplit(PUBLIC_URL).netloc)[0], "localhost", "127.0.0.1"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SECURE_SSL_REDIRECT = _HTTPS
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None  # For an owner who opens 127.0.0.1, where nothing speaks TLS.
SECURE_HSTS_SECONDS = 30 * 24 * 3600 * _HTTPS
# These two ask for includeSubDomains and preload, which would force HTTPS on the family's other sites under this name.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SECURE_REDIRECT_EXEMPT = ["^healthz$"]  # A monitor on the same machine speaks plain HTTP.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _HTTPS else None  # Browsers reject it over plain HTTP.

# --- Cookies

# Browsers share them between all of a computer's ports. The names come from the key, which a backup carries.
COOKIE_PREFIX = f"chickenfoot_{salted_hmac('cookie names', '', SECRET_KEY, algorithm='sha256').hexdigest()[:8]}_"
SESSION_COOKIE_NAME = f"{COOKIE_PREFIX}session"
# No other host, and nothing over plain HTTP, can set one that begins so. That is what makes a referrer needless.
CSRF_COOKIE_NAME = f"{'__Host-' * _HTTPS}{COOKIE_PREFIX}csrf"
LANGUAGE_COOKIE_NAME = f"{COOKIE_PREFIX}language"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _HTTPS
MESSAGE_STORAGE = "chickenfoot_site.cookies.Messages"
CSRF_FAILURE_VIEW = "chickenfoot_site.csrf.stale_form"

# --- The application

INSTALLED_APPS = [
    "games",
    "allauth",
    "allauth.account",
    "servestatic",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "servestatic.middleware.ServeStaticMiddleware",
    "chickenfoot_site.middleware.never_stored",
    "chickenfoot_site.cookies.adopt_earlier",
    "games.accounts.moving.hand_over",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "chickenfoot_site.middleware.act_once",
    "chickenfoot_site.cookies.Sessions",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "chickenfoot_site.csrf.without_a_referrer",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "chickenfoot_site.middleware.ExplainLimits",
    "chickenfoot_site.middleware.content_security_policy",
    "chickenfoot_site.middleware.for_the_player",
    "chickenfoot_site.middleware.under_sanction",
]
# A club's spreadsheet, with room to tell its sender that it is too large.
# asgi_middleware.py holds all else to far less.
DATA_UPLOAD_MAX_MEMORY_SIZE = 5 * 1024 * 1024
ROOT_URLCONF = "chickenfoot_site.urls"
ASGI_APPLICATION = "chickenfoot_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates", _ASSETS / "templates" / "overrides"],  # The second has libraries' own names.
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "chickenfoot_site.template_tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [_ASSETS / "static"]
STORAGES = {"staticfiles": {"BACKEND": "chickenfoot_site.backends.Storage"}}
SERVESTATIC_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [_PACKAGE.parent / "games" / "locale"]  # Where `makemessages` puts the templates' text too.
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"
FORMAT_MODULE_PATH = "chickenfoot_site.formats"

# --- Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
SQLITE_LOG_BYTES = 16 * 1024 * 1024  # Every table waits for a checkpoint, so they are four times rarer than usual.
_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "chickenfoot.sqlite3"}
if _database_url := _setting("DATABASE_URL", "postgres", "postgresql", "sqlite"):
    _database = environment.database(_database_url)
if _database["ENGINE"].endswith("sqlite3"):
    if _database["NAME"] != ":memory:":
        keep_private(Path(_database["NAME"]))
    # IMMEDIATE makes writers queue. Without it they fail with "database is locked", even in WAL mode.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # Only games/hosting/housekeeping.py checkpoints, and it says why.
        "init_command": (
            "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            f"PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit={SQLITE_LOG_BYTES}"
        ),
    }
else:
    # A connection for each thread that can want one. Reconnecting gives up early, before its waits grow long,
    # since a background task starts it again each second.
    _database.setdefault("OPTIONS", {})["pool"] = {"min_size": 2, "max_size": 16, "timeout": 10, "reconnect_timeout": 2}
    _database["CONN_HEALTH_CHECKS"] = True
DATABASES = {"default": _database}
BACKUP_DAYS = 90  # How long those that `serve` makes can last.

REDIS_URL = environment.redis_url(_setting("REDIS_URL", "redis", "rediss", "unix"))
CHANNEL_LAYERS: dict[str, Any] = {"default": {"BACKEND": "chickenfoot_site.backends.InMemoryLayer"}}
CACHES: dict[str, Any] = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 20_000}}
}
if REDIS_URL:
    # The other Redis layer drops idle sockets under redis-py's default time-outs.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL]},
    }
    CACHES["default"] = {
        "BACKEND": "chickenfoot_site.backends.RedisOrMemory",
        "LOCATION": REDIS_URL,
        "OPTIONS": {"socket_timeout": 2, "socket_connect_timeout": 2},
    }
# Answers to forms, for a second tap. In memory they are kept apart, so that they cannot crowd out the limits' counts.
CACHES["forms"] = {"LOCATION": "forms", **CACHES["default"], "KEY_PREFIX": "forms"}

# --- Accounts

AUTH_USER_MODEL = "games.Player"
# allauth's own backend would tell Émile from émile. Django's asks Player's manager, which does not.
AUTHENTICATION_BACKENDS = ["django.contrib.auth.backends.ModelBackend"]
PASSWORD_HASHERS = ["chickenfoot_site.backends.ScryptOneAtATime"]
if find_spec("argon2"):  # 32-bit ARM has no wheel of it.
    PASSWORD_HASHERS.insert(0, "chickenfoot_site.backends.OneAtATime")
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_COOKIE_AGE = 365 * 24 * 3600
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"

ACCOUNT_ADAPTER = "games.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "signup": "games.accounts.forms.SignupForm",
    "login": "games.accounts.forms.LoginForm",
    "change_password": "games.accounts.forms.ChangePasswordForm",
    "reset_password_from_key": "games.accounts.forms.NewPasswordForm",
}
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "games.accounts.reset_tokens.ResetTokens"
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False  # A grandparent may well use a daughter's address.
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# A household shares one address, so these leave room for everyone's typos.
ACCOUNT_RATE_LIMITS = {"signup": "60/m/ip,300/h/ip", "login": "60/m/ip", "login_failed": "60/m/ip,10/5m/key"}

EMAIL_URL = _setting("EMAIL_URL", "smtp", "smtps", "smtp+tls", "smtp+ssl", "consolemail", "filemail")
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
EMAIL_TIMEOUT = 15
if EMAIL_URL:
    vars().update(environment.mail(EMAIL_URL))
DEFAULT_FROM_EMAIL = environment.sender(_setting("EMAIL_FROM"), vars().get("EMAIL_HOST_USER") or "")

# --- Logs

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "filters": {"no_secrets": {"()": "chickenfoot_site.backends.NoSecrets"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["no_secrets"]}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}, "games": {"level": "INFO"}},  # A 404 is not news.
}
