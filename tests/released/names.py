"""What other programs may rely on. Run in a checkout of a release, this prints its names.json."""

import ast
import enum
import importlib
import inspect
import json
import re
from pathlib import Path

import django
from django.core.management import get_commands, load_command_class
from django.urls import URLResolver, get_resolver

PACKAGES = ("chickenfoot_site", "games")


def offered():
    """Everything but Python's names, as lines of text."""
    from chickenfoot_site import asgi
    from games.services.actions import ACTIONS

    source = "".join(file.read_text() for file in _files())
    return {
        "routes": sorted(_routes([*get_resolver().url_patterns, *asgi.sockets.routes])),
        "flags": sorted(_flags()),
        "socket actions": sorted(ACTIONS),
        "socket messages": sorted(set(re.findall(r'\.tell(?:_html)?\(\s*"(\w+)"', source))),
        "environment": sorted(set(re.findall(r'(?:_setting|environ\.get)\("([A-Z_]+)"', source))),
        "make targets": sorted(re.findall(r"^([a-z][a-z-]*):", Path("Makefile").read_text(), re.MULTILINE)),
    }


def public_names():
    """Each `module:name`, with its arguments if it takes any."""
    found = {}
    for file in _files():
        module = ".".join(file.with_suffix("").parts).removesuffix(".__init__")
        if "._" not in module and ".migrations" not in module:
            names = [*_defined(ast.parse(file.read_text())), *getattr(importlib.import_module(module), "__all__", ())]
            found |= {f"{module}:{name}": arguments(look_up(f"{module}:{name}")) for name in names}
    return found


def look_up(dotted):
    """Raises ImportError or AttributeError."""
    module, _, path = dotted.partition(":")
    thing = importlib.import_module(module)
    for name in path.split("."):
        if inspect.isclass(thing) and not hasattr(thing, name) and name in _declared(thing):
            return None
        thing = getattr(thing, name)
    return thing


def arguments(thing):
    """As in a `def`, with each default cut down to its equals sign."""
    is_ours = str(getattr(thing, "__module__", "")).startswith(PACKAGES)
    if not is_ours or not (inspect.isclass(thing) or inspect.isroutine(inspect.unwrap(thing))):
        return None
    try:
        given = inspect.signature(thing).parameters.values()
    except ValueError:  # An exception with no __init__ of its own.
        return None
    bare = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0) for each in given
    ]
    return str(inspect.Signature(bare)).replace("=0", "=")[1:-1]


def broken_calls(released, function):
    """Why a call written against the released arguments would fail or mean something else, if it would."""
    if isinstance(function, enum.EnumType) and released.startswith("value, names="):
        return ""  # An enum then and now. Its arguments are Python's, which shows them otherwise in later versions.
    before = _signature(released)
    now = _signature(arguments(function) or "")
    variable = {inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD}
    named = [each for each in before.parameters.values() if each.kind not in variable]
    by_place = [each.name for each in named if each.kind != each.KEYWORD_ONLY]
    if list(now.parameters)[: len(by_place)] != by_place:
        return "its arguments have moved or been renamed"
    if variable & {each.kind for each in before.parameters.values()} - {each.kind for each in now.parameters.values()}:
        return "it has lost its * or ** argument"
    try:
        for call in (named, [each for each in named if each.default is each.empty]):
            keywords = {each.name: 0 for each in call if each.kind == each.KEYWORD_ONLY}
            now.bind(*[0] * (len(call) - len(keywords)), **keywords)
    except TypeError as error:
        return str(error)
    return ""


def _signature(written):
    return inspect.signature(eval(f"lambda {written.replace('=', '=0')}: 0"))


def _declared(kind):
    """What only its instances have."""
    annotated = {name for base in kind.__mro__ for name in inspect.get_annotations(base)}
    return (
        annotated
        | set(getattr(kind, "base_fields", ()))
        | set(re.findall(r"^\s+(\w+) =", inspect.getsource(kind), re.MULTILINE))
    )


def _files():
    return [file for package in PACKAGES for file in sorted(Path(package).rglob("*.py"))]


def _defined(block, prefix=""):
    for node in block.body:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            parts = [part for target in targets for part in getattr(target, "elts", [target])]
            names = [part.id for part in parts if isinstance(part, ast.Name)]
        else:
            names = [node.name] if hasattr(node, "name") else []
        for name in names:
            if not name.startswith("_") and name not in ("Meta", "logger"):
                yield prefix + name
                if isinstance(node, ast.ClassDef):
                    yield from _defined(node, f"{prefix}{name}.")


def _routes(patterns, prefix=""):
    for route in patterns:
        if isinstance(route, URLResolver):
            yield from _routes(route.url_patterns, prefix + str(route.pattern))
        else:
            yield f"/{prefix}{route.pattern} {route.name or ''}".strip()


def _flags():
    for name, app in get_commands().items():
        if app == "games":
            usage = load_command_class(app, name).create_parser("chickenfoot", name).format_usage()
            yield name
            yield from (f"{name} {flag}" for flag in re.findall(r"--[\w-]+", usage))


if __name__ == "__main__":
    django.setup()
    print(json.dumps({"python": public_names(), **offered()}, indent=1))
