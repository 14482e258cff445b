from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from annotator.services.backups import write_backup
from annotator.services.upgrades import is_up_to_date
from wsdcore.cli.terminal import progress_bar


class Command(BaseCommand):
    help = "Write all that people have entered to one file. They may go on tagging meanwhile."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if not is_up_to_date():
            raise CommandError(
                "This database is empty or of an earlier release. Check ANNOTATOR_DATA_DIR and DATABASE_URL, "
                "or run `annotator up` once to upgrade it.",
                returncode=2,
            )
        try:
            with progress_bar("Backing up") as progress:
                write_backup(file, progress)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.", returncode=2) from None
        self.stdout.write(f"Wrote {file}.")
