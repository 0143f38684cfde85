"""The contract test: does a core keep the rules in docs/core-interface.md?"""

import json
import pickle
from dataclasses import dataclass, replace
from pathlib import Path

from slicecrypt.rtl.catalogue import Core, find
from slicecrypt.rtl.design import Design, read_source, verilog_literal
from slicecrypt.rtl.hdl import as_verilog
from slicecrypt.sim.icarus import run_cocotb
from slicecrypt.support import cache, tools
from slicecrypt.support.errors import CheckError
from slicecrypt.support.paths import HW

_HARNESS = HW / "sim" / "slicecrypt_contract_pair.v"


@dataclass(frozen=True)
class Timing:
    """Cycle counts of the bare core, measured at its ports."""

    direction: str
    key_bits: int
    cycles_per_block: float
    latency: int
    key_setup_cycles: int


@dataclass(frozen=True)
class Report:
    core: str
    seed: int
    blocks: int  #: how many were compared with the reference
    timings: tuple[Timing, ...]


def check(core: Core | str, seed: int = 197, *, netlist: Design | None = None) -> Report:
    """Run the contract test. A broken rule is a CheckError. Only passes are cached.

    With `netlist`, that design stands in for the core's `top`, and only known answers are run.
    Where the key slots are in a module of their own, both modules are tested.
    """
    core = find(core)
    if core.key_slots == 1 or core.top_has_slots:
        return _check(core, netlist or as_verilog(core.design), seed, bool(netlist))
    report = check(replace(core, key_slots=1, mixes_slots=False, slots_top=""), seed, netlist=netlist)
    if netlist:
        return report
    with_slots = _check(core, as_verilog(core.slots_design), seed, known_answers_only=False)
    return replace(report, blocks=report.blocks + with_slots.blocks)


def _check(core: Core, design: Design, seed: int, known_answers_only: bool) -> Report:
    bench = [read_source(path) for path in (_HARNESS, *sorted(Path(__file__).parent.glob("*.py")))]
    entry = (core.width, core.cipher, core.decrypt, core.key_bits, core.in_flight, seed, known_answers_only)
    slots = (core.key_slots, core.mixes_slots)
    key = cache.digest(design.fingerprint(), repr((entry, slots)), tools.version("iverilog"), *bench)

    def simulate(folder: Path) -> None:
        (folder / "job.pickle").write_bytes(pickle.dumps((core, seed, known_answers_only)))
        try:
            run_cocotb(_pair(core, design, folder), "slicecrypt.check.scenario", folder)
        except CheckError as error:
            raise CheckError(f"{core.name} breaks the {error} (seed {seed})") from error
        (folder / "sim.vvp").unlink()

    measured = json.loads((cache.cached("check", key, simulate) / "measured.json").read_text())
    report = Report(core.name, seed, measured["blocks"], tuple(Timing(**t) for t in measured["timings"]))
    _check_bounds(core, report)
    return report


def _pair(core: Core, design: Design, folder: Path) -> Design:
    """Two copies of the core, each with a key store."""
    overrides = ", ".join(f".{name}({verilog_literal(value)})" for name, value in design.parameters.items())
    under_test = folder / "under_test.v"
    macros = f"`define CORE_UNDER_TEST {design.top} {f'#({overrides})' if overrides else ''}\n"
    under_test.write_text(
        macros + "`define CORE_HAS_SLOTS\n" * (core.key_slots > 1 or core.top_has_slot_port)
    )
    files = (under_test, _HARNESS, *design.files)
    return Design(_HARNESS.stem, files, {"W": core.width}, design.include_dirs, design.defines)


def _check_bounds(core: Core, report: Report) -> None:
    for timing in report.timings:
        counts = {
            "cycles_per_block": timing.cycles_per_block,
            "latency": timing.latency,
            "key_setup": timing.key_setup_cycles,
        }
        for name, allowed in core.bounds.items():
            if counts[name] > allowed[timing.key_bits]:
                raise CheckError(
                    f"{core.name}: {name} is {counts[name]:g} to {timing.direction} with a "
                    f"{timing.key_bits}-bit key, but the catalogue allows {allowed[timing.key_bits]:g}"
                )
