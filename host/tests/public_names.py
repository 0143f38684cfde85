"""Prints, as JSON, what the slicecrypt on the path offers: in the modules that are named, or else in all."""

import argparse
import importlib
import inspect
import json
import pkgutil
import sys

import slicecrypt
from slicecrypt.cli import COMMANDS


def arguments(function):
    try:
        parameters = inspect.signature(function).parameters.values()
    except ValueError:  # an exception class has no signature
        return []
    return [(p.name, p.kind.name, p.default is not p.empty) for p in parameters]


def offered(module, only_its_own):
    for name, value in inspect.getmembers(module, callable):
        is_own = getattr(value, "__module__", "") == module.__name__ or name in getattr(module, "__all__", ())
        if name.startswith("_") or (only_its_own and not is_own):
            continue
        yield name, arguments(value)
        for owner in value.__mro__ if inspect.isclass(value) else ():
            for member in vars(owner) if owner.__module__.startswith("slicecrypt") else ():
                if not member.startswith("_"):
                    found = getattr(value, member, None)
                    yield f"{name}.{member}", arguments(found) if callable(found) else []


def flags(module):
    parser = argparse.ArgumentParser()
    importlib.import_module(f"slicecrypt.cli.{module}").add_arguments(parser)
    return [flag for action in parser._actions for flag in action.option_strings]


if __name__ == "__main__":
    named = sys.argv[1:]
    every = ["slicecrypt", *(info.name for info in pkgutil.walk_packages(slicecrypt.__path__, "slicecrypt."))]
    modules = {
        name: dict(offered(importlib.import_module(name), not named))
        for name in named or every
        if name != "slicecrypt.__main__"
    }
    print(
        json.dumps({"modules": modules, "flags": {name: flags(entry[0]) for name, entry in COMMANDS.items()}})
    )
