"""A hash of the code that decides what a route gives. Cached and saved routes carry it."""

import re
from functools import cache
from pathlib import Path

from slicecrypt.support.cache import digest

_SOURCES = (
    *("die/*.py", "place/*.py", "place/*.h", "place/*.cpp"),
    *(f"decode/{name}.py" for name in ("fasm", "interconnect", "fabric", "clocks", "graph", "timing")),
    *(f"flow/{name}.py" for name in ("prepare", "nextpnr", "outcome")),
)
_STRING = r"""("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')"""
_NOT_PYTHON = re.compile(rf'"""[\s\S]*?"""|#.*|^from \S+ import (?:\([^)]*\)|.*)|^import .*|{_STRING}', re.M)
_NOT_CPP = re.compile(rf"//.*|{_STRING}")


@cache
def revision(package: Path = Path(__file__).parents[1]) -> str:
    """Comments, docstrings, imports and blank lines have no part in it."""
    lines = []
    for path in sorted(path for pattern in _SOURCES for path in package.glob(pattern)):
        ignored = _NOT_PYTHON if path.suffix == ".py" else _NOT_CPP
        code = ignored.sub(r"\1", path.read_text(encoding="utf-8"))
        lines += [line.rstrip() for line in code.splitlines() if line.strip()]
    return digest("\n".join(lines))[:12]
