from typing import Any

from django.conf import settings
from django.contrib.auth.management.commands import createsuperuser
from django.core.management import call_command


class Command(createsuperuser.Command):
    help = "Create an account that may do anything in the admin."

    def execute(self, *args: Any, **options: Any) -> Any:
        if settings.EMBEDDED:  # The server may never have run.
            call_command("migrate", interactive=False, verbosity=0, skip_checks=True)
        return super().execute(*args, **options)
