"""Whether calls that fitted one signature fit another."""

from inspect import Parameter

POSITIONAL = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)


def broken_calls(old, new):
    """Each signature is a list of [name, kind, has a default], as the scripts print them."""
    was = {name: (kind, optional) for name, kind, optional in old}
    now = {name: (kind, optional) for name, kind, optional in new}
    kinds = {kind for kind, _ in now.values()}
    for index, (name, kind, _) in enumerate(old):
        if kind in VARIADIC:
            fits = kind in kinds
        elif kind in POSITIONAL:
            fits = name in now and list(now).index(name) == index
            fits = fits and now[name][0] in (kind, Parameter.POSITIONAL_OR_KEYWORD)
        else:
            fits = name in now and now[name][0] in (kind, Parameter.POSITIONAL_OR_KEYWORD)
        if not fits:
            yield f"does not take {name} as it did"
    for name, (kind, optional) in now.items():
        was_required = name in was and not was[name][1]
        if not (optional or was_required or kind in VARIADIC):
            yield f"requires {name}"
