"""Cycle counts from the on-chip benchmark, each from a run whose signature is right."""

import json
import math
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from functools import partial
from hashlib import shake_128
from pathlib import Path
from typing import Any

from slicecrypt.bench import pattern
from slicecrypt.device.board import Board, connect, loading, read, write
from slicecrypt.device.identity import Identity
from slicecrypt.device.link import Fault, Request
from slicecrypt.device.modes import BLOCK, Settings, mode_name
from slicecrypt.device.registers import KEY_BITS, TIMER_SOURCES
from slicecrypt.rtl.catalogue import Core, find
from slicecrypt.support.cache import cached, digest
from slicecrypt.support.errors import CheckError, InputError, UnsupportedError

DIRECTIONS = ("encrypt", "decrypt")
_SHORT_RUN = 120  #: blocks: more than any core holds
_MOST_POLLS = 20_000


@dataclass(frozen=True)
class Cycles:
    mode: str
    direction: str
    key_bits: int
    cycles_per_block: float  #: through the engine
    latency: int  #: of the core, from a block's first word in to its first word out
    key_setup_cycles: int


def _chosen(given: object, otherwise: Iterable[object]) -> tuple[Any, ...]:
    """One value or several."""
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return (tuple(given) or tuple(otherwise)) if several else (given,)  # type: ignore[arg-type]


def cases(
    identity: Identity,
    modes: Iterable[str | int] | int = (),
    directions: Iterable[str] = (),
    key_bits: Iterable[int] | int = (),
) -> list[Settings]:
    """Every mode, direction and key size that the board offers, or those of them that are named."""
    names = [mode_name(mode) for mode in _chosen(modes, identity.modes)]
    ways, sizes = _chosen(directions, DIRECTIONS), _chosen(key_bits, identity.key_bits)
    for kind, chosen, known in (("direction", ways, DIRECTIONS), ("key size", sizes, KEY_BITS)):
        if unknown := [value for value in chosen if value not in known]:
            raise InputError(f"a {kind} is {' or '.join(map(str, known))}, not {unknown[0]!r}")
    asked = [
        Settings(shake_128(b"slicecrypt").digest(int(bits) // 8), mode, direction == "decrypt")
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
    latency, short, long = (
        board.run(partial(_run, board, settings, source, blocks))
        for source, blocks in (("latency", 1), ("benchmark", _SHORT_RUN), ("benchmark", _SHORT_RUN + extra))
    )
    key_setup = board.run(partial(_key_setup, board, settings))
    direction = DIRECTIONS[settings.decrypt]
    return Cycles(settings.mode, direction, settings.key_bits, (long - short) / extra, latency, key_setup)


def _iv(settings: Settings) -> bytes:
    """A counter that soon carries through all 128 bits."""
    return b"" if settings.mode == "ecb" else (-100).to_bytes(BLOCK, signed=True)


def _timing(source: str) -> Request:
    return write("TIMER_SOURCE", source=TIMER_SOURCES[source].value)


def _wait_for(board: Board, flag: str) -> None:
    for _ in range(_MOST_POLLS):
        status = board.status()
        if not status["configured"]:
            raise Fault("the board was reset")
        if status[flag]:
            return
    raise CheckError(f"{board.identity.core} never finished, so there is no figure")


def _number(board: Board, register: str) -> int:
    value = int.from_bytes(board.link.ask(read(register)), "little")
    _wait_for(board, "configured")  # or the value is that of a reset
    return value


def _run(board: Board, settings: Settings, source: str, blocks: int) -> int:
    # In one request with the key, every run starts at the same point of the core's own rhythm.
    board.link.ask(
        loading(settings, _iv(settings)) + _timing(source) + write("BENCH_BLOCKS", count=blocks - 1)
    )
    _wait_for(board, "idle")
    got, cycles = _number(board, "SIGNATURE"), _number(board, "TIMER")
    width = board.identity.bench_width
    expected = pattern.signature(settings.reference(_iv(settings), pattern.generated(blocks, width)), width)
    if got != expected:
        raise CheckError(
            f"{board.identity.core} gave wrong data in AES-{settings.key_bits}-{settings.mode.upper()} "
            f"(signature {got:08x}, where pycryptodome gives {expected:08x}), so there is no figure"
        )
    return cycles


def _key_setup(board: Board, settings: Settings) -> int:
    board.link.ask(loading(settings, _iv(settings)))
    _wait_for(board, "ready")
    # Writing the configuration again starts one whole key setup.
    configuration = board.link.ask(read("CONFIG"))
    board.link.ask(_timing("key_setup") + write("CONFIG", configuration))
    _wait_for(board, "ready")
    return _number(board, "TIMER")


def simulated_cycles(core: Core | str) -> list[Cycles]:
    """Every case of a core, on its virtual board, from the cache if it is there."""
    from slicecrypt.sim.port import VirtualPort, virtual_design

    core = find(core)

    def run(folder: Path) -> None:
        with connect(VirtualPort(core)) as board:
            measured = [asdict(measure(board, settings)) for settings in cases(board.identity)]
        (folder / "cycles.json").write_text(json.dumps(measured), encoding="utf-8")

    key = digest(virtual_design(core).fingerprint(), Path(__file__).read_bytes())
    return [
        Cycles(**entry) for entry in json.loads((cached("cycles", key, run) / "cycles.json").read_bytes())
    ]
