from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from annotator.errors import Refused
from annotator.services.backups import restore_backup
from annotator.services.upgrades import upgrade_database
from wsdcore.cli.terminal import progress_bar


class Command(BaseCommand):
    help = "Load a backup, made on either kind of database, into this one."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--overwrite", action="store_true", help="replace all the data that is here")

    def handle(self, *args: Any, file: Path, overwrite: bool, **options: Any) -> None:
        upgrade_database()
        try:
            with progress_bar("Restoring") as progress:
                restore_backup(file, overwrite=overwrite, progress=progress)
        except Refused as error:
            raise CommandError(str(error), returncode=2) from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.", returncode=2) from None
        self.stdout.write(f"Restored {file}. The models retrain once the workers run.")
