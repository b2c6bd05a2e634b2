"""The site's own settings, kept away from any real data."""

import atexit
import os
import shutil
import tempfile

_data = os.environ["CHICKENFOOT_DATA_DIR"] = tempfile.mkdtemp(prefix="chickenfoot-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
for _name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "CHICKENFOOT_PUBLIC_URL", "CHICKENFOOT_PACE"):
    os.environ[_name] = os.environ.get(f"TEST_{_name}", "")

from chickenfoot_site.settings import *  # noqa: E402, F403
from chickenfoot_site.settings import DATABASES, LOGGING, MIDDLEWARE, PASSWORD_HASHERS  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file and not memory, so that threads and server processes share it as they do in real life.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher", *PASSWORD_HASHERS]
SERVESTATIC_AUTOREFRESH = True
MIDDLEWARE[MIDDLEWARE.index("servestatic.middleware.ServeStaticMiddleware")] = (
    "tests.support.static_files.FoundWhenAsked"
)
LOGGING["loggers"]["games"]["level"] = "WARNING"
