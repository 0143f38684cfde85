"""Runs nextpnr, with a pass of ours after its placer and after its router, and caches the route."""

import gzip
import json
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from slicecrypt.route.decode import fasm
from slicecrypt.route.die import xray
from slicecrypt.route.flow import prepare
from slicecrypt.route.flow.toolchain import Toolchain
from slicecrypt.route.place import placer, rewire
from slicecrypt.route.place.problem import RAM_SLOT_NAMES
from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import ToolError

#: Raise it with any change that moves a cell or a wire. Cached and saved routes carry it.
REVISION = "2"
#: The router never gives up by itself. A route that will finish has done so long before this many passes.
_MOST_PASSES = 400
#: Only the shapes of macros, and the places of pads and clock buffers, are kept from its placement.
_HASTY_PLACER = ("--no-tmdriv", "--placer-heap-alpha", "50")
_FASM, _PLACES, _PLACED, LOG = "design.fasm.gz", "places.json", "placed.json", "nextpnr.log"


class Congested(ToolError):
    """The router can't find a wire for every net."""


@dataclass(frozen=True)
class Job:
    design: dict[str, Any]  #: from `prepare.for_router`
    labels: dict[str, str]  #: the name to show for each of its cells
    part: str
    limit_mhz: float  #: the most that the part allows its cells
    floor_ns: float  #: the shortest period that is of any use
    area_share: float  #: see `placer.improve`
    constraints: str = ""  #: XDC
    effort: float = 4  #: see `placer.improve`


@dataclass(frozen=True)
class Route:
    folder: Path

    def fasm_text(self) -> str:
        return gzip.decompress((self.folder / _FASM).read_bytes()).decode()

    def features(self) -> fasm.Features:
        return fasm.parse(self.fasm_text())

    def places(self) -> dict[tuple[str, str], str]:
        """The name of the cell at each site and bel."""
        return {(site, bel): name for site, bel, name in json.loads((self.folder / _PLACES).read_bytes())}


def route(job: Job, toolchain: Toolchain, seed: int) -> Route:
    die = xray.die(toolchain.database, job.part)

    def build(folder: Path) -> None:
        if toolchain.current:
            module = _place_and_route(job, toolchain, seed, folder)
        else:
            prepare.check_shift_enables(job.design)
            _pack_and_place(job, toolchain, seed, folder, toolchain.file_option("fasm", "design.fasm"))
            module = _placed(folder)
        places = [(*place, name) for name, cell in module["cells"].items() for place in _places(die, cell)]
        (folder / _PLACES).write_text(json.dumps(places), encoding="utf-8")
        better = rewire.improve((folder / "design.fasm").read_text(encoding="utf-8"), die, job.floor_ns)
        (folder / _FASM).write_bytes(gzip.compress(better.encode(), 1))
        for name in ("design.fasm", _PLACED):
            (folder / name).unlink(missing_ok=True)

    settings = repr((job.floor_ns, job.area_share, job.effort, seed))
    return Route(cached("route", digest(_identity(job, toolchain), settings), build))


def _identity(job: Job, toolchain: Toolchain) -> str:
    return digest(json.dumps(job.design), job.part, job.constraints, repr(toolchain.versions()), REVISION)


def _pack_and_place(job: Job, toolchain: Toolchain, seed: int, folder: Path, options: Sequence[str]) -> None:
    (folder / "design.xdc").write_text(job.constraints, encoding="utf-8")
    pins = toolchain.file_option("xdc", "design.xdc") if job.constraints else []
    settings = ["--write", _PLACED, "--freq", f"{1000 / job.floor_ns:.0f}", *pins, *options]
    _run(job.design, [*_command(job, toolchain, seed), *settings], folder)


def _placed(folder: Path) -> dict[str, Any]:
    (module,) = json.loads((folder / _PLACED).read_bytes())["modules"].values()
    return dict(module)


def _place_and_route(job: Job, toolchain: Toolchain, seed: int, folder: Path) -> dict[str, Any]:
    """Our placer between two runs of nextpnr, of which the first serves every seed. Returns the cells."""

    def pack(into: Path) -> None:
        _pack_and_place(job, toolchain, 1, into, ["--no-route", *_HASTY_PLACER])

    packed = cached("route-packed", _identity(job, toolchain), pack)
    shutil.copy(packed / LOG, folder)
    options = ["--no-pack", "--no-place", *toolchain.file_option("fasm", "design.fasm")]

    def attempt(area_share: float) -> dict[str, Any]:
        module, die = _placed(packed), xray.die(toolchain.database, job.part)
        placer.improve(module, die, seed, area_share, job.floor_ns, job.effort)
        module["settings"]["router2/estimateWeight"] = "1.75"  # in haste: it is all drawn again
        _run({"modules": {"top": module}}, [*_command(job, toolchain, seed), *options], folder)
        return module

    try:
        return attempt(job.area_share)
    except Congested:
        return attempt(job.area_share / 4)


def _command(job: Job, toolchain: Toolchain, seed: int) -> list[str | Path]:
    return [toolchain.router, *toolchain.part_options(job.part), "--seed", str(seed), "--timing-allow-fail"]


def _run(design: dict[str, Any], command: Sequence[str | Path], folder: Path) -> None:
    (folder / "design.json").write_text(json.dumps(design), encoding="utf-8")
    lines = []
    try:
        with subprocess.Popen(
            [*command, "--json", "design.json"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        ) as router:
            try:
                for line in router.stdout or ():
                    lines.append(line)
                    if (found := re.search(r" iter=(\d+) .*overused=(\d+)", line)) and int(
                        found[1]
                    ) > _MOST_PASSES:
                        raise Congested(f"nextpnr can't route the design: {found[2]} wires are wanted twice")
            except BaseException:
                router.kill()
                raise
    except OSError as error:
        raise ToolError(f"can't run {command[0]}: {error.strerror}") from error
    (folder / "design.json").unlink()
    with open(folder / LOG, "a", encoding="utf-8") as log:
        log.writelines(lines)
    if router.returncode:
        raise ToolError(f"nextpnr failed: {tools.first_error(''.join(lines))}")


def _places(die: xray.Die, cell: dict[str, Any]) -> list[tuple[str, str]]:
    """Where a cell is, as `Fabric` names places. It takes a RAMB36 for the two RAMB18s that it is."""
    where, _, bel = cell["attributes"].get("NEXTPNR_BEL", "").partition("/")
    if not (grid := re.fullmatch(r"X(\d+)Y(\d+)", where)):  # the older router names the site itself
        if where.startswith("RAMB36"):
            x, y = xray.coordinates(where)
            return [(f"RAMB18_X{x}Y{2 * y + half}", "RAMB18") for half in (0, 1)]
        return [(where, "RAMB18" if where.startswith("RAMB18") else bel)]
    sites = {
        (name.split("_X")[0], key[1]): name
        for key, name in die.sites(die.at[int(grid[1]), int(grid[2])]).items()
    }
    if bel in RAM_SLOT_NAMES:
        halves = ("X0Y0", "X0Y1") if bel.startswith("RAMB36") else (bel[7:11],)
        return [(sites["RAMB18", half], "RAMB18") for half in halves]
    return [(sites["SLICE", bel[6:10]], bel[11:])] if bel.startswith("SLICE") else []
