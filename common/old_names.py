"""The import paths and names of release 0.1, for operators' scripts. Our own code never uses them.

An old module is a view of its successors: the first of them that has a name supplies it.
"""

import inspect
import sys
from collections.abc import Callable, Sequence
from functools import partial, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def _moved(old_package: str, new_package: str, names: str) -> dict[str, list[str]]:
    return {f"{old_package}.{name}": [f"{new_package}.{name}"] for name in names.split()}


MODULES = {
    **_moved("games", "games.history", "exports statistics"),
    **_moved("games", "games.moderation", "suspects"),
    **_moved("games", "games.matches", "selectors"),
    **_moved("games.bots", "games.bots.neural", "features planner"),
    **_moved("games.services", "games.accounts", "deletion withdrawal"),
    **_moved("games.services", "games.history", "settlement"),
    **_moved("games.services", "games.lobby", "blocking idempotency presence queue"),
    **_moved("games.services", "games.lobby", "seating"),
    **_moved("games.services", "games.matches", "flow house play"),
    **_moved("games.services", "games.moderation", "reports sanctions staff"),
    **_moved("games.services", "games.study", "analysis"),
    **_moved("games.services", "games.upkeep", "cleanup"),
    **_moved("players", "common", "errors limits"),
    **_moved("players", "players.ratings", "ranking"),
    **_moved("players.services", "players.accounts", "allowances applications passwords"),
    **_moved("players.services", "players.accounts", "recovery tokens"),
    **_moved("players.services", "players.ratings", "ledger"),
    "games.bots.network": ["games.bots.neural.network", "games.bots.released"],
    "games.bots.table": ["games.bots.neural.state"],
    "games.services": [],
    "games.services.clocks": ["games.matches.clocks", "common.database.clock"],
    "games.services.creation": ["games.lobby.creation", "games.lobby.rematches"],
    "games.services.draft": ["games.matches.editing"],
    "games.services.lobby": ["games.lobby.joining"],
    "games.services.moderation": ["games.moderation.match_actions"],
    "games.services.sweep": ["games.upkeep.sweep", "games.matches.clocks"],
    "players.services": [],
    "players.services.accounts": ["players.accounts.lifecycle"],
    "players.services.mandate": ["games.moderation.decision"],
}
NAMES = {
    "Chair": "SeatState",
    "Mandate": "Decision",
    "Overtaken": "VersionConflict",
    "PRIDE": "MARGIN_WEIGHT",
    "Table": "State",
    "copy_table": "copy_state",
    "new_desk": "new_workspace",
    "table_of": "state_of",
}
PARAMETERS = {"desk": "workspace", "mandate": "decision", "table": "state"}


def install() -> None:
    if not any(isinstance(finder, _OldModules) for finder in sys.meta_path):
        sys.meta_path.append(_OldModules())


def renamed_in(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for a module that has kept its path, but not all of its names."""
    return partial(_find, module, [module])


class _OldModules(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, *_: object, **__: object) -> ModuleSpec | None:
        if fullname not in MODULES:
            return None
        return ModuleSpec(fullname, self, is_package=not MODULES[fullname])

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = partial(_find, module.__name__, MODULES[module.__name__])


def _find(old_module: str, successors: Sequence[str], name: str) -> Any:
    found = {k: v for path in reversed(successors) for k, v in vars(import_module(path)).items()}
    if name == "__all__" and old_module in MODULES:
        old_names = [old for old, new in NAMES.items() if new in found]
        return [*(key for key in found if not key.startswith("_")), *old_names]
    if name.startswith("__") or NAMES.get(name, name) not in found:
        raise AttributeError(f"module {old_module!r} has no attribute {name!r}")
    value = found[NAMES.get(name, name)]
    return _with_old_parameters(value) if inspect.isfunction(value) else value


def _with_old_parameters(function: Callable[..., Any]) -> Callable[..., Any]:
    signature = inspect.signature(function)
    old_name = {new: old for old, new in PARAMETERS.items()}
    if not old_name.keys() & signature.parameters.keys():
        return function

    @wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        return function(*args, **{PARAMETERS.get(key, key): kwargs[key] for key in kwargs})

    parameters = [p.replace(name=old_name.get(n, n)) for n, p in signature.parameters.items()]
    vars(call)["__signature__"] = signature.replace(parameters=parameters)
    return call
