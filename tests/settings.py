"""The site's settings with a throw-away data folder. `TEST_DATABASE_URL` runs the suite on PostgreSQL."""

import atexit
import os
import shutil
import tempfile

# A developer's own site, mail server and broker are never the tests' business.
for name in [
    name for name in os.environ if name.startswith(("ZATRE_", "ANYMAIL_")) or name.endswith(("EMAIL_URL", "IMAP_URL"))
]:
    del os.environ[name]
os.environ.pop("REDIS_URL", None)
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["ZATRE_DATA_DIR"] = tempfile.mkdtemp(prefix="zatre-tests-")
atexit.register(shutil.rmtree, os.environ["ZATRE_DATA_DIR"], ignore_errors=True)

from zatre_site.settings import *  # noqa: E402, F403
from zatre_site.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads share it.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["TEST"] = {"TEMPLATE": DATABASES["default"]["NAME"]}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
