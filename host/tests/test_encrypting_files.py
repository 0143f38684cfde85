"""`encrypt` and `decrypt` give the bytes of `openssl enc`, in constant memory."""

import io
import random
import shutil
import subprocess
import sys

import pytest

from slicecrypt.device import files
from slicecrypt.device.board import connect
from slicecrypt.device.modes import Settings
from slicecrypt.support.textfile import MIB

KEY, IV = "2b7e151628aed2a6abf7158809cf4f3c", "000102030405060708090a0b0c0d0e0f"
each_core = pytest.mark.parametrize("core", ["ttable32", "tower128"])
each_mode = pytest.mark.parametrize("mode", ["ecb", "cbc", "ctr"])


def openssl(mode, data, iv=IV, key=KEY, padding=True):
    if not shutil.which("openssl"):
        pytest.skip("openssl is not installed")
    command = ["openssl", "enc", f"-aes-{4 * len(key)}-{mode}", "-K", key]
    command += ["-iv", iv] * (mode != "ecb") + ["-nopad"] * (not padding)
    return subprocess.run(command, input=data, capture_output=True, check=True).stdout


@pytest.fixture
def both_ways(run_cli, tmp_path):
    """Encrypts from file to file, and decrypts from stdin to stdout."""

    def check(core, mode, size, iv=IV, key=KEY, padding=True):
        data = random.Random(size).randbytes(size)
        expected = openssl(mode, data, iv, key, padding)
        options = ["--port", f"sim://{core}", "--mode", mode, "--key", key]
        options += ["--iv", iv] * (mode != "ecb") + ["--no-pad"] * (not padding)
        (tmp_path / "in").write_bytes(data)
        done = run_cli("encrypt", *options, tmp_path / "in", tmp_path / "out")
        assert (done.returncode, done.stdout, done.stderr) == (0, b"", "")
        assert (tmp_path / "out").read_bytes() == expected
        done = run_cli("decrypt", *options, "-", "-", stdin=expected)
        assert (done.returncode, done.stdout, done.stderr) == (0, data, "")

    return check


@each_core
@each_mode
@pytest.mark.parametrize("size", [0, 1, 16, pytest.param(MIB, marks=pytest.mark.slow)])
def test_the_bytes_are_openssls(both_ways, core, mode, size):
    both_ways(core, mode, size)


@each_core
@pytest.mark.parametrize("bit", [32, 64, 128])
def test_the_counter_carries_as_openssls_does(both_ways, core, bit):
    both_ways(core, "ctr", 70, iv=f"{int(IV, 16) >> bit << bit | (1 << bit) - 2:032x}")


@pytest.mark.parametrize("size", [0, 32])
def test_no_pad_is_openssls_nopad(both_ways, size):
    both_ways("ttable32", "cbc", size, padding=False)


@pytest.mark.slow
@pytest.mark.parametrize("key", [KEY + KEY[:16], KEY + IV])
def test_longer_keys_give_openssls_bytes(both_ways, key):
    both_ways("duo32_long", "cbc", 100, key=key)


@each_mode
@pytest.mark.parametrize("chunk", [16, 32])
def test_the_end_of_a_file_may_fall_anywhere_in_a_chunk(monkeypatch, mode, chunk):
    monkeypatch.setattr(files, "CHUNK", chunk)
    iv = None if mode == "ecb" else bytes.fromhex(IV)
    with connect("sim://ttable32") as board:
        for size in (15, 31, 32, 33, 48, 64, 65):
            texts = [bytes(range(size)), openssl(mode, bytes(range(size)))]
            for decrypt in (False, True):
                settings, target = Settings(bytes.fromhex(KEY), mode, decrypt), io.BytesIO()
                files.transform(board, settings, iv, io.BytesIO(texts[decrypt]), target)
                assert target.getvalue() == texts[not decrypt]


# A child's ru_maxrss starts at its parent's, so the command reports its own peak.
MEASURED = """
import re, resource, sys
from slicecrypt.cli import main
assert main(sys.argv[1:]) == 0
host, board = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], board.ru_maxrss)
print(sum(host[:2]) + sum(board[:2]))
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_ten_times_the_data_takes_the_same_memory_and_ten_times_as_long(tmp_path):
    def measure(size):
        (tmp_path / "in").write_bytes(random.Random(0).randbytes(size))
        options = ["--port", "sim://ttable32", "--mode", "cbc", "--key", KEY, "--iv", IV, "in", "out"]
        command = [sys.executable, "-c", MEASURED, "encrypt", *options]
        host, board, seconds = map(float, subprocess.check_output(command, cwd=tmp_path).split())
        assert (tmp_path / "out").read_bytes() == openssl("cbc", (tmp_path / "in").read_bytes())
        print(f"{size} bytes: host {host:.0f} KiB, virtual board {board:.0f} KiB, {seconds:.1f} CPU seconds")
        return max(host, board), seconds

    measure(0)  # builds the board
    (small_memory, small_time), (large_memory, large_time) = measure(MIB), measure(10 * MIB)
    assert large_memory - small_memory < 1024
    assert 7 < large_time / small_time < 13
