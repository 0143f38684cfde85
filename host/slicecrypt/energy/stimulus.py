"""What a simulated netlist is fed. Each function gives the steps to count, and the blocks in them."""

import random
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from slicecrypt.check.driver import PATIENCE, reference
from slicecrypt.device.registers import key_size_code
from slicecrypt.energy.gates import Simulator
from slicecrypt.rtl.catalogue import Core
from slicecrypt.support.errors import CheckError


class Window(NamedTuple):
    first: int
    end: int
    blocks: int


def random_inputs(
    sim: Simulator, widths: Mapping[str, int], hold: Mapping[str, int], warm_up: int, cycles: int, seed: int
) -> Window:
    rng = random.Random(seed)
    for _ in range(warm_up + cycles):
        sim.step({**{port: rng.getrandbits(width) for port, width in sorted(widths.items())}, **hold})
    return Window(warm_up, warm_up + cycles, cycles)


def blocks_back_to_back(sim: Simulator, core: Core, decrypt: bool, blocks: int, seed: int) -> Window:
    """One random key, then random blocks as fast as the core takes them. Every answer is checked.

    Counting starts once the core is full, so key setup and the filling of a pipeline are left out.
    """
    rng = random.Random(seed)
    key_bits = core.key_bits[0]
    key = rng.randbytes(key_bits // 8)
    store = _words(key.ljust(64, b"\0"), core.width)
    per_block = core.block_bits // core.width

    def step(**inputs: int) -> None:
        index = sim.read("key_index")
        sim.step({"key_word": store[index] if index < len(store) else 0, **inputs})

    step(rst=1, decrypt=decrypt, key_size=key_size_code(key_bits))
    step(rst=0)
    step(rekey=1)
    step(rekey=0)

    warm_up = core.in_flight + 1
    starts: list[int] = []
    expected: list[int] = []
    words: list[int] = []
    answered = progress = 0
    while len(starts) <= warm_up + blocks + 2 * core.in_flight or answered < per_block:
        if not words:
            block = rng.randbytes(core.block_bits // 8)
            words = _words(block, core.width)
            expected += _words(reference(core.cipher, key, block, decrypt), core.width)
        step(in_valid=1, in_data=words[0])
        if len(words) < per_block:
            words.pop(0)
        elif sim.read("in_ready"):
            words.pop(0)
            starts.append(sim.cycle)
        if sim.read("out_valid"):
            if expected[answered : answered + 1] != [sim.read("out_data")]:
                raise CheckError(f"the gate netlist of {core.name} gives a wrong answer (seed {seed})")
            answered, progress = answered + 1, sim.cycle
        if sim.cycle - progress > 2 * PATIENCE:
            raise CheckError(f"the gate netlist of {core.name} gives no answer; run `slicecrypt check` on it")
    # Interleaved blocks enter in bursts. The window ends where their pattern starts again.
    gaps = [later - earlier for earlier, later in pairwise(starts[warm_up:])]
    lengths = range(blocks, blocks + core.in_flight)
    counted = next((n for n in lengths if gaps[n : n + core.in_flight] == gaps[: core.in_flight]), blocks)
    return Window(starts[warm_up] - 1, starts[warm_up + counted] - 1, counted)


def _words(data: bytes, width: int) -> list[int]:
    value = int.from_bytes(data)
    return [value >> shift & (1 << width) - 1 for shift in range(8 * len(data) - width, -1, -width)]
