"""Released import paths that have moved. Each gives the very module at its new path, on first use."""

import importlib
import importlib.util
import sys
from collections.abc import Callable
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType

#: Old path and new, below `slicecrypt`. A package takes its modules along.
MOVED = {
    "atomic": "support.atomic",
    "board": "device.board",
    "cache": "support.cache",
    "catalogue": "rtl.catalogue",
    "cipher": "device.cipher",
    "compare.publish": "dev.publish",
    "demo": "dev.demo",
    "design": "rtl.design",
    "doctor": "fpga.doctor",
    "errors": "support.errors",
    "files": "device.files",
    "gen": "dev.gen",
    "ghdl": "rtl.ghdl",
    "hdl": "rtl.hdl",
    "identity": "device.identity",
    "keys": "device.keys",
    "link": "device.link",
    "merit": "compare.merit",
    "modes": "device.modes",
    "papers": "dev.papers",
    "paths": "support.paths",
    "puffin2": "check.puffin2",
    "registers": "device.registers",
    "shell": "rtl.shell",
    "staging": "rtl.staging",
    "textfile": "support.textfile",
    "tools": "support.tools",
    "yosys": "rtl.yosys",
}


def new_path(name: str) -> str | None:
    """Where the module of this full name is now, or None if it has not moved."""
    for old, new in MOVED.items():
        if f"{name}.".startswith(f"slicecrypt.{old}."):
            return name.replace(f"slicecrypt.{old}", f"slicecrypt.{new}", 1)
    return None


class _Forwarder(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        new = new_path(name)
        found = importlib.util.find_spec(new) if new else None
        if found is None:
            return None
        is_package = found.submodule_search_locations is not None
        return ModuleSpec(name, self, origin=found.origin, is_package=is_package)

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = importlib.import_module(str(new_path(module.__name__)))

    def get_code(self, name: str) -> CodeType:
        """For `python -m`."""
        return compile(
            f"import runpy; runpy.run_module({new_path(name)!r}, run_name='__main__')", name, "exec"
        )


def forward() -> Callable[[str], ModuleType]:
    """Makes the old paths importable, and gives the `__getattr__` that serves them as attributes."""
    sys.meta_path.insert(0, _Forwarder())

    def attribute(name: str) -> ModuleType:
        if name not in MOVED:
            raise AttributeError(f"module 'slicecrypt' has no attribute {name!r}")
        return importlib.import_module(f"slicecrypt.{name}")

    return attribute
