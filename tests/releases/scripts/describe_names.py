"""Reads {module: [name, ...]} and prints what each name is. Either version runs this.

Each module is imported in a process of its own, so that none works only after another.
"""

import dataclasses
import enum
import inspect
import json
import multiprocessing
import sys
from contextlib import suppress


def is_ours(cls):
    file = getattr(sys.modules.get(cls.__module__), "__file__", "")
    return (
        bool(file) and "site-packages" not in file and not file.startswith(sys.base_prefix + "/lib")
    )


def members(cls):
    """The public names that the project gave a class, a model's fields among them."""
    names = set(getattr(cls, "__members__", ()))
    for base in filter(is_ours, cls.__mro__):
        names |= {*vars(base), *inspect.get_annotations(base)}
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    return sorted(name for name in names if not name.startswith("_"))


def describe(path, value):
    facts = {}
    is_enum = isinstance(value, enum.EnumType)
    if (inspect.isroutine(value) or inspect.isclass(value)) and not is_enum:
        with suppress(ValueError, TypeError):  # Built-ins may have no signature.
            parameters = inspect.signature(value).parameters.values()
            facts["signature"] = [[p.name, p.kind, p.default is not p.empty] for p in parameters]
    if isinstance(value, enum.Enum):
        facts["value"] = repr(value.value)
    elif path.endswith(".code") and isinstance(value, str):
        facts["value"] = repr(value)
    yield path, facts
    if inspect.isclass(value) and is_ours(value):
        for name in members(value):
            yield from describe(f"{path}.{name}", getattr(value, name, None))


def describe_module(module, names):
    found = {}
    for name in names:
        imported = {}
        with suppress(ImportError):
            exec(f"from {module} import {name}", imported)
            found.update(describe(f"{module}.{name}", imported[name]))
    if "django" in sys.modules and not with_django:
        raise ImportError(f"{module} needs Django.")
    return found


with_django = "--django" in sys.argv
if with_django:
    import django

    django.setup()
else:
    import numpy  # noqa: F401  Once here, and not in every process.

with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
    modules = pool.starmap(describe_module, json.load(sys.stdin).items(), chunksize=1)
print(json.dumps({path: facts for module in modules for path, facts in module.items()}))
