"""The `annotator` command: Django's command line, with hyphens in the names."""

import gc
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "annotator.settings"
    # Each process keeps to one core, so that a retrain never takes them all from the annotators.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports, exports and retrains make millions of small tuples. By default, collecting takes half of their time.
    gc.set_threshold(50_000, 20, 20)
    # A save gives the interpreter up at each query, and by default waits 5 ms for it back while another thread ranks.
    sys.setswitchinterval(0.0005)
    arguments = sys.argv[1:]
    if arguments and not arguments[0].startswith("-"):
        arguments[0] = arguments[0].replace("-", "_")
    execute_from_command_line(["annotator", *arguments])
