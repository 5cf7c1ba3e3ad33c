"""Django's settings. Operators change them through the environment: see `docs/operators/README.md`."""

import ssl
from urllib.parse import urlsplit

import django_stubs_ext
from django.utils.csp import CSP

from zatre_site import environment
from zatre_site.monitoring import logs

django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_dir()
_base_url = environment.base_url()
_redis_url = environment.url("REDIS_URL", ("redis", "rediss"), "redis://localhost:6379/0")

TRIAL_MODE = not _base_url
SITE_URL = _base_url or environment.trial_url(DATA_DIR)
SITE_NAME = environment.line("ZATRE_SITE_NAME", longest=120)
RATE_LIMITS = environment.switch("ZATRE_RATE_LIMITS", "on")

SECRET_KEY = environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [urlsplit(_base_url).hostname])]
CSRF_TRUSTED_ORIGINS = [_base_url] if _base_url else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _base_url.startswith("https:")
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if SECURE_SSL_REDIRECT else None
SECURE_SSL_HOST = urlsplit(_base_url).netloc or None
SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if SECURE_SSL_REDIRECT else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = environment.switch("ZATRE_HSTS_SUBDOMAINS", "on")
SECURE_CSP = {
    "default-src": [CSP.NONE],
    "script-src": [CSP.SELF],
    "style-src": [CSP.SELF],
    "img-src": [CSP.SELF],
    "connect-src": [CSP.SELF],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
    "base-uri": [CSP.NONE],
}
SILENCED_SYSTEM_CHECKS = [] if SECURE_HSTS_PRELOAD else ["security.W005", "security.W021"]
ALLAUTH_TRUSTED_PROXY_COUNT = environment.number("ZATRE_PROXIES", int(SECURE_SSL_REDIRECT), most=9)
SESSION_COOKIE_AGE = 90 * 24 * 3600

DATABASES = {"default": environment.database(DATA_DIR)}
# The cache holds allauth's rate limits. In the database they hold across machines, and without Redis.
CACHES = {"default": {"BACKEND": "games.lib.limits.cache.NonEvictingCache"}}

INSTALLED_APPS = [
    "zatre_site",
    "zatre_site.serving.keys",
    "tournaments",
    "tournaments.leagues",
    "tournaments.matches",
    "games",
    "games.history.archive",
    "games.social.chat",
    "games.social.notes",
    "games.inbox",
    "games.legal",
    "games.players",
    "games.outbox",
    "games.lib.limits",
    "games.clocks.outages",
    "games.history.ratings",
    "games.history.restores",
    "games.history.reviews",
    "allauth",
    "allauth.account",
    "ninja",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "games.inbox.transport.middleware.deferred_replies",
    "zatre_site.middleware.proxy.behind_proxy",
    "zatre_site.middleware.headers.safe_headers",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "zatre_site.middleware.repeats.keep_answers",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "games.api.middleware.api_errors",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "games.players.middleware.players_locale",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "zatre_site.middleware.bad_requests.ScreeningMiddleware",
    "zatre_site.middleware.repeats.RepeatMiddleware",
    "games.views.refusals.RefusalMiddleware",
]
# A form can tick each of a tournament's 2,000 entrants.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2_500
ROOT_URLCONF = "zatre_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [(environment.CHECKOUT or environment.PACKAGE) / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.views.context.site",
            ],
        },
    },
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("nb", "Norsk")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SECURE = SESSION_COOKIE_SECURE
LOCALE_PATHS = [(environment.CHECKOUT or environment.PACKAGE) / "locale"]
TIME_ZONE = "UTC"

GRACE_HOURS = environment.fraction("ZATRE_GRACE_HOURS", 8, most=72)
VACATION_DAYS = environment.number("ZATRE_VACATION_DAYS", 28, most=366)

# Accounts

