from argparse import ArgumentParser
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from annotator.management.projects import BAD_INPUT, add_project_argument, find_project
from annotator.models import Corpus, Project, Purpose
from annotator.queries.exports import EXPORT_FORMATS, export
from annotator.queries.sentences import ready_corpora
from wsdcore.cli.convert import write_whole
from wsdcore.cli.terminal import notify, progress_bar
from wsdcore.formats import losses


class Command(BaseCommand):
    help = "Write a project's final tags, or its inventory, and say what the format cannot hold."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_project_argument(parser)
        parser.add_argument("--to", default="conllu", choices=EXPORT_FORMATS, help="the format (default: conllu)")
        parser.add_argument("--corpus", metavar="NAME", help="only the corpus with this name or number")
        parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="instead of standard output")

    def handle(self, *args: Any, to: str, corpus: str | None, output: Path | None, **options: Any) -> None:
        project = find_project(options["project"])
        chosen, features = _find_corpus(project, corpus) if corpus else None, Counter[str]()
        with progress_bar("Exporting") as progress:
            file = export(project, to, chosen, features=features, progress=progress)
            try:
                write_whole(file.chunks, output)
            except OSError as error:
                raise CommandError(str(error), returncode=BAD_INPUT) from None
        for loss in losses(features, EXPORT_FORMATS[to].lacks):
            notify(f"Not held by {EXPORT_FORMATS[to].label}: {loss}")


def _find_corpus(project: Project, name: str) -> Corpus:
    corpora = list(ready_corpora(project, Purpose.TAGGING))
    found = [corpus for corpus in corpora if str(corpus.id) == name] or [c for c in corpora if c.name == name]
    if len(found) != 1:
        known = ", ".join(f"{corpus.id} ({corpus.name})" for corpus in corpora) or "none yet"
        raise CommandError(f"“{name}” does not name one corpus. The corpora are: {known}.", returncode=BAD_INPUT)
    return found[0]
