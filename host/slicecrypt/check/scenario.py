"""The contract test's steps. cocotb imports this module inside the simulator."""

import itertools
import json
import pickle
import random
from pathlib import Path
from typing import Any

import cocotb

from slicecrypt.check import state
from slicecrypt.check.driver import Driver, Pair, reference

# FIPS 197, appendix C: the key is 00 01 02 ..., at each of the three lengths.
FIPS_PLAINTEXT = bytes.fromhex("00112233445566778899aabbccddeeff")


def random_pair(d: Driver, bits: int) -> Pair:
    return d.rng.randbytes(bits // 8), d.rng.randbytes(bits // 8)


def random_blocks(d: Driver, count: int) -> list[Pair]:
    return [random_pair(d, d.core.block_bits) for _ in range(count)]


def steady_gap(starts: list[int], in_flight: int) -> float:
    """The mean distance between blocks, over the shortest pattern that repeats once the core is full."""
    gaps = [b - a for a, b in itertools.pairwise(starts)][in_flight:]
    period = next((p for p in range(1, in_flight + 1) if gaps[p:] == gaps[:-p]), len(gaps))
    return sum(gaps[:period]) / period


async def known_answer(d: Driver, bits: int, decrypt: bool) -> int:
    """The standard's example in one copy, and a random key and block in the other."""
    key, block = bytes(range(bits // 8)), FIPS_PLAINTEXT[: d.core.block_bits // 8]
    if decrypt:
        block = reference(d.core.cipher, key, block, decrypt=False)
    setup = await d.rekey((key, d.rng.randbytes(len(key))), decrypt)
    await d.run([(block, d.rng.randbytes(len(block)))])
    return setup


async def back_to_back(d: Driver, bits: int, decrypt: bool) -> float:
    await d.rekey(random_pair(d, bits), decrypt)
    d.starts.clear()
    await d.run(random_blocks(d, 3 * d.core.in_flight + 1))
    return steady_gap(d.starts, d.core.in_flight)


async def idle_gaps(d: Driver, latency: int) -> None:
    """Gaps that start blocks in every phase of the ones in flight, and one longer than a block."""
    gaps = [1, 2, 3, latency + 5, *(d.rng.randrange(latency) for _ in range(2 if latency > 100 else 8))]
    for gap, pair in zip(gaps, random_blocks(d, len(gaps)), strict=True):
        await d.send(pair)
        await d.idle(gap)
    await d.drain()


async def resets(d: Driver, bits: int, decrypt: bool, latency: int, setup: int) -> None:
    """One cycle of reset in key setup, while a block goes in, in its rounds, and as it comes out."""
    await d.start_rekey(random_pair(d, bits), decrypt)
    await d.idle(d.rng.randrange(setup))
    for words, wait in ((1, 0), (d.words, d.rng.randrange(latency)), (d.words, max(latency - d.words, 0))):
        await d.rekey(random_pair(d, bits), decrypt, reset=True)
        await d.run(random_blocks(d, 1))
        await d.send(random_pair(d, d.core.block_bits), words)
        await d.idle(wait)
    await d.step(rst=True)
    await d.idle(latency + 5)


async def key_slots(d: Driver, directions: list[bool]) -> None:
    """Fill every slot, with each key size and direction in turn, and go from slot to slot."""
    slots = range(d.core.key_slots)
    kinds = itertools.cycle(itertools.product(reversed(d.core.key_bits), directions))
    # Then fill some again, so that even two slots see every kind of key beside another.
    again = [n % len(slots) for n in range(len(d.core.key_bits) * len(directions) - 1)]
    for turn, slot in enumerate([*slots, *again]):
        bits, decrypt = next(kinds)
        await d.select(slot)
        await d.rekey(random_pair(d, bits), decrypt)
        if turn < slots[-1]:
            continue
        for used in (*slots, *d.rng.choices(slots, k=len(slots) // 2)):
            await d.select(used)
            for pair in random_blocks(d, 1 if d.core.mixes_slots else 2):
                await d.send(pair)
        await d.drain()
        await d.idle(turn % 4)  # so that a change meets each phase of a core that takes turns


async def mixed_slots(d: Driver, slowest: float) -> None:
    """A change of slot with every block must cost no cycle."""
    d.starts.clear()
    for pair in random_blocks(d, 3 * d.core.in_flight + 1):
        await d.select((d.slot + d.rng.randrange(1, d.core.key_slots)) % d.core.key_slots)
        await d.send(pair)
    await d.drain()
    if (gap := steady_gap(d.starts, d.core.in_flight)) > slowest:
        raise d.fail(f"a block takes {gap:g} cycles when the key slot changes, and {slowest:g} when not")


async def wipe(d: Driver, directions: list[bool]) -> None:
    """Do as the engine does. The copies held different secrets, so any difference is a trace of one."""
    d.idle_data = 0
    key, block = bytes(max(d.core.key_bits) // 8), bytes(d.core.block_bits // 8)
    await d.step(rst=True)
    for slot, decrypt in itertools.product(range(d.core.key_slots), directions):
        await d.select(slot)
        await d.rekey((key, key), decrypt, spare=bytes(32))
        await d.run([(block, block)] * 2 * d.core.in_flight)
    first, second = (dict(state.values(d.dut.copy[n].core)) for n in (0, 1))
    if left := [name for name in first if first[name] != second[name]]:
        raise d.fail(
            f"core{left[0]} still depends on the old key or data, as do {len(left) - 1} more signals"
        )


@cocotb.test()
async def contract(dut: Any) -> None:
    core, seed, known_answers_only = pickle.loads(Path("job.pickle").read_bytes())
    d = Driver(dut, core, random.Random(seed))
    directions = [False, True] if core.decrypt else [False]
    timings: list[dict[str, Any]] = []
    d.phase = "the first reset"
    await d.step(rst=True)
    await d.idle(3)
    for bits, decrypt in itertools.product(core.key_bits, directions):
        direction = "decrypt" if decrypt else "encrypt"
        where = f"to {direction} with a {bits}-bit key"
        d.phase = f"the known answer, {where}"
        setup = await known_answer(d, bits, decrypt)
        if known_answers_only:
            continue
        latency = d.latencies[-1]
        d.idle_data = d.rng.getrandbits(2 * core.width)
        d.phase = f"back-to-back blocks, {where}"
        gap = await back_to_back(d, bits, decrypt)
        d.phase = f"idle gaps, {where}"
        await idle_gaps(d, latency)
        if bits == max(core.key_bits):
            d.phase = f"resets, {where}"
            await resets(d, bits, decrypt, latency, setup)
        timings.append(
            dict(
                direction=direction,
                key_bits=bits,
                cycles_per_block=gap,
                latency=latency,
                key_setup_cycles=setup,
            )
        )
    if not known_answers_only and core.key_slots > 1:
        d.phase = "changes of key slot"
        await key_slots(d, directions)
        if core.mixes_slots:
            await mixed_slots(d, max(timing["cycles_per_block"] for timing in timings))
    if not known_answers_only:
        d.phase = "the wipe"
        await d.rekey(random_pair(d, max(core.key_bits)), core.decrypt)
        await d.run(random_blocks(d, core.in_flight))
        await wipe(d, directions)
    Path("measured.json").write_text(json.dumps({"blocks": d.checked, "timings": timings}))
