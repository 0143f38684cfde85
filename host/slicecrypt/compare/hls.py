"""A row for the HLS core, from a project that ip/hls/run.tcl made."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

import msgspec

from slicecrypt import reports
from slicecrypt.bench.reported import family_of
from slicecrypt.compare.results import Area, Pace, Row
from slicecrypt.support.errors import CheckError, InputError
from slicecrypt.support.textfile import MIB, printable, read_text
from slicecrypt.synth.artix7 import CAP_MHZ, CAP_WITH_BLOCK_RAM_MHZ
from slicecrypt.synth.xilinx import SLICES_PER_BRAM36

_RECORD = "slicecrypt.json"
_COSIM = "solution/sim/report/slicecrypt_hls_cosim.rpt"
_EXPORT = "solution/impl/report/verilog/slicecrypt_hls_export.rpt"
_STYLES = {"ttable": "T-table", "composite": "composite field"}
_ADVICE = 'run ip/hls/run.tcl with HLS_STEPS="cosim impl"'


@dataclass(frozen=True)
class _Record:
    format_version: Literal[1]
    style: Literal["ttable", "composite"]
    timed_blocks: Annotated[int, msgspec.Meta(gt=0)]  #: in the longest packet, less those in the shortest


def is_project(folder: Path) -> bool:
    return (folder / _RECORD).exists() or (folder / "solution").is_dir()


def row(folder: Path) -> Row:
    """The core has its modes and its bus, so it stands beside the RTL cores with their engine."""
    if absent := [name for name in (_RECORD, _COSIM, _EXPORT) if not (folder / name).is_file()]:
        raise InputError(f"the HLS project {folder} has no {absent[0]}: {_ADVICE}")
    try:
        record = msgspec.json.decode(read_text(folder / _RECORD, MIB, "record of an HLS run"), type=_Record)
    except msgspec.DecodeError as error:
        raise InputError(f"{folder / _RECORD} is damaged: {error}") from error
    cosim, export = reports.read(folder / _COSIM), reports.read(folder / _EXPORT)
    if cosim.passed is False:
        raise CheckError(f"the co-simulation in {folder} failed, so there is no figure")
    cycles = ((cosim.latency or 0) - (cosim.min_latency or 0)) / record.timed_blocks
    if cycles <= 0 or not cosim.min_latency:
        raise InputError(f"{folder / _COSIM} does not have the cycles of the timed packets: {_ADVICE}")
    if not (export.state == "routed" and export.slices and (period := export.min_period_ns or 0) > 0):
        raise InputError(f"{folder / _EXPORT} is not of a routed design: {_ADVICE}")
    bram36 = export.bram36 or 0
    mhz = round(min(1e3 / period, CAP_WITH_BLOCK_RAM_MHZ if bram36 else CAP_MHZ), 1)
    with_ram = export.slices + round(SLICES_PER_BRAM36 * bram36)
    return Row(
        name=f"hls_{record.style}",
        summary="The HLS core, with CBC and CTR",
        design_by="slicecrypt",
        cipher="aes",
        block_bits=128,
        key_bits=(128,),  # the size that was timed
        area=None,
        paces=tuple(Pace("ctr", direction, 128, cycles) for direction in ("encrypt", "decrypt")),
        with_engine=Area(
            export.luts or 0, export.ffs or 0, bram36, export.slices, mhz, export.tool, with_ram
        ),
        style=_STYLES[record.style],
        family=family_of(export.part or "", folder),
        origin=printable(f"{export.tool} and its co-simulation, {folder.resolve().name}"),
    )
