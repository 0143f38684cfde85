"""Builds and runs this folder's two C++ programs, which do the searches that Python is too slow for."""

import subprocess
from collections.abc import Iterable
from pathlib import Path

from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import ToolError

Row = tuple[float, ...]
#: As in input.h.
NONE, NEVER = -1, -1e6
_OPTIONS = ("-std=c++17", "-O2", "-ffp-contract=off")  # fused arithmetic would differ by processor


def compiler() -> Path:
    return tools.find("g++") or tools.require("c++", "routing needs a C++ compiler (`apt install g++`)")


def solve(name: str, problem: Iterable[Row], *arguments: Path) -> list[list[int]]:
    """The lines of numbers that `name`.cpp prints, given these."""
    sources = [Path(__file__).with_name(f"{name}.cpp"), *sorted(Path(__file__).parent.glob("*.h"))]

    def build(folder: Path) -> None:
        tools.run([compiler(), *_OPTIONS, sources[0], "-o", folder / name])

    key = digest(*_OPTIONS, *(path.read_bytes() for path in sources))
    program = cached("route-program", key, build) / name
    text = "".join(" ".join(f"{value:.9g}" for value in row) + "\n" for row in problem)
    done = subprocess.run([program, *arguments], input=text, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise ToolError(f"{name} failed with status {done.returncode}: {tools.first_error(done.stdout)}")
    return [[int(word) for word in line.split()] for line in done.stdout.splitlines()]
