"""Settings, all from the environment. docs/deployment.md lists the variables."""

from typing import Any

import django_stubs_ext

from config import environment as env
from config.logs import logging_settings

django_stubs_ext.monkeypatch()

# --- Embedded or clustered

DATABASE_URL = env.url(
    "DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host:5432/name"
)
REDIS_URL = env.redis_url()
if bool(DATABASE_URL) != bool(REDIS_URL):
    missing = "REDIS_URL" if DATABASE_URL else "DATABASE_URL"
    env.fail(f"{missing} is missing: a cluster needs both URLs, the embedded form neither.")
EMBEDDED = not DATABASE_URL

SECRET_KEY = env.text("SECRET_KEY")
if not SECRET_KEY:
    # Hosts of a cluster must agree on the key, so it is generated only in a folder that was named.
    if not EMBEDDED and not env.text("SUSHI_DATA_DIR"):
        env.fail("SECRET_KEY is missing: give every process the same long random text.")
    SECRET_KEY = env.stored_secret_key(env.data_dir())

POSTGRES_OPTIONS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    # Only games.store.sql binds on the server, so only its few statements are ever prepared.
    "prepare_threshold": 2,
}
EMBEDDED_FILE = "sushi-roll.sqlite3"
database: dict[str, Any]
if EMBEDDED:
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": env.data_dir() / EMBEDDED_FILE,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
else:
    database = env.postgres_settings(DATABASE_URL)
    database["OPTIONS"] = POSTGRES_OPTIONS | database.get("OPTIONS", {})
# Django runs on a fixed set of threads, so each keeps its connection.
DATABASES = {"default": database | {"CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# --- Django

DEBUG = False
ALLOWED_HOSTS = [*env.names("ALLOWED_HOSTS"), "localhost", "127.0.0.1", "[::1]"]
TRUSTED_PROXIES = env.names("SUSHI_TRUSTED_PROXIES")
ROOT_URLCONF = "config.urls"
USE_I18N = False
TIME_ZONE = "UTC"
APPEND_SLASH = False

INSTALLED_APPS = [
    "config",
    "api",
    "games",
    "players",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "corsheaders",
    "oauth2_provider",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "api.middleware.request_id",
    "api.metrics.recording.label_route",
    "corsheaders.middleware.CorsMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "api.middleware.screen_request",
    "api.middleware.api_shortcut",
    # The API has no cookies or pages, and skips everything from here on.
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

# Static files are served from the installed packages, so nothing is collected or written.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LOGGING = logging_settings(
    json=env.choice("SUSHI_LOG_FORMAT", ("text", "json"), "text" if EMBEDDED else "json") == "json",
    requests=env.switch("SUSHI_REQUEST_LOG", default=False),
)
METRICS_TOKEN = env.text("SUSHI_METRICS_TOKEN")
BEAT_FILE = env.text("SUSHI_BEAT_FILE")

# --- Accounts

AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["players.backends.GuardedBackend"]
PASSWORD_HASHERS = ["players.hashers.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

# --- API

RATE_LIMITS = env.switch("SUSHI_RATE_LIMITS", default=True)

CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = r"^/(?!admin/)"
CORS_ALLOW_HEADERS = [
    "authorization",
    "cache-control",
    "content-type",
    "idempotency-key",
    "if-none-match",
    "last-event-id",
]
CORS_EXPOSE_HEADERS = ["ETag", "Location", "Retry-After", "X-Request-ID"]

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["api.auth.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["api.auth.HasScope"],
    "DEFAULT_PARSER_CLASSES": ["api.codec.LenientJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["api.codec.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "api.codec.AlwaysJSON",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "api.schema.inspector.EndpointSchema",
    "EXCEPTION_HANDLER": "api.problems.handle_exception",
    "UNAUTHENTICATED_USER": None,
}
SPECTACULAR_SETTINGS = {"DEFAULT_GENERATOR_CLASS": "api.schema.document.Generator"}
