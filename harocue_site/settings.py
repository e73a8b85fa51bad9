"""Everything that differs between installations comes from the environment; docs/operating.md lists it."""

import os
import ssl
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
import platformdirs
from csp.constants import NONE, SELF

from harocue_site.data_folder import create_private_database, load_keys

# Both libraries report usage to their makers unless this is set before they load.
os.environ["ORT_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"

django_stubs_ext.monkeypatch()
env = environ.Env()

# A wheel carries templates, styles and translations inside this package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
ASSET_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

HAROCUE_DATA_DIR = Path(env.str("HAROCUE_DATA_DIR", "") or platformdirs.user_data_path("harocue"))
HAROCUE_DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
_keys = load_keys(HAROCUE_DATA_DIR, os.environ)
HAROCUE_MODEL_DIR = Path(env.str("HAROCUE_MODEL_DIR", "") or platformdirs.user_cache_path("harocue") / "models")
HAROCUE_RATE_LIMIT = env.int("HAROCUE_RATE_LIMIT", 600)
HAROCUE_BACKLOG_LIMIT = env.int("HAROCUE_BACKLOG_LIMIT", 1_000)
HAROCUE_URL = env.str("HAROCUE_URL", "").rstrip("/")
HAROCUE_DIGEST_KEY = _keys["digest"]
HAROCUE_METRICS_TOKEN = env.str("HAROCUE_METRICS_TOKEN", "")
HAROCUE_LEDGER_KEY = _keys["ledger"]
HAROCUE_ARCHIVE_DAYS = env.int("HAROCUE_ARCHIVE_DAYS", 0)
HAROCUE_EXPOSURE_DAYS = env.int("HAROCUE_EXPOSURE_DAYS", 0)
HAROCUE_WEBHOOKS_ALLOW_PRIVATE = env.bool("HAROCUE_WEBHOOKS_ALLOW_PRIVATE", False)
HAROCUE_WEBHOOKS_PROXY = env.str("HAROCUE_WEBHOOKS_PROXY", "")
HAROCUE_LLM_URL = env.str("HAROCUE_LLM_URL", "")
HAROCUE_LLM_MODEL = env.str("HAROCUE_LLM_MODEL") if HAROCUE_LLM_URL else ""
HAROCUE_LLM_KEY = env.str("HAROCUE_LLM_KEY", "")
HAROCUE_LLM_TIMEOUT = env.float("HAROCUE_LLM_TIMEOUT", 30)
HAROCUE_JUDGES = ["approvals.judge.local.LocalJudge"]
HAROCUE_EMBEDDER = "memory.ml.embeddings.embed"
HAROCUE_SERVER_THREADS = 32
HAROCUE_THREADS_PER_CLIENT = 8

DEBUG = env.bool("HAROCUE_DEBUG", False)
SECRET_KEY = _keys["secret"]
ROOT_URLCONF = "harocue_site.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024

INSTALLED_APPS = [
    "harocue_site",
    "audit",
    "approvals",
    "memory",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "axes",
    "csp",
    "django_htmx",
    "guardian",
    "lucide",
    "ninja",
]

MIDDLEWARE = [
    "harocue_site.monitoring.observe_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "harocue_site.middleware.redirect_whole_page",
    "harocue_site.middleware.viewer_time_zone",
    "harocue_site.middleware.RefusalMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "axes.middleware.AxesMiddleware",
]

# Storage

DATABASES: dict[str, dict[str, Any]]
if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
    DATABASES["default"]["CONN_HEALTH_CHECKS"] = True
    DATABASES["default"].setdefault("OPTIONS", {})["pool"] = {
        "min_size": 1,
        "max_size": HAROCUE_SERVER_THREADS + 8,
        "timeout": 5,
    }
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": create_private_database(HAROCUE_DATA_DIR),
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON",
                "transaction_mode": "IMMEDIATE",
                "timeout": 60,
            },
        }
    }

