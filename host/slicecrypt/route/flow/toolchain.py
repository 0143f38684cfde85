"""Finds the open 7-series tools where their own installers and demo projects put them."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from slicecrypt.route.die import xray
from slicecrypt.support import tools
from slicecrypt.support.errors import ToolError

ROUTERS = ("nextpnr-himbaechel", "nextpnr-xilinx")
INSTALL = "install openXC7 (github.com/openXC7), from its releases, apio, nix or snap, and put it on PATH"
_SNAP = Path("/snap/openxc7/current/opt/nextpnr-xilinx")


@dataclass(frozen=True)
class Toolchain:
    router: Path
    current: bool  #: it takes --device and -o; the older one takes --chipdb, --xdc and --fasm
    database: Path  #: Project X-Ray's, with a folder for each family

    def versions(self) -> dict[str, str]:
        said = re.search(r"Version ([^)\s]+)", _output(self.router, "--version"))
        return {"nextpnr": said[1] if said else "unknown", "prjxray-db": _commit(self.database)}

    def part_options(self, part: str) -> list[str | Path]:
        part = xray.plain_part(part)
        if self.current:
            return ["--device", part]
        package = part.rpartition("-")[0]
        names = [f"{stem}.bin" for stem in (package, part, re.sub(r"[a-z]{3}\d+$", "", package))]
        folders = [*_from_environment("CHIPDB", f"{xray.family(part).upper()}_CHIPDB")]
        folders += [self.database.parent / "xilinx-chipdb", self.router.resolve().parents[1] / "chipdb"]
        for path in (folder / name for folder in folders for name in names):
            if path.is_file():
                return ["--chipdb", path]
        raise ToolError(
            f"{self.router.name} needs the chip database {names[0]}: make it with bbaexport.py and bbasm, "
            "as openXC7's demo projects do, and set CHIPDB to its folder"
        )

    def file_option(self, name: str, file: str) -> list[str]:
        """For `xdc` or `fasm`."""
        return ["-o", f"{name}={file}"] if self.current else [f"--{name}", file]


def find() -> Toolchain:
    """The router and the database, or a ToolError that says what to install."""
    for router in filter(None, map(tools.find, ROUTERS)):
        current = "--vopt" in _output(router, "--help")
        if current and "xilinx" not in _output(router, "--list-uarch"):  # it may be built for Gowin alone
            continue
        for folder in _databases(router):
            if any((folder / family / "mapping").is_dir() for family in ("artix7", "spartan7")):
                return Toolchain(router, current, folder.resolve())
        raise ToolError(
            "Project X-Ray's database was not found: set PRJXRAY_DB_DIR to the prjxray-db folder of your "
            "openXC7, the one that holds artix7/"
        )
    raise ToolError(f"no nextpnr for Xilinx parts was found ({' or '.join(ROUTERS)}): {INSTALL}")


def is_present() -> bool:
    try:
        find()
    except ToolError:
        return False
    return True


def _from_environment(*names: str) -> Iterator[Path]:
    return (Path(os.environ[name]).resolve() for name in names if os.environ.get(name))


def _databases(router: Path) -> Iterator[Path]:
    yield from _from_environment("PRJXRAY_DB_DIR")
    if os.environ.get("PRJXRAY_DB_DIR"):  # another one would not be the one asked for
        return
    yield from _from_environment("XRAY_DATABASE_DIR")
    yield from (
        folder / "external/prjxray-db" for folder in (*_from_environment("NEXTPNR_XILINX_DIR"), _SNAP)
    )
    for prefix in (router.parents[1], router.resolve().parents[1]):
        yield from (prefix / "share/nextpnr" / name for name in ("prjxray-db", "external/prjxray-db"))


@cache
def _output(program: Path, flag: str) -> str:
    return tools.run([program, flag], check=False).stdout


@cache
def _commit(database: Path) -> str:
    if (database / ".git").exists() and tools.find("git"):
        done = tools.run(["git", "-C", database, "rev-parse", "--short=7", "HEAD"], check=False)
        if not done.returncode:
            return done.stdout.strip()
    return "unknown"
