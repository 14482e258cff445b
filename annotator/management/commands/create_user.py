import sys
from argparse import ArgumentParser
from getpass import getpass
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError
from django.db import transaction

from annotator.services.accounts import create_api_key, create_user
from annotator.services.upgrades import upgrade_database


class Command(BaseCommand):
    help = "Add an account. Its password is asked for, or read from standard input."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--admin", action="store_true")
        parser.add_argument("--token", action="store_true", help="print an API token, and ask for no password")

    def handle(self, *args: Any, name: str, admin: bool, token: bool, **options: Any) -> None:
        upgrade_database()
        try:
            password = None if token else _ask_password()
            with transaction.atomic():
                user = create_user(name, password, is_admin=admin)
                secret = create_api_key(user, "create-user")[1] if token else None
        except ValidationError as error:
            raise CommandError(" ".join(error.messages), returncode=2) from None
        self.stdout.write(f"The account {user.username} is ready.")
        if secret:
            self.stdout.write(secret)


def _ask_password() -> str:
    if sys.stdin.isatty():
        password = getpass()
        if getpass("Password again: ") != password:
            raise ValidationError("The two passwords differ.")
    else:
        password = sys.stdin.readline().rstrip("\r\n")
    validate_password(password)
    return password