# Background jobs

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "")
CELERY_IMPORTS = [
    "audit.ledger.tasks",
    "audit.ledger.verifications",
    "audit.erasure.people",
    "audit.erasure.retention",
    "audit.erasure.unused",
    "audit.webhooks.delivering",
    "audit.drills.tasks",
    "audit.scorecard.tasks",
    "audit.erasure.tasks",
    "approvals.calibration.tasks",
    "approvals.claims.tasks",
    "approvals.conversations.tasks",
    "approvals.imports.tasks",
    "approvals.judging.tasks",
    "approvals.review.tasks",
    "memory.notices.channels",
    "memory.notices.tasks",
    "memory.search.tasks",
]
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_ROUTES = {
    "audit.erasure.tasks.finish_erasures": {"queue": "erasing"},
    "audit.ledger.verifications.run_verifications": {"queue": "verifying"},
    "audit.webhooks.delivering.deliver_webhooks": {"queue": "webhooks"},
    "memory.notices.channels.send_posts": {"queue": "webhooks"},
    "audit.drills.tasks.run_drills": {"queue": "drills"},
    "approvals.conversations.tasks.read_conversations": {"queue": "conversations"},
    "approvals.judging.tasks.judge_pending": {"queue": "judging"},
    "approvals.judging.tasks.ask_judge": {"queue": "asking"},
}
# A worker that names no queue takes them all.
CELERY_TASK_QUEUES = {
    name: {"routing_key": name}
    for name in (CELERY_TASK_DEFAULT_QUEUE, *(route["queue"] for route in CELERY_TASK_ROUTES.values()))
}
CELERY_RESULT_BACKEND = CELERY_BROKER_URL
if CELERY_BROKER_URL.startswith("rediss:"):
    # Left alone, the broker would accept any certificate, and the result store would not start.
    CELERY_BROKER_USE_SSL = CELERY_REDIS_BACKEND_USE_SSL = {
        "ssl_cert_reqs": ssl.CERT_REQUIRED,
        "ssl_check_hostname": True,
    }
CELERY_RESULT_EXPIRES = timedelta(minutes=1)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BEAT_SCHEDULE_FILENAME = str(HAROCUE_DATA_DIR / "beat-schedule")
# Rows say what is owed, so these sweeps pick up whatever a lost message or a killed process left behind.
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    task: {"task": task, "schedule": every}
    for task, every in {
        "approvals.judging.tasks.judge_pending": timedelta(seconds=5),
        "approvals.judging.tasks.report_stuck_candidates": timedelta(minutes=1),
        "approvals.conversations.tasks.read_conversations": timedelta(seconds=5),
        "approvals.imports.tasks.advance_imports": timedelta(seconds=5),
        "audit.drills.tasks.run_drills": timedelta(seconds=5),
        "audit.scorecard.tasks.close_months": timedelta(minutes=5),
        "audit.scorecard.tasks.count_open_months": timedelta(minutes=5),
        "approvals.calibration.tasks.refit_calibrations": timedelta(hours=1),
        "memory.search.tasks.scrub_database_file": timedelta(hours=1),
        "audit.erasure.people.erase_confirmed_removals": timedelta(seconds=5),
        "audit.erasure.tasks.finish_erasures": timedelta(seconds=30),
        "audit.erasure.tasks.erase_expired_evidence": timedelta(hours=1),
        "approvals.claims.tasks.narrow_unshared_claims": timedelta(days=1),
        "audit.erasure.unused.retire_unused_claims": timedelta(hours=6),
        "audit.erasure.retention.apply_retention": timedelta(hours=6),
        "approvals.review.tasks.send_daily_digests": timedelta(minutes=30),
        "memory.notices.channels.send_posts": timedelta(minutes=1),
        "memory.notices.tasks.send_mail": timedelta(minutes=1),
        "audit.ledger.tasks.seal_events": timedelta(seconds=5),
        "audit.ledger.tasks.seal_stragglers": timedelta(hours=1),
        "audit.ledger.verifications.run_verifications": timedelta(minutes=1),
        "audit.webhooks.delivering.deliver_webhooks": timedelta(seconds=5),
        "audit.webhooks.delivering.prune_deliveries": timedelta(days=1),
        "harocue_site.tasks.clear_expired_sessions": timedelta(days=1),
        "harocue_site.tasks.delete_unused_oauth_clients": timedelta(hours=1),
    }.items()
}

