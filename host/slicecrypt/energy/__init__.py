"""Relative energy and peak power, from net toggles in a gate netlist. docs/estimates.md has the method."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from slicecrypt.energy import stimulus
from slicecrypt.energy.gates import Simulator
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.design import Design
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import InputError, UnsupportedError, unknown_name
from slicecrypt.synth import asic, libraries, synthesize
from slicecrypt.synth.names import Names, source_name
from slicecrypt.synth.netlist import Netlist


@dataclass(frozen=True)
class Energy:
    """In toggles. For a bare module, a block is one cycle's input."""

    per_block: float  #: every net's toggles, and two a cycle at each flip-flop's clock pin
    glitches_per_block: float  #: the part of that which a simulation with no delays would miss
    clock_per_block: float  #: the part at the clock pins
    peak: int  #: the most in one cycle, counted in the same way
    blocks: int
    cycles: int
    by_module: dict[str, float]  #: `per_block` by the module that drives each net; exact for kept modules


def core_energy(
    core: Core, library: str = libraries.DEFAULT, *, decrypt: bool = False, blocks: int = 8, seed: int = 197
) -> Energy:
    """A core kept full for at least `blocks` blocks. A wrong answer from its netlist is a CheckError."""
    if decrypt and not core.decrypt:
        raise UnsupportedError(f"{core.name} does not decrypt")
    job = (core.cipher, core.width, core.key_bits, core.in_flight, decrypt, blocks, seed)
    return _measure(
        core.design,
        library,
        blocks,
        job,
        lambda sim, _: stimulus.blocks_back_to_back(sim, core, decrypt, blocks, seed),
    )


def module_energy(
    design: Design,
    library: str = libraries.DEFAULT,
    *,
    hold: Mapping[str, int] | None = None,
    cycles: int = 1024,
    warm_up: int = 32,
    seed: int = 197,
) -> Energy:
    """A module with new random inputs in every cycle, but for the ports in `hold`, such as an enable."""
    held = dict(hold or {})

    def drive(sim: Simulator, netlist: Netlist) -> stimulus.Window:
        for port in held.keys() - netlist.inputs.keys():
            raise unknown_name("input port", port, netlist.inputs)
        clocks = {cell.inputs["C"][0] for cell in netlist.cells if "C" in cell.inputs}
        # A form with no registers may keep its clock port, which then drives nothing.
        read = {bit for cell in netlist.cells for bits in cell.inputs.values() for bit in bits} - clocks
        widths = {port: len(bits) for port, bits in netlist.inputs.items() if read.intersection(bits)}
        return stimulus.random_inputs(sim, widths, held, max(warm_up, 1), cycles, seed)

    return _measure(design, library, cycles, (sorted(held.items()), cycles, warm_up, seed), drive)


def _measure(
    design: Design,
    library: str,
    length: int,
    job: object,
    drive: Callable[[Simulator, Netlist], stimulus.Window],
) -> Energy:
    if isinstance(library, Path):
        raise UnsupportedError("energy is counted on a built-in library, not on a Liberty file")
    if length < 1:
        raise InputError("energy needs at least one block or cycle")
    source = synthesize(design, "asic", library).netlist
    assert source

    def build(folder: Path) -> None:
        netlist = Netlist.read(source)
        names = Names(netlist, source.parent)
        cells = libraries.load(library)
        sim = Simulator(netlist, asic.gate_graph(netlist, names, cells).ordered_nets())
        first, end, blocks = drive(sim, netlist)
        toggles = sim.toggles(first, end, cells.gated)
        owners, cycles = names.owners(), end - first
        by_scope: Counter[str] = Counter()
        for cell, count in toggles.by_cell.items():
            by_scope[source_name(netlist.scopes[owners.get(cell, "") if cell else ""])] += count
        energy = Energy(
            per_block=round(sum(toggles.per_cycle) / blocks, 2),
            glitches_per_block=round(toggles.glitches / blocks, 2),
            clock_per_block=round(toggles.at_clock_pins / blocks, 2),
            peak=max(toggles.per_cycle),
            blocks=blocks,
            cycles=cycles,
            by_module={module: round(count / blocks, 2) for module, count in by_scope.most_common()},
        )
        (folder / "energy.json").write_text(json.dumps(asdict(energy)), encoding="utf-8")

    method = (path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    saved = cached("energy", digest(source.parent.name, repr(job), *method), build) / "energy.json"
    return Energy(**json.loads(saved.read_bytes()))
