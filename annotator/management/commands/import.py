import tarfile
from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from django.core.files import File
from django.core.management import BaseCommand, CommandError

from annotator.errors import Refused, StorageUnavailable
from annotator.management.projects import BAD_INPUT, add_project_argument, find_project, see_through
from annotator.models import Purpose
from annotator.services.imports import import_corpus, import_inventory
from wsdcore.cli.reading import add_read_arguments, read_options


class Command(BaseCommand):
    help = "Import files into a project, as one corpus or one inventory."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_project_argument(parser)
        parser.add_argument("paths", nargs="+", type=Path, metavar="FILE", help="a file, a folder or an archive")
        parser.add_argument("--inventory", action="store_true", help="the files are an inventory, not a corpus")
        parser.add_argument("--name", help="instead of the file's name")
        parser.add_argument("--purpose", choices=Purpose.values, default=Purpose.TAGGING.value)
        parser.add_argument("--ignore-tags", action="store_true", help="leave out the tags that the files have")
        add_read_arguments(parser)

    def handle(self, *args: Any, paths: list[Path], **options: Any) -> None:
        project, start = find_project(options["project"]), import_inventory if options["inventory"] else import_corpus
        choices = {name: options[name] for name in ("purpose", "ignore_tags")} | asdict(
            read_options(Namespace(**options))
        )
        try:
            with ExitStack() as stack:
                files = [File(stack.enter_context(_opened(path)), path.resolve().name) for path in paths]
                job = start(project, None, files, name=options["name"], **choices)
        except (OSError, Refused, StorageUnavailable) as error:
            raise CommandError(str(error), returncode=BAD_INPUT) from None
        result = see_through(job, "Importing").result
        counts = (f"{result[name]:,} {name}" for name in ("sentences", "tokens", "tags", "senses") if name in result)
        self.stdout.write(f"Imported {job.title}: {', '.join(counts)}.")


def _opened(path: Path) -> IO[bytes]:
    """A folder travels as an archive, since a worker on another machine may be the one to read it."""
    if not path.is_dir():
        return path.open("rb")
    packed = TemporaryFile()  # noqa: SIM115
    with tarfile.open(fileobj=packed, mode="w", dereference=True) as archive:
        for inner in path.iterdir():
            archive.add(inner, inner.name)
    packed.seek(0)
    return packed
