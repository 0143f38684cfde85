"""Building a design and a C++ harness into a program, with Verilator, once."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from slicecrypt.rtl.design import Design, Value, read_source, verilog_literal
from slicecrypt.rtl.staging import stage
from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import InputError, ToolError

PROGRAM = "simulate.exe"  # on every system, as MinGW would add the suffix to a name without one
_FLAGS = ("-std=c++17", "-O1", "-w", "-DVM_COVERAGE=0", "-DVM_SC=0", "-DVM_TRACE=0", "-DVL_TIME_CONTEXT")
_RUNTIME = ("verilated.cpp", "verilated_threads.cpp")


def program(design: Design, harness: Sequence[Path], prefix: str = "Vboard") -> Path:
    """The program that `harness` makes of the design, whose C++ class is `prefix`.

    The harness's `.cpp` and `.c` files are compiled, and the rest are there for them to include.
    """
    staged = stage(design)
    settings = [f"-G{name}={_literal(value)}" for name, value in sorted(design.parameters.items())]
    command = [
        *("verilator", "--cc", "--Mdir", "model", "--prefix", prefix, "--top-module", design.top),
        *("-O3", "--x-assign", "fast", "--x-initial", "fast", "--no-timing", "--timescale", "1ns/1ps"),
        *("-Wno-fatal", "-Wno-lint", "-Wno-style", *settings, *staged.sources),
    ]

    def build(folder: Path) -> None:
        work = folder / "work"
        work.mkdir()
        staged.write(work)
        for path in harness:
            shutil.copy(path, work)
        done = tools.run(command, cwd=work, check=False)
        if done.returncode:
            reason = staged.with_real_paths(tools.first_error(done.stdout))
            raise InputError(f"Verilator can't compile the design: {reason}")
        # One translation unit reads the headers once, which is most of the time for a small core.
        parts = sorted(f"model/{path.name}" for path in (work / "model").glob("*.cpp"))
        parts += [path.name for path in harness if path.suffix in (".c", ".cpp")]
        (work / "all.cpp").write_text("".join(f'#include "{part}"\n' for part in ("runtime.h", *parts)))
        runtime = _runtime()
        _compile(work, f"-I{runtime}", "-Imodel", "all.cpp", runtime / "runtime.o", "-pthread", "-o", PROGRAM)
        (work / PROGRAM).rename(folder / PROGRAM)
        shutil.rmtree(work)

    key = digest(PROGRAM, _versions(), staged.fingerprint(), *command, *map(read_source, harness))
    return cached("verilator", key, build) / PROGRAM


def _literal(value: Value) -> str:
    wide = isinstance(value, int) and value >= 1 << 31
    return f"64'h{value:x}" if wide else verilog_literal(value)


def _versions() -> str:
    # Asking Verilator for its version takes longer than a short run, so its file stands for it.
    found = tools.require("verilator").resolve()
    return repr((str(found), found.stat().st_mtime, _FLAGS))


def _compiler() -> str:
    """$CXX, else the system's compiler, else the one that came with a conda Verilator."""
    beside = tools.require("verilator").resolve().parent
    for name in (os.environ.get("CXX"), "g++", "clang++", "c++", *map(str, sorted(beside.glob("*g++")))):
        if name and tools.find(name):
            return name
    raise ToolError("no C++ compiler was found: install one (`apt install g++`), or name it in CXX")


def _compile(folder: Path, *arguments: str | Path) -> None:
    root = tools.run(["verilator", "--getenv", "VERILATOR_ROOT"]).stdout.strip().splitlines()[-1]
    includes = (f"-I{root}/include", f"-I{root}/include/vltstd")
    tools.run([_compiler(), *_FLAGS, *includes, *arguments], cwd=folder)


def _runtime() -> Path:
    """Verilator's own library and a precompiled header, shared by every design."""
    if not re.match(r"[5-9]\.", tools.version("verilator")):
        raise ToolError(f"Verilator {tools.version('verilator')} is too old: install version 5")

    def build(folder: Path) -> None:
        (folder / "runtime.cpp").write_text("".join(f'#include "{name}"\n' for name in _RUNTIME))
        (folder / "runtime.h").write_text('#include "verilated.h"\n')
        _compile(folder, "-c", "runtime.cpp", "-pthread")
        _compile(folder, "-x", "c++-header", "runtime.h", "-o", "runtime.h.gch", "-pthread")

    return cached("verilator-runtime", digest(_versions(), _compiler()), build)
