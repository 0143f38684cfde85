"""Each AES core behind the whole shell, on its virtual board: NIST's vectors, the benchmark, the wipe."""

import itertools
import random

import pytest

from slicecrypt import connect, vectors
from slicecrypt.bench import simulated_cycles
from slicecrypt.check import check
from slicecrypt.device.board import loading, write
from slicecrypt.device.link import commands, frames
from slicecrypt.device.modes import Settings
from slicecrypt.device.registers import REGISTERS
from slicecrypt.rtl import catalogue
from slicecrypt.sim.port import VirtualPort

CORES = {name: core for name, core in catalogue.load().items() if core.cipher == "aes"}
MAIN = [name for name, c in CORES.items() if c.source == "slicecrypt" or name in ("ttable32", "tower128")]


def run_files(core, paths):
    records = [record for path in paths for record in vectors.read(path)]
    with connect(f"sim://{core.name}") as board:
        outcome = vectors.run(board, records)
    print(core.name, outcome)
    assert not outcome.failures, str(outcome.failures[0])
    settings = [record.settings for record in records]
    assert outcome.passed == sum(
        s.key_bits in core.key_bits and (core.decrypt or not s.decrypt) for s in settings
    )
    return outcome.passed


@pytest.mark.parametrize("name", CORES)
class TestCore:
    def test_passes_nist_and_rfc_3686_in_each_mode(self, name, nist):
        patterns = ("ECB/*GFSbox*", "ECB/*MMT*", "CBC/*GFSbox*", "CBC/*MMT*", "CTR/*")
        assert run_files(CORES[name], [path for pattern in patterns for path in nist.glob(pattern)]) >= 37

    def test_is_no_slower_through_the_engine_than_bare(self, name):
        core = CORES[name]
        bare = {(t.direction, t.key_bits): t for t in check(core).timings}
        for cycles in simulated_cycles(core):
            alone = bare["encrypt" if cycles.mode == "ctr" else cycles.direction, cycles.key_bits]
            assert (cycles.latency, cycles.key_setup_cycles) == (alone.latency, alone.key_setup_cycles)
            if (cycles.mode, cycles.direction) == ("cbc", "encrypt"):
                assert alone.latency < cycles.cycles_per_block <= alone.latency + 6 + alone.cycles_per_block
            else:
                assert cycles.cycles_per_block == pytest.approx(alone.cycles_per_block, abs=1e-9), cycles

    def test_holds_no_trace_of_a_secret_after_a_wipe(self, name):
        # Two runs with the same secrets differ only in the simulator's own pointers.
        first, again, other = (secret_run(CORES[name], seed) for seed in (1, 1, 2))
        pointers = differences(first[1], again[1])
        assert len(differences(first[0], other[0]) - pointers) > 100, "the snapshot does not see the secrets"
        assert differences(first[1], other[1]) <= pointers


@pytest.mark.parametrize(
    "name", [n if n == "ttable32" else pytest.param(n, marks=pytest.mark.slow) for n in MAIN]
)
def test_all_of_nists_known_answer_and_multi_block_files_pass(name, nist):
    paths = [*nist.glob("ECB/*.rsp"), *nist.glob("CBC/*.rsp")]
    assert len(paths) == 30
    assert run_files(CORES[name], paths) >= 588


def differences(a, b):
    return {n for n in range(0, len(a), 8) if a[n : n + 8] != b[n : n + 8]}


def secret_run(core, seed):
    """Snapshots before and after a wipe. Only the secrets depend on the seed: no frame has an escape,
    so every run takes the same cycles."""
    rng, data_in = random.Random(seed), REGISTERS["DATA_IN"].offset

    def send(request, answer=b"", tag=b"tag."):
        line, expected = frames.encode(tag + request.commands), frames.encode(tag + answer + b"\0")
        if frames.ESCAPE in line + expected:
            return False
        port.write(line)
        assert port.read(len(expected)) == expected
        return True

    def blocks(settings, chain):
        text = rng.randbytes(32)
        answer = settings.reference(chain, text)
        return send(commands.exchange(data_in, text), answer) and settings.chain_after(chain, text, answer)

    def until_sent(attempt):
        return next(filter(None, (attempt() for _ in itertools.repeat(None, 100))))

    def load(mode, decrypt):
        settings, iv = Settings(rng.randbytes(max(core.key_bits) // 8), mode, decrypt), rng.randbytes(16)
        return send(loading(settings, iv)) and (settings, iv)

    with VirtualPort(core) as port:
        for case in (("ctr", False), ("cbc", False), ("cbc", core.decrypt)):
            settings, chain = until_sent(lambda case=case: load(*case))
            for _ in range(8 + core.in_flight):  # enough to reach every slot of every ring
                chain = until_sent(lambda s=settings, c=chain: blocks(s, c))
        for _ in range(6):  # a result that nobody reads, and half a block
            until_sent(lambda: send(write("DATA_IN", rng.randbytes(4))))
        before = port.snapshot()
        assert send(write("COMMAND", wipe=1))
        return before, port.snapshot()
