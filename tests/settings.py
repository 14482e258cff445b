"""Each test run has a data folder and a database of its own, which the processes that it starts inherit."""

import atexit
import os
import shutil
import tempfile
from urllib.parse import urlsplit
from uuid import uuid4

os.environ["ANNOTATOR_DATA_DIR"] = tempfile.mkdtemp(prefix="annotator-tests-")
os.environ["ANNOTATOR_ENCODER"] = ""
atexit.register(shutil.rmtree, os.environ["ANNOTATOR_DATA_DIR"], ignore_errors=True)
if os.environ.get("DATABASE_URL"):
    os.environ["DATABASE_URL"] = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/test_{uuid4().hex}").geturl()

from annotator.settings import *  # noqa: F403
from annotator.settings import DATABASES

DATABASES["default"]["TEST"] = {"NAME": DATABASES["default"]["NAME"]}
# The live server makes a thread, and so a connection, for each request.
DATABASES["default"]["CONN_MAX_AGE"] = 0
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
