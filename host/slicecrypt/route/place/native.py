"""Builds and runs this folder's two C++ programs, which do the searches that Python is too slow for."""

import subprocess
from collections.abc import Iterable
from pathlib import Path

from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import ToolError

Row = tuple[float, ...]


def compiler() -> Path:
    return tools.find("g++") or tools.require("c++", "routing needs a C++ compiler (`apt install g++`)")


def solve(name: str, problem: Iterable[Row], *arguments: Path) -> list[list[int]]:
    """The lines of numbers that `name`.cpp prints, given these."""
    sources = [Path(__file__).with_name(f"{name}.cpp"), *sorted(Path(__file__).parent.glob("*.h"))]

    def build(folder: Path) -> None:
        tools.run([compiler(), "-std=c++17", "-O2", "-ffp-contract=off", sources[0], "-o", folder / name])

    program = cached("route-program", digest(*(path.read_bytes() for path in sources)), build) / name
    text = "".join(" ".join(map(str, row)) + "\n" for row in problem)
    done = subprocess.run([program, *arguments], input=text, stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode:
        raise ToolError(f"{name} failed with status {done.returncode}: {tools.first_error(done.stdout)}")
    return [[int(word) for word in line.split()] for line in done.stdout.splitlines()]
