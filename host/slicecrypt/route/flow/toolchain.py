"""Finds the open 7-series tools where their own installers and demo projects put them."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from slicecrypt.route.die import xray
from slicecrypt.support import tools
from slicecrypt.support.cache import digest
from slicecrypt.support.errors import ToolError, UnsupportedError

ROUTERS = ("nextpnr-himbaechel", "nextpnr-xilinx")
INSTALL = "install openXC7 (github.com/openXC7), from a current release, apio or nix, and put it on PATH"
_DATABASE_FOLDERS = ("share/nextpnr/prjxray-db", "share/nextpnr/external/prjxray-db", "share/prjxray-db")
_CHIPDB_FOLDERS = ("chipdb", "share/nextpnr/himbaechel/xilinx", "share/himbaechel/xilinx")


@dataclass(frozen=True)
class Toolchain:
    router: Path
    database: Path  #: Project X-Ray's, with a folder for each family

    def versions(self) -> dict[str, str]:
        said = re.search(r"Version ([^)\s]+)", _output(self.router, "--version"))
        return {"nextpnr": said[1] if said else "unknown", "prjxray-db": _commit(self.database)}

    def fingerprint(self, part: str) -> str:
        """It changes with the router, its chip database or the die's data, even if no version does."""
        die = xray.die(self.database, part)
        files = [self.router, *filter(None, [self._chipdb(part)]), *sorted((die.folder / die.name).iterdir())]
        files += sorted(die.folder.glob("tile_type_*.json"))
        stamps = ((str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns) for path in files)
        return digest(repr(self.versions()), *map(repr, stamps))

    def _chipdb(self, part: str) -> Path | None:
        """Installers name it for the die, or for the part without its speed grade."""
        names = (
            f"chipdb-{xray.die(self.database, part).name}.bin",
            f"{xray.plain_part(part).rpartition('-')[0]}.bin",
        )
        folders = [*_from_environment("CHIPDB", f"{xray.family(part).upper()}_CHIPDB")]
        folders += [prefix / folder for prefix in _prefixes(self.router) for folder in _CHIPDB_FOLDERS]
        return next(filter(Path.is_file, (folder / name for folder in folders for name in names)), None)

    def part_options(self, part: str) -> list[str | Path]:
        options: list[str | Path] = ["--device", xray.plain_part(part)]
        return [*options, "--chipdb", chipdb] if (chipdb := self._chipdb(part)) else options

    def require_part(self, part: str) -> None:
        """An UnsupportedError unless both the database and the router have the part."""
        done = tools.run([self.router, *self.part_options(part)], check=False)
        if done.returncode:
            raise UnsupportedError(
                f"{self.router.name} does not have the part {part} ({tools.first_error(done.stdout)}): "
                "set CHIPDB to the folder of its chip database, or use Vivado"
            )


def find() -> Toolchain:
    """The router and the database, or a ToolError that says what to install."""
    routers = list(filter(None, map(tools.find, ROUTERS)))
    for router in routers:
        if "--vopt" not in _output(router, "--help") or "xilinx" not in _output(router, "--list-uarch"):
            continue  # the older nextpnr-xilinx, or one that is built for Gowin alone
        for folder in _databases(router):
            if any((folder / family / "mapping").is_dir() for family in ("artix7", "spartan7")):
                return Toolchain(router, folder.resolve())
        raise ToolError(
            "Project X-Ray's database was not found: set PRJXRAY_DB_DIR to the prjxray-db folder of your "
            "openXC7, the one that holds artix7/"
        )
    if any(router.stem == "nextpnr-xilinx" for router in routers):
        raise ToolError(f"this nextpnr-xilinx is too old, as it takes no --device: {INSTALL}")
    raise ToolError(f"no nextpnr for Xilinx parts was found ({' or '.join(ROUTERS)}): {INSTALL}")


def is_present() -> bool:
    try:
        find()
    except ToolError:
        return False
    return True


def _from_environment(*names: str) -> Iterator[Path]:
    return (Path(os.environ[name]).resolve() for name in names if os.environ.get(name))


def _prefixes(router: Path) -> list[Path]:
    return [*_from_environment("NEXTPNR_XILINX_DIR"), router.parents[1], router.resolve().parents[1]]


def _databases(router: Path) -> Iterator[Path]:
    yield from _from_environment("PRJXRAY_DB_DIR")
    if os.environ.get("PRJXRAY_DB_DIR"):  # another one would not be the one asked for
        return
    yield from _from_environment("XRAY_DATABASE_DIR")
    yield from (prefix / folder for prefix in _prefixes(router) for folder in _DATABASE_FOLDERS)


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
