"""Finding and running outside programs."""

import functools
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from slicecrypt.support.errors import ToolError
from slicecrypt.support.paths import ROOT

#: The Yosys that gives every committed figure. hw/setup-tools.sh reads this line.
YOSYS_VERSION = "0.69"

_CONDA = "or run `make tools` in a checkout"
_INSTALL = {
    "yosys": f"install Yosys (`micromamba install -c conda-forge yosys={YOSYS_VERSION}`), {_CONDA}",
    "verilator": f"install Verilator 5 (`apt install verilator g++ make`, or from conda-forge), {_CONDA}",
    "iverilog": f"install Icarus Verilog 11 or later (`apt install iverilog`, or from conda-forge), {_CONDA}",
    "ghdl": "install GHDL (`apt install ghdl`)",
}

_running: set[int] = set()


def search_path() -> str:
    """The checkout's own tools, then PATH, then this Python's scripts."""
    folders = [
        str(ROOT / ".tools" / "bin"),
        os.environ.get("PATH", os.defpath),
        str(Path(sys.executable).parent),
    ]
    return os.pathsep.join(folders)


def find(name: str) -> Path | None:
    """The program's path, or None."""
    found = shutil.which(name, path=search_path())
    return Path(found) if found else None


def require(name: str, remedy: str | None = None) -> Path:
    """The program's path, or a ToolError that says what to install."""
    found = find(name)
    if found is None:
        raise ToolError(
            f"{name} was not found: {remedy or _INSTALL.get(name, 'install it and put it on PATH')}"
        )
    return found


def run(
    command: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    check: bool = True,
) -> subprocess.CompletedProcess[str]:
    """Run a program without a shell. Its stdout and stderr come back together, in `stdout`."""
    program = require(str(command[0]))
    # A conda build calls its compiler and helpers by name, from its own folder.
    path = os.pathsep.join([search_path(), str(program.resolve().parent)])
    try:
        process = subprocess.Popen(
            [program, *command[1:]],
            cwd=cwd,
            env={**os.environ, "PATH": path, **(env or {})},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )
    except OSError as error:
        raise ToolError(f"can't run {program}: {error.strerror}") from error
    with process:
        try:
            _running.add(process.pid)
            output = process.communicate()[0]
        except BaseException:
            _stop(process.pid)
            raise
        finally:
            _running.discard(process.pid)
    if check and process.returncode:
        raise ToolError(f"{program.name} failed: {first_error(output)}")
    return subprocess.CompletedProcess(process.args, process.returncode, output)


def _stop(pid: int) -> None:
    """The program and all that it has started: a compiler's driver leaves the work to its children."""
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        family = [parent, *parent.children(recursive=True)]
        for member in family:
            with suppress(psutil.Error):
                member.terminate()


def stop_all() -> None:
    """Stop the programs that any thread is waiting for."""
    for pid in list(_running):
        _stop(pid)


def first_error(log: str) -> str:
    """The line of a tool's log that best says why it stopped."""
    lines = [line.strip() for line in log.splitlines() if line.strip()] or ["it printed nothing"]
    return next((line for line in lines if re.search(r"\berror\b", line, re.IGNORECASE)), lines[-1])


@functools.cache
def version(name: str) -> str:
    """A program's version number, such as '0.69'."""
    flag = "-V" if name in ("yosys", "iverilog") else "--version"
    found = re.search(r"\d+(\.\d+)+", run([name, flag], check=False).stdout)
    return found.group() if found else "unknown"