SIGN_UP = environment.choice("ZATRE_SIGN_UP", ("open", "invited"), "open")
INVITERS = environment.choice("ZATRE_INVITERS", ("players", "organisers"), "players")
# Whoever may found a club can make themselves an organiser.
FOUNDERS = environment.choice("ZATRE_FOUNDERS", ("players", "staff"), "players" if INVITERS == "players" else "staff")
AUTH_USER_MODEL = "players.Player"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"} for name in ("MinimumLength", "CommonPassword")
]
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "games.players.sharing_adapter.SharingAdapter"
ACCOUNT_SIGNUP_FORM_CLASS = "games.players.signup.SignupDetails"
ACCOUNT_FORMS = {
    "login": "games.views.account_forms.LoginForm",
    "signup": "games.views.account_forms.SignupForm",
    "request_login_code": "games.views.account_forms.RequestLoginCodeForm",
    "reset_password": "games.views.account_forms.ResetPasswordForm",
    "add_email": "games.views.account_forms.AddAddressForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email*", "password1*"]
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 15 * 60
ACCOUNT_LOGIN_ON_EMAIL_CONFIRMATION = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_VERIFICATION = "mandatory"
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Zatre: "
ACCOUNT_MAX_EMAIL_ADDRESSES = 5
ACCOUNT_SESSION_REMEMBER = True
# allauth would silently drop a second link to one address, also that of its real owner. The adapter has a limit.
ACCOUNT_RATE_LIMITS: dict[str, str] | bool = {"confirm_email": ""} if RATE_LIMITS else False

# Mail

MAILERS = {"default": environment.read_mailer()}
MAILS_PER_HOUR = environment.number("ZATRE_MAILS_PER_HOUR", 0, most=10_000_000)
MAIL_CONNECTIONS = environment.number("ZATRE_MAIL_CONNECTIONS", 2, most=100, least=1)
MAIL_DOMAIN = environment.text("ZATRE_MAIL_DOMAIN", "localhost").lower()
MAIL_LOCAL_PART = environment.text("ZATRE_MAIL_LOCAL_PART", "zatre").lower()
MAIL_HAS_PLAIN_SENDER = environment.switch("ZATRE_PLAIN_SENDER", "off")
KEEP_MAIL_DAYS = environment.number("ZATRE_KEEP_MAIL_DAYS", 30, most=3650)
MAIL_PROVIDER = environment.provider()
ANYMAIL = environment.anymail()
IMAP = environment.imap()
MAIL_COMES_BY = "fetching" if IMAP else "webhook" if ANYMAIL.get("WEBHOOK_SECRET") else "listening"
if ANYMAIL.get("WEBHOOK_SECRET"):
    # A provider posts a mail of 10 MB encoded, and some post both the whole and its parts.
    DATA_UPLOAD_MAX_MEMORY_SIZE = 32 * 1024**2
HAS_TRIAL_MAILBOX = TRIAL_MODE and MAILERS["default"]["BACKEND"] == environment.TRIAL_BACKEND

# Celery. A task only wakes a worker: the sweep finds whatever a lost one left undone. So publishing
# gives up at once, and a dead broker hangs no page.

# Also the interval of the heartbeats: a timeout is applied only after the first heartbeat past the deadline.
SWEEP_SECONDS = 5
LEASE_SECONDS = environment.number("ZATRE_LEASE_SECONDS", 120, most=3600, least=6)
TASK_APP = "zatre_site.celery.app"
HAS_REDIS = bool(_redis_url)
CELERY_BROKER_URL = _redis_url or "memory://localhost/"
if urlsplit(_redis_url).scheme == "rediss":
    # Left alone, Celery checks no certificate. Any ssl_ option in the URL replaces these.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
# Redis keeps no acknowledgements: each one that an outage cut off would cost a worker one of its slots for good.
CELERY_BROKER_TRANSPORT_OPTIONS = (
    {"socket_timeout": 0.5, "socket_connect_timeout": 0.5, "max_retries": 0, "ack_emulation": False}
    if _redis_url
    else {"polling_interval": 0.05}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_ROUTES: dict[str, dict[str, object]] = {
    task: {"queue": "bots"}
    for task in ("games.tasks.move_bots", "games.tasks.review_game", "tournaments.tasks.pair_large_field")
}
# Redis serves low numbers first. Behind a backlog of mail the sweep would expire, and that would count as an outage.
CELERY_TASK_ROUTES |= {task: {"priority": 6} for task in ("games.tasks.read_mail", "games.tasks.deliver_mail")}
CELERY_TASK_ROUTES["tournaments.tasks.invite_from_rosters"] = {"priority": 6}
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {name: {"routing_key": name} for name in ("celery", "bots")}
CELERY_BEAT_SCHEDULER = "zatre_site.serving.scheduler:SteadyScheduler"
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": SWEEP_SECONDS, "options": {"expires": 4 * SWEEP_SECONDS}}
    for task in ("games.tasks.sweep", "tournaments.tasks.advance_tournaments")
}

LOGGING = logs.configuration(environment.text("ZATRE_LOG_LEVEL", "WARNING"))
