"""What a script imported from the release can be imported by the same path, and called alike."""

import ast
import json
from fnmatch import fnmatchcase
from inspect import Parameter

import pytest

from devstack.release import CURRENT
from devstack.service import environment
from tests.releases import SCRIPTS
from tests.releases.signatures import broken_calls

# Each includes the modules below it.
WITH_DJANGO = (
    *("games.audit", "games.errors", "games.exports", "games.models", "games.selectors"),
    *("games.services", "games.statistics", "games.suspects"),
    *("players.errors", "players.limits", "players.models", "players.ranking"),
    *("players.selectors", "players.services"),
)
WITHOUT_DJANGO = (
    *("games.analysis", "games.arena", "games.bots", "games.engine", "games.public"),
    *("games.records", "games.snapshot", "players.elo"),
)
# Patterns of names that are not promised, and why.
EXEMPT = {
    "games.bots.compiled.*": "Numba's kernels. Importing them compiles the release's expert.",
    "*.logger": "A module's own handle. Scripts reach a logger through `logging`.",
}


def is_promised(path):
    return not any(fnmatchcase(path, pattern) for pattern in EXEMPT)


def defined_names(source):
    """What a module defines at its top level, or lists in `__all__`."""
    for node in ast.parse(source).body:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Assign([ast.Name("__all__")], value):
                yield from ast.literal_eval(value)
            case ast.Assign(_, ast.Call(ast.Name("TypeVar"))):
                pass
            case ast.Assign(targets):
                parts = (part for target in targets for part in ast.walk(target))
                yield from (part.id for part in parts if isinstance(part, ast.Name))
            case ast.AnnAssign(ast.Name(name)):
                yield name


def promised_names(folder, packages):
    modules = {}
    for package in packages:
        path = folder.joinpath(*package.split("."))
        for file in sorted(path.rglob("*.py")) or [path.with_suffix(".py")]:
            module = ".".join(file.relative_to(folder).with_suffix("").parts)
            module = module.removesuffix(".__init__")
            public = [name for name in defined_names(file.read_text()) if name[0] != "_"]
            modules[module] = [name for name in public if is_promised(f"{module}.{name}")]
    return modules


def losses(old, new):
    for path, was in old.items():
        if path not in new:
            yield f"{path} is gone"
        elif "value" in was and new[path].get("value") != was["value"]:
            yield f"{path} is not {was['value']}"
        elif "signature" in was and "signature" not in new[path]:
            yield f"{path} cannot be called"
        elif "signature" in was:
            faults = broken_calls(was["signature"], new[path]["signature"])
            yield from (f"{path} {fault}" for fault in faults)


@pytest.mark.parametrize(
    ("packages", "flags", "example"),
    [
        pytest.param(WITH_DJANGO, ["--django"], "games.models.Match.deadline", id="with Django"),
        pytest.param(WITHOUT_DJANGO, [], "games.snapshot.Setup.rated", id="without Django"),
    ],
)
def test_released_names_are_where_they_were(release, tmp_path, packages, flags, example):
    modules = promised_names(release.folder, packages)
    env = environment(SUSHI_DATA_DIR=str(tmp_path), DJANGO_SETTINGS_MODULE="config.settings")
    script = SCRIPTS / "describe_names.py"
    old, new = (
        json.loads(code.python(env, script, *flags, stdin=json.dumps(modules)))
        for code in (release, CURRENT)
    )
    assert {f"{module}.{name}" for module in modules for name in modules[module]} <= old.keys()
    assert example in old
    assert list(losses({path: old[path] for path in old if is_promised(path)}, new)) == []


def taking(*names, kind=Parameter.POSITIONAL_OR_KEYWORD):
    """The facts of a function. A parameter that ends in = has a default."""
    return {"signature": [[name.rstrip("="), kind, name.endswith("=")] for name in names]}


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ({"f": taking("a", "b=", "c=")}, []),
        ({}, ["f is gone"]),
        ({"f": {}}, ["f cannot be called"]),
        ({"f": taking("a")}, ["f does not take b as it did"]),
        ({"f": taking("a", "c=", "b=")}, ["f does not take b as it did"]),
        ({"f": taking("a", "b")}, ["f requires b"]),
        ({"f": taking("a", "b=", "c")}, ["f requires c"]),
        (
            {"f": taking("a", "b=", kind=Parameter.KEYWORD_ONLY)},
            ["f does not take a as it did", "f does not take b as it did"],
        ),
    ],
)
def test_a_loss_is_found_and_growth_is_none(new, expected):
    assert list(losses({"f": taking("a", "b=")}, new)) == expected
