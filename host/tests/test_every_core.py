"""Each AES core behind the whole shell, on its virtual board: NIST's vectors, the benchmark, the wipe."""

import itertools
import random
from functools import cache

import pytest
from Crypto.Cipher import AES

from slicecrypt import connect, vectors
from slicecrypt.bench import simulated_cycles
from slicecrypt.check import check
from slicecrypt.device.link import frames
from slicecrypt.device.modes import Settings
from slicecrypt.device.requests import exchange, loading, write
from slicecrypt.rtl import catalogue
from slicecrypt.sim.port import BLOCK_MODES, VirtualPort

CORES = {name: core for name, core in catalogue.load().items() if core.cipher == "aes"}
MAIN = [name for name, c in CORES.items() if c.source == "slicecrypt" or name in ("ttable32", "tower128")]


def run_files(core, paths):
    records = [record for path in paths for record in vectors.read(path)]
    with connect(VirtualPort(core, BLOCK_MODES)) as board:
        outcome = vectors.run(board, records)
    print(core.name, outcome)
    assert not outcome.failures, str(outcome.failures[0])
    settings = [record.settings for record in records]
    assert outcome.passed == sum(
        s.key_bits in core.key_bits and (core.decrypt or not s.decrypt) for s in settings
    )
    return outcome.passed


def is_quick(core):
    """Each core costs a build of the whole board. hw/test/test_contract.py checks more of them alone."""
    return core.recommended or core.name in ("ttable32", "tower128")


#: The papers' cores differ to the shell only in their width and their blocks in flight.
SHAPES = ["quark8", "width16", "width64", "unroll2"]


@pytest.mark.parametrize(
    "name", [n if is_quick(CORES[n]) else pytest.param(n, marks=pytest.mark.slow) for n in MAIN + SHAPES]
)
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
        assert_wiped(lambda seed: secret_run(CORES[name], seed, BLOCK_MODES, block_traffic))


@cache
def samples(mode):
    """Spread over NIST's files, and so over their key sizes and lengths."""
    records = (record for path in vectors.nist_files(mode) for record in vectors.read(path))
    found = [record for record in records if isinstance(record, vectors.Vector)]
    return found[:: len(found) // 100 | 1]


@pytest.mark.parametrize(
    "name", [n if n == "ttable32" else pytest.param(n, marks=pytest.mark.slow) for n in CORES]
)
class TestCoreWithEveryMode:
    def test_passes_samples_of_nists_files_in_each_mode(self, name):
        core = CORES[name]
        with connect(f"sim://{name}") as board:
            for mode in ("cbc", "gcm", "xts", "ccm", "cmac"):
                outcome = vectors.run(board, samples(mode))
                print(name, mode, outcome)
                assert not outcome.failures, str(outcome.failures[0])
                can_decrypt = core.decrypt or mode not in ("cbc", "xts")
                settings = [vector.settings for vector in samples(mode)]
                due = sum(s.key_bits in core.key_bits and (can_decrypt or not s.decrypt) for s in settings)
                assert outcome.passed == due >= 4

    @pytest.mark.parametrize("last", ["gcm", "xts"])
    def test_holds_no_trace_of_a_secret_after_a_wipe(self, name, last):
        traffic = {"gcm": gcm_traffic, "xts": xts_traffic}[last]
        assert_wiped(lambda seed: secret_run(CORES[name], seed, None, traffic))


@pytest.mark.parametrize(
    "name", [n if n == "ttable32" else pytest.param(n, marks=pytest.mark.slow) for n in MAIN]
)
def test_all_of_nists_known_answer_and_multi_block_files_pass(name, nist):
    paths = [*nist.glob("ECB/*.rsp"), *nist.glob("CBC/*.rsp")]
    assert len(paths) == 30
    assert run_files(CORES[name], paths) >= 588


def differences(a, b):
    return {n for n in range(0, len(a), 8) if a[n : n + 8] != b[n : n + 8]}


def assert_wiped(run):
    # Two runs with the same secrets differ only in the simulator's own pointers.
    first, again, other = map(run, (1, 1, 2))
    pointers = differences(first[1], again[1])
    assert len(differences(first[0], other[0]) - pointers) > 100, "the snapshot does not see the secrets"
    assert differences(first[1], other[1]) <= pointers


def secret_run(core, seed, options, traffic):
    """Snapshots before and after a wipe. Only the secrets depend on the seed: no frame has an escape,
    so every run takes the same cycles."""
    rng = random.Random(seed)

    def send(request, answer=b"", tag=b"tag."):
        line, expected = frames.encode(tag + request.commands), frames.encode(tag + answer + b"\0")
        if frames.ESCAPE in line + expected:
            return False
        port.write(line)
        assert port.read(len(expected)) == expected
        return True

    with VirtualPort(core, options) as port:
        port.wait(0.0005)  # the board erases itself at power-up, and hears nothing meanwhile
        traffic(core, rng.randbytes, send)
        for _ in range(6):  # a result that nobody reads, and half a block
            until_sent(lambda: send(write("DATA_IN", rng.randbytes(4))))
        before = port.snapshot()
        assert send(write("COMMAND", wipe=1))
        return before, port.snapshot()


def until_sent(attempt):
    return next(filter(None, (attempt() for _ in itertools.repeat(None, 100))))


def load(core, draw, send, mode, decrypt):
    def attempt():
        settings, iv = (
            Settings(draw(max(core.key_bits) // (4 if mode == "xts" else 8)), mode, decrypt),
            draw(16),
        )
        return send(loading(settings, iv)) and (settings, iv)

    return until_sent(attempt)


def block_traffic(core, draw, send):
    def blocks(settings, chain):
        text = draw(32)
        answer = settings.reference(chain, text)
        return send(exchange(text), answer) and settings.chain_after(chain, text, answer)

    for case in (("ctr", False), ("cbc", False), ("cbc", core.decrypt)):
        settings, chain = load(core, draw, send, *case)
        for _ in range(8 + core.in_flight):  # enough to reach every slot of every ring
            chain = until_sent(lambda s=settings, c=chain: blocks(s, c))


def gcm_traffic(core, draw, send):
    """Whole messages, and then one is left open."""
    settings, _ = load(core, draw, send, "gcm", False)

    def message():
        iv, aad, text = draw(16), draw(16), draw(16)
        sealed = AES.new(settings.key, AES.MODE_GCM, nonce=iv[:12]).update(aad).encrypt_and_digest(text)
        request = write("IV", iv) + write("SEND") + exchange(aad + text + bytes(16))
        return send(request, aad + b"".join(sealed))

    assert send(write("HEADER", aad_bytes=16, nonce_bytes=12) + write("PACKET", text_bytes=16, tag_bytes=16))
    for _ in range(8 + core.in_flight):
        until_sent(message)
    until_sent(lambda: send(write("IV", draw(16)) + write("SEND")))


def xts_traffic(core, draw, send):
    """Whole sectors, and then one is left in the middle of its stealing."""
    settings, _ = load(core, draw, send, "xts", core.decrypt)

    def sector():
        tweak, text = draw(16), draw(32)
        return send(write("IV", tweak) + write("SEND") + exchange(text), settings.reference(tweak, text))

    assert send(write("PACKET", text_bytes=32))
    for _ in range(8 + core.in_flight):
        until_sent(sector)
    until_sent(lambda: send(write("IV", draw(16)) + write("PACKET", text_bytes=21) + write("SEND")))
    for _ in range(2):
        until_sent(lambda: send(write("DATA_IN", draw(4))))