if CELERY_BROKER_URL.startswith("redis"):
    CACHES = {"default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": CELERY_BROKER_URL}}

# Mail

HAROCUE_SENDS_MAIL = bool(env.str("EMAIL_URL", ""))
vars().update(env.email_url("EMAIL_URL") if HAROCUE_SENDS_MAIL else {})
DEFAULT_FROM_EMAIL = env.str("HAROCUE_MAIL_FROM", "") or f"harocue@{urlsplit(HAROCUE_URL).hostname or 'localhost'}"
EMAIL_TIMEOUT = 10

# Signing in

AUTH_USER_MODEL = "memory.Account"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "guardian.backends.ObjectPermissionBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
ANONYMOUS_USER_NAME = None
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
LOGOUT_REDIRECT_URL = "sign-in"

HAROCUE_OIDC_ISSUER = env.str("HAROCUE_OIDC_ISSUER", "")
# With an issuer set, each of these three must be: django-environ names the one that is missing.
HAROCUE_OIDC_CLIENT_ID = env.str("HAROCUE_OIDC_CLIENT_ID") if HAROCUE_OIDC_ISSUER else ""
HAROCUE_OIDC_CLIENT_SECRET = env.str("HAROCUE_OIDC_CLIENT_SECRET") if HAROCUE_OIDC_ISSUER else ""
HAROCUE_OIDC_ORG = env.str("HAROCUE_OIDC_ORG") if HAROCUE_OIDC_ISSUER else ""
HAROCUE_OIDC_NAME = env.str("HAROCUE_OIDC_NAME", "") or "SSO"
HAROCUE_OIDC_SCOPES = env.str("HAROCUE_OIDC_SCOPES", "") or "openid profile email"
HAROCUE_OIDC_GROUPS_CLAIM = env.str("HAROCUE_OIDC_GROUPS_CLAIM", "") or "groups"
SOCIALACCOUNT_ADAPTER = "harocue_site.oidc.Adapter"
ACCOUNT_DEFAULT_HTTP_PROTOCOL = urlsplit(HAROCUE_URL).scheme or "http"
ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_FORM_FIELD = "username"
AXES_USERNAME_CALLABLE = "harocue_site.views.signing_in.fold_username"
AXES_RESET_ON_SUCCESS = True
AXES_LOCKOUT_TEMPLATE = "registration/locked_out.html"

# The browser

ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if HAROCUE_URL:
    ALLOWED_HOSTS.append(urlsplit(HAROCUE_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS = [HAROCUE_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = HAROCUE_URL.startswith("https://")
SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
# HSTS for subdomains, and preloading, bind a whole domain: that is for its owner to choose.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "harocue_site.views.refusals.stale_form"
APPEND_SLASH = False
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["django.templatetags.i18n", "memory.templatetags.display", "memory.templatetags.components"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "harocue_site.navigation.shell",
            ],
        },
    }
]
FORM_RENDERER = "memory.views.forms.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSET_DIR / "static"]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "Simplified Chinese")]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE
FORMAT_MODULE_PATH = "harocue_site.formats"
LOCALE_PATHS = [ASSET_DIR / "locale"]
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "harocue_site.logs.JsonLines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "apprise": {"level": "CRITICAL"},  # its errors quote the address, which is a secret
        "harocue_site.monitoring": {"level": "INFO" if env.bool("HAROCUE_LOG_REQUESTS", False) else "WARNING"},
        # Below these levels they repeat a caller's path, and what a task returned.
        "django.request": {"level": "ERROR"},
        "celery.app.trace": {"level": "WARNING"},
    },
}
