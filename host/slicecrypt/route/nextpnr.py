"""Runs nextpnr, with a pass of ours after its placer and after its router, and caches the route."""

import gzip
import json
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from slicecrypt.route import fasm, placer, prepare, rewire, xray
from slicecrypt.route.problem import RAM_SLOT_NAMES
from slicecrypt.route.toolchain import Toolchain
from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import ToolError

#: Raise it with any change that moves a cell or a wire. Cached and saved routes carry it.
REVISION = "1"
#: The router never gives up by itself. A route that will finish has done so long before this many passes.
_MOST_PASSES = 400
_EFFORT = 4
_FASM, _PLACES, LOG = "design.fasm.gz", "places.json", "nextpnr.log"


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
    effort: float = _EFFORT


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
    text = json.dumps(job.design)
    die = xray.die(toolchain.database, job.part)
    common = [toolchain.router, *toolchain.part_options(job.part), "--seed", str(seed), "--timing-allow-fail"]
    first = [
        *common,
        "--json",
        "design.json",
        "--write",
        "placed.json",
        "--freq",
        f"{1000 / job.floor_ns:.0f}",
    ]
    if job.constraints:
        first += toolchain.file_option("xdc", "design.xdc")
    output = toolchain.file_option("fasm", "design.fasm")

    def build(folder: Path) -> None:
        def placed() -> dict[str, Any]:
            (module,) = json.loads((folder / "placed.json").read_bytes())["modules"].values()
            return dict(module)

        (folder / "design.json").write_text(text, encoding="utf-8")
        (folder / "design.xdc").write_text(job.constraints, encoding="utf-8")
        if toolchain.current:
            _run([*first, "--no-route", "--no-tmdriv", "--placer-heap-alpha", str(2 / job.effort)], folder)
            for share in (job.area_share, job.area_share / 4):
                module = placed()
                placer.improve(module, die, seed, share, job.floor_ns, job.effort)
                module["settings"]["router2/estimateWeight"] = "1.75"  # in haste: it is all drawn again
                (folder / "design.json").write_text(
                    json.dumps({"modules": {"top": module}}), encoding="utf-8"
                )
                try:
                    _run([*common, "--json", "design.json", "--no-pack", "--no-place", *output], folder)
                    break
                except Congested:
                    if share < job.area_share:
                        raise
        else:
            prepare.check_shift_enables(job.design)
            _run([*first, *output], folder)
            module = placed()
        places = [(*place, name) for name, cell in module["cells"].items() for place in _places(die, cell)]
        (folder / _PLACES).write_text(json.dumps(places), encoding="utf-8")
        better = rewire.improve((folder / "design.fasm").read_text(encoding="utf-8"), die, job.floor_ns)
        (folder / _FASM).write_bytes(gzip.compress(better.encode(), 1))
        for name in ("design.json", "design.xdc", "design.fasm", "placed.json"):
            (folder / name).unlink()

    settings = repr((job.part, job.floor_ns, job.area_share, job.constraints, seed, toolchain.versions()))
    settings += repr(job.effort) * (job.effort != _EFFORT)
    return Route(cached("route", digest(text, settings, REVISION), build))


def _run(command: Sequence[str | Path], folder: Path) -> None:
    lines = []
    try:
        with subprocess.Popen(
            command,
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
