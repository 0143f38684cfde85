"""The Python API takes what a user of pycryptodome would type, and names and paths."""

import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from Crypto.Cipher import AES
from Crypto.Util import Counter

import slicecrypt
from slicecrypt import InputError, reports, vectors
from slicecrypt.bench import bench
from slicecrypt.check import check
from slicecrypt.compare import Method, compare
from slicecrypt.rtl import catalogue
from slicecrypt.synth import synthesize

KEY, DATA = bytes(range(16)), random.Random(3).randbytes(1600)
CASES = Path(__file__).parent / "cases"


@pytest.fixture(scope="module")
def board():
    with slicecrypt.connect("sim://ttable32") as board:
        yield board


@pytest.mark.parametrize(
    "counter",
    [
        Counter.new(128),
        Counter.new(128, initial_value=2**128 - 2),
        Counter.new(64, prefix=b"8 bytes.", initial_value=255),
        Counter.new(32, prefix=bytes(8), suffix=b"tail"),
        Counter.new(128, little_endian=True, initial_value=254),
    ],
)
def test_every_kind_of_counter_counts_as_pycryptodomes(board, counter):
    ours, theirs = (maker.new(KEY, AES.MODE_CTR, counter=counter) for maker in (board, AES))
    assert ours.encrypt(DATA[:21]) + ours.encrypt(DATA[21:90]) == theirs.encrypt(DATA[:90])


def test_iv_may_be_in_capitals_and_the_answer_may_go_to_a_buffer(board):
    cipher, buffer = board.new(KEY, AES.MODE_CBC, IV=KEY), bytearray(DATA[:32])
    assert cipher.encrypt(DATA[:16], memoryview(buffer)[:16]) is None
    assert cipher.encrypt(memoryview(buffer)[16:], output=memoryview(buffer)[16:]) is None
    assert (buffer, cipher.IV) == (AES.new(KEY, AES.MODE_CBC, KEY).encrypt(DATA[:32]), KEY)


@pytest.mark.parametrize("mode", ["ecb", "cbc", "ctr", "gcm"])
def test_an_argument_at_its_default_is_as_good_as_none(board, mode):
    unset = dict.fromkeys(("iv", "nonce", "counter", "IV", "mac_len", "tweak", "sector_size"))
    assert len(board.new(KEY, mode, initial_value=0, use_aesni=True, **unset).encrypt(KEY)) == 16


@pytest.mark.parametrize("mode", ["ocb", AES.MODE_OCB])
def test_an_unknown_mode_gets_the_list_and_no_advice(board, mode):
    with pytest.raises(InputError, match=r"'ocb'; the modes on offer are cbc, .*ctr, "):
        board.new(KEY, mode, mac_len=16)


@pytest.mark.parametrize(
    "call",
    [
        lambda board: board.new(KEY, "cbc", segment_size=8),
        lambda board: board.new(KEY, "cbc", KEY, IV=KEY),
        lambda board: board.new(KEY, ["cbc"]),
        lambda board: board.new(KEY, "ctr", counter=lambda: KEY),
        lambda board: board.new(KEY, "ctr", counter=Counter.new(64)),
        lambda board: board.new(KEY, "ctr", initial_value="12345678"),
        lambda board: board.new(KEY, "ecb").encrypt(KEY, bytearray(15)),
        lambda board: board.new(KEY, "ecb").encrypt(KEY, output=bytes(16)),
        lambda board: board.new(KEY, "ecb").encrypt(KEY, progress=lambda _: board.wipe()),
        lambda board: board.new(KEY, "ecb").encrypt(KEY, print),
        lambda board: bench(board, directions=["decipher"]),
        lambda board: slicecrypt.connect(None),
        lambda board: slicecrypt.connect("sim://ttable32", baud="fast"),
        lambda board: synthesize(None),
        lambda board: vectors.read(None),
    ],
)
def test_a_mistake_is_an_input_error(board, call):
    with pytest.raises(InputError):
        call(board)


def test_threads_take_turns_at_a_board(board):
    keys = [bytes([n]) * 16 for n in range(12)]
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda key: board.new(key, "ecb").encrypt(DATA), keys))
    assert answers == [AES.new(key, AES.MODE_ECB).encrypt(DATA) for key in keys]


def test_a_string_does_for_a_path(board):
    assert vectors.run(board, str(CASES / "vectors" / "ECBMCT128.txt")).passed == 1
    assert reports.read(str(CASES / "reports" / "csynth.xml")).luts == 200


def test_a_name_does_for_a_core():
    figures = synthesize("duo32")
    assert figures == synthesize(catalogue.find("duo32").design)
    results, failures = compare(["duo32"], Method(bare=True))
    assert ([row.area.luts for row in results.cores], failures) == ([figures.luts], {})
    assert check("duo32").core == "duo32"


def test_bench_knows_the_core_files_that_connect_was_given():
    with slicecrypt.connect("sim://a", core_files=CASES / "host" / "arrow.toml") as board:
        (result,) = bench(board, modes=AES.MODE_CTR, directions="encrypt", key_bits=128).results
    assert result.mbps_per_slice > 0
