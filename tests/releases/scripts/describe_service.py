"""Prints the tasks, commands and environment variables of whichever version runs it."""

import inspect
import json
import os

import django
from celery.app.utils import find_app
from django.core.management import get_commands, load_command_class


class WatchedEnvironment(dict):
    read = set()

    def __getitem__(self, name):
        self.read.add(name)
        return super().__getitem__(name)

    def get(self, name, default=None):
        self.read.add(name)
        return super().get(name, default)


def argument_counts(task):
    parameters = inspect.signature(task.run).parameters.values()
    return list(range(sum(p.default is p.empty for p in parameters), len(parameters) + 1))


def arguments(app, command):
    """Whether each argument is required: flags by name, the others by position."""
    actions = load_command_class(app, command).create_parser("sushi-roll", command)._actions
    flags = {flag: action.required for action in actions for flag in action.option_strings}
    positional = [action for action in actions if not action.option_strings]
    return flags | {
        f"argument {number}": action.nargs not in ("?", "*")
        for number, action in enumerate(positional, 1)
    }


os.environ = WatchedEnvironment(os.environ)  # noqa: B003  Nothing here starts a process.
django.setup()
celery = find_app("config")  # As `celery -A config` finds it.
celery.loader.import_default_modules()
tasks = {name: task for name, task in celery.tasks.items() if not name.startswith("celery.")}
described = {
    "tasks": {name: argument_counts(task) for name, task in tasks.items()},
    "queues": sorted(celery.amqp.queues),
    "commands": {name: arguments(app, name) for name, app in get_commands().items()},
    "variables": sorted(WatchedEnvironment.read),
}
print(json.dumps(described))
