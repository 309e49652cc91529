"""What the role matrix and the fuzzer know of each feature. Every module here is found by itself.

For tests.support.world:
- `ROLES`: each request's status by role. A 403 ends in the first letter of its code: forbidden,
  not_seated or suspended.
- `prepare(world)`: creates what the requests need, and adds to `world.names` and `world.bodies`.

For tests.api.schema.world:
- `FUZZ_MATCHES`: by operation id, the kind of match that it needs, where that is not "playing".
- `FUZZ_CALLERS`: by operation id, what makes its caller from `url`, where that is not Ana.
- `prepare_fuzzing(world)`: creates what is needed only once.
- `fuzz_values(world, operation, match)`: by field or parameter, a function that gives a real value.

Each is optional.
"""

import pkgutil
from importlib import import_module


def each(name):
    """What the features define under `name`, in alphabetical order of feature."""
    modules = (import_module(f"{__name__}.{m.name}") for m in pkgutil.iter_modules(__path__))
    return [getattr(module, name) for module in modules if hasattr(module, name)]


def merged(dicts):
    """One feature must not silently replace another's entry."""
    result = {}
    for entries in dicts:
        assert not result.keys() & entries.keys(), result.keys() & entries.keys()
        result |= entries
    return result
