"""Cycle counts from the on-chip benchmark, each from a run whose signature is right."""

import json
import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import partial
from hashlib import shake_128
from pathlib import Path
from typing import Any

from slicecrypt.bench import packets, pattern
from slicecrypt.bench.timer import first_iv, number, timed, timing, wait_for
from slicecrypt.device.board import Board, connect
from slicecrypt.device.identity import Identity
from slicecrypt.device.modes import BLOCK, Settings, mode_name
from slicecrypt.device.modes import find as find_mode
from slicecrypt.device.registers import KEY_BITS, MODES, PACKET_MODES
from slicecrypt.device.requests import loading, read, write
from slicecrypt.rtl.catalogue import Core, find
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import InputError, UnsupportedError

DIRECTIONS = ("encrypt", "decrypt")
_SHORT_RUN = 120  #: blocks: more than any core holds


@dataclass(frozen=True)
class Cycles:
    mode: str
    direction: str
    key_bits: int
    cycles_per_block: float  #: through the engine
    latency: int  #: of the core, from a block's first word in to its first word out
    key_setup_cycles: int


def several(given: object) -> tuple[Any, ...]:
    """One value or several, each once."""
    many = isinstance(given, Iterable) and not isinstance(given, str)
    return tuple(dict.fromkeys(given)) if many else (given,)  # type: ignore[call-overload]


def cases(
    identity: Identity,
    modes: Iterable[str | int] | int = (),
    directions: Iterable[str] = (),
    key_bits: Iterable[int] | int = (),
    shape: packets.Shape | None = None,
) -> list[Settings]:
    """Every direction and key size that the board offers, or those of them that are named.

    Unless they are named, the modes are those that have packets of this `shape`, or else ECB, CBC and CTR.
    """
    usual = [mode for mode in identity.modes if (not shape.objection(mode) if shape else mode in MODES)]
    names = [mode_name(mode) for mode in several(modes) or usual or identity.modes]
    if shape and (reason := next(filter(None, map(shape.objection, names)), None)):
        raise InputError(reason)
    ways, sizes = several(directions) or DIRECTIONS, several(key_bits) or identity.key_bits
    for kind, chosen, known in (("direction", ways, DIRECTIONS), ("key size", sizes, KEY_BITS)):
        if unknown := [value for value in chosen if value not in known]:
            raise InputError(f"a {kind} is {' or '.join(map(str, known))}, not {unknown[0]!r}")
    keys = shake_128(b"slicecrypt")
    asked = [
        Settings(keys.digest(int(bits) // 8 * find_mode(mode).keys), mode, direction == "decrypt")
        for bits in sizes
        for mode in names
        for direction in ways
    ]
    offered = [s for s in asked if not identity.objection(s.mode, s.key_bits, s.decrypt)]
    if not offered:
        identity.require(asked[0].mode, asked[0].key_bits, asked[0].decrypt)
    return offered


def measure(board: Board, settings: Settings) -> Cycles:
    """Two runs of different lengths give the cycles per block, free of the cost of starting."""
    if not board.identity.benchmark:
        raise UnsupportedError("this build has no benchmark: set BENCHMARK to 1")
    # Blocks that travel in groups give an exact mean only over whole groups.
    depth = board.identity.in_flight
    group = math.lcm(depth, max(depth - 1, 1))
    extra = group * math.ceil(840 / group)
    lengths = (_SHORT_RUN, _SHORT_RUN + extra)
    if settings.mode in PACKET_MODES:
        shapes = [packets.Shape(BLOCK * blocks) for blocks in lengths]
        short, long = (board.run(partial(packets.run, board, settings, shape, 1)) for shape in shapes)
        key_setup, latency = board.run(partial(packets.key_setup_and_latency, board, settings))
    else:
        latency = board.run(partial(_run, board, settings, "latency", 1))
        short, long = (board.run(partial(_run, board, settings, "benchmark", blocks)) for blocks in lengths)
        key_setup = board.run(partial(_key_setup, board, settings))
    direction = DIRECTIONS[settings.decrypt]
    return Cycles(settings.mode, direction, settings.key_bits, (long - short) / extra, latency, key_setup)


def _run(board: Board, settings: Settings, source: str, blocks: int) -> int:
    iv = first_iv(settings)
    output = settings.reference(iv, pattern.generated(blocks, board.identity.bench_width))
    # In one request with the key, every run starts at the same point of the core's own rhythm.
    start = loading(settings, iv) + timing(source) + write("BENCH_BLOCKS", count=blocks - 1)
    return timed(board, settings, start, output)


def _key_setup(board: Board, settings: Settings) -> int:
    board.link.ask(loading(settings, first_iv(settings)))
    wait_for(board, "ready")
    # Writing the configuration again starts one whole key setup.
    configuration = board.link.ask(read("CONFIG"))
    board.link.ask(timing("key_setup") + write("CONFIG", configuration))
    wait_for(board, "ready")
    return number(board, "TIMER")


def simulated_cycles(core: Core | str, modes: Iterable[str] = tuple(MODES)) -> list[Cycles]:
    """Of a core on a virtual board that is built for these modes, from the cache if it is there."""
    from slicecrypt.sim.port import Options, VirtualPort, virtual_design

    core, modes = find(core), tuple(modes)
    options = Options.parse(f"modes={','.join(modes)}")

    def run(folder: Path) -> None:
        with connect(VirtualPort(core, options)) as board:
            measured = [asdict(measure(board, settings)) for settings in cases(board.identity, modes)]
        (folder / "cycles.json").write_text(json.dumps(measured), encoding="utf-8")

    method = (
        Path(__file__).with_name(f"{name}.py").read_bytes()
        for name in ("cycles", "packets", "pattern", "timer")
    )
    key = digest(virtual_design(core, options).fingerprint(), *method)
    return [
        Cycles(**entry) for entry in json.loads((cached("cycles", key, run) / "cycles.json").read_bytes())
    ]
