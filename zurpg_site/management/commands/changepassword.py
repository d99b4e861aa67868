"""This command is Django's `changepassword`, which here also lifts a lock-out."""

from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management.base import CommandError, CommandParser

from accounts.models import User
from accounts.signing_in import lift_lockout
from zurpg_site import upgrades


class Command(changepassword.Command):
    help = "Sets an account's password. The name is read as the sign-in page reads it."
    requires_migrations_checks = False

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, **options: Any) -> str:
        upgrades.refuse_unless_current()
        try:
            user = User.objects.get_by_natural_key(options["username"])
        except User.DoesNotExist:
            raise CommandError(f"No account is named {options['username']}.") from None
        super().handle(username=user.username, database="default")
        lift_lockout(user)
        return f"{user} has a new password, and is signed out everywhere."
