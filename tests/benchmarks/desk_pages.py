"""Time the lead's pages in the midst of a campaign on the semcor pack: python -m tests.benchmarks.desk_pages

The pack is imported with WordNet. Half of its documents keep their tags, the rest are shared out, and some of those
get simulated answers from two annotators. Pages are fetched in process. A database that an earlier run filled, in
ANNOTATOR_DATA_DIR or at DATABASE_URL, is used as it is.
"""

import os
from importlib import import_module
from tempfile import TemporaryDirectory

import django

if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        os.environ.setdefault("ANNOTATOR_DATA_DIR", scratch)
        os.environ.update(DJANGO_SETTINGS_MODULE="annotator.settings", ANNOTATOR_ENCODER="")
        django.setup()
        import_module("tests.benchmarks.desk_campaign").main()
