"""The product's settings, on a data folder of their own and with the scripted judge."""

import atexit
import os
import shutil
import tempfile

os.environ["HAROCUE_DATA_DIR"] = tempfile.mkdtemp(prefix="harocue-test-")
atexit.register(shutil.rmtree, os.environ["HAROCUE_DATA_DIR"], ignore_errors=True)
os.environ.pop("CELERY_BROKER_URL", None)
os.environ.pop("HAROCUE_LLM_URL", None)

from harocue_site.settings import *  # noqa: F403
from harocue_site.settings import DATABASES

HAROCUE_JUDGES = ["tests.scripted.ScriptedJudge"]
HAROCUE_EMBEDDER = "tests.scripted.embed"
HAROCUE_RATE_LIMIT = 100_000
HAROCUE_WEBHOOKS_ALLOW_PRIVATE = True  # receivers are on loopback
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # or each test client would list every static file

database = DATABASES["default"]
if "sqlite" in database["ENGINE"]:
    # A file, as in production: threads share it, and tests search it for forgotten text.
    database["TEST"] = {"NAME": str(database["NAME"])}
    database["CONN_MAX_AGE"] = 0
    database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
