"""Runs nextpnr, with a pass of ours after its placer and after its router, and caches the route."""

import gzip
import json
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from slicecrypt.route.decode import fasm
from slicecrypt.route.die import xray
from slicecrypt.route.flow.method import revision
from slicecrypt.route.flow.toolchain import Toolchain
from slicecrypt.route.place import placer, rewire
from slicecrypt.route.place.placer import Aim
from slicecrypt.route.place.problem import RAM_SLOT_NAMES
from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import ToolError

CLOCK_BUFFER = "BUFGCTRL"
#: The router never gives up by itself. A route that will finish has done so long before this many passes.
_MOST_PASSES = 400
_PASS = re.compile(r" iter=(\d+) .*overused=(\d+)")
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
    aim: Aim
    constraints: str = ""  #: XDC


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
    """If the wires run out, or hold can't be met, it tries once more with the cells farther apart."""
    die = xray.die(toolchain.database, job.part)
    identity = digest(json.dumps(job.design), job.part, job.constraints, toolchain.fingerprint(job.part))

    def attempt(aim: Aim, packed: Path, folder: Path) -> None:
        (module,) = json.loads((packed / _PLACED).read_bytes())["modules"].values()
        placer.improve(module, die, seed, aim)
        draft = _draft_route(module, _command(job, toolchain, seed), folder)
        places = [(*place, name) for name, cell in module["cells"].items() for place in _places(die, cell)]
        spare_ns = {site: aim.spare_ns[name] for site, _, name in places if name in aim.spare_ns}
        better = rewire.improve(draft, die, aim.floor_ns - aim.uncertainty_ns, spare_ns)
        if better is None:
            raise Congested("no route was found that has a wire for every net and meets hold")
        (folder / _PLACES).write_text(json.dumps(places), encoding="utf-8")
        (folder / _FASM).write_bytes(gzip.compress(better.encode(), 1))

    def build(folder: Path) -> None:
        packed = cached("route-packed", digest(identity, *_HASTY_PLACER), partial(_pack, job, toolchain))
        shutil.copy(packed / LOG, folder)
        try:
            attempt(job.aim, packed, folder)
        except Congested:
            attempt(replace(job.aim, area_share=job.aim.area_share / 4), packed, folder)

    return Route(cached("route", digest(identity, revision(), repr(job.aim), str(seed)), build))


def _pack(job: Job, toolchain: Toolchain, folder: Path) -> None:
    """This run of nextpnr serves every seed."""
    (folder / "design.xdc").write_text(job.constraints, encoding="utf-8")
    pins = ["-o", "xdc=design.xdc"] if job.constraints else []
    options = ["--write", _PLACED, "--no-route", *_HASTY_PLACER, *pins]
    _run(job.design, [*_command(job, toolchain, 1), *options], folder)


def _draft_route(module: dict[str, Any], command: Sequence[str | Path], folder: Path) -> str:
    """FASM for placed cells. Only its clocks and constants are kept, so the router may be hasty."""
    module["settings"]["router2/estimateWeight"] = "1.75"
    _run({"modules": {"top": module}}, [*command, "--no-pack", "--no-place", "-o", "fasm=draft.fasm"], folder)
    text = (folder / "draft.fasm").read_text(encoding="utf-8")
    (folder / "draft.fasm").unlink()
    return text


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
                    found = _PASS.search(line)
                    if found and int(found[1]) > _MOST_PASSES:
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
    x, y, bel = re.findall(r"X(\d+)Y(\d+)/(.*)", cell["attributes"]["NEXTPNR_BEL"])[0]
    sites = {(name.split("_X")[0], key[1]): name for key, name in die.sites(die.at[int(x), int(y)]).items()}
    if bel in RAM_SLOT_NAMES:
        halves = ("X0Y0", "X0Y1") if bel.startswith("RAMB36") else (bel[7:11],)
        return [(sites["RAMB18", half], "RAMB18") for half in halves]
    found = re.fullmatch(rf"(SLICE|{CLOCK_BUFFER})_(X\d+Y\d+)\.(.*)", bel)
    return [(sites[found[1], found[2]], found[3])] if found else []
