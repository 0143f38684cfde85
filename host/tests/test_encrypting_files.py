"""`encrypt` and `decrypt` give the bytes of `openssl enc`, in constant memory."""

import io
import random
import shutil
import subprocess
import tracemalloc

import pytest

from slicecrypt.device import files
from slicecrypt.device.board import connect
from slicecrypt.device.modes import Settings

KEY, IV = "2b7e151628aed2a6abf7158809cf4f3c", "000102030405060708090a0b0c0d0e0f"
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


@each_mode
@pytest.mark.parametrize(("core", "size"), [("ttable32", 0), ("ttable32", 16), ("tower128", 1)])
def test_the_bytes_are_openssls(both_ways, core, mode, size):
    both_ways(core, mode, size)


@pytest.mark.parametrize("bit", [32, 64, 128])
def test_the_counter_carries_as_openssls_does(both_ways, bit):
    both_ways("ttable32", "ctr", 70, iv=f"{int(IV, 16) >> bit << bit | (1 << bit) - 2:032x}")


@pytest.mark.parametrize("size", [0, 32])
def test_no_pad_is_openssls_nopad(both_ways, size):
    both_ways("ttable32", "cbc", size, padding=False)


@pytest.mark.parametrize("key", [KEY + KEY[:16], KEY + IV])
def test_longer_keys_give_openssls_bytes(both_ways, key):
    both_ways("duo32_long", "cbc", 100, key=key)


@each_mode
@pytest.mark.parametrize("chunk", [16, 32])
def test_the_end_of_a_file_may_fall_anywhere_in_a_chunk(monkeypatch, mode, chunk):
    monkeypatch.setattr(files, "CHUNK", chunk)
    iv = None if mode == "ecb" else bytes.fromhex(IV)
    with connect("sim://ttable32?modes=ecb,cbc,ctr") as board:
        for size in (15, 31, 32, 33, 48, 64, 65):
            texts = [bytes(range(size)), openssl(mode, bytes(range(size)))]
            for decrypt in (False, True):
                settings, target = Settings(bytes.fromhex(KEY), mode, decrypt), io.BytesIO()
                files.transform(board, settings, iv, io.BytesIO(texts[decrypt]), target)
                assert target.getvalue() == texts[not decrypt]


@pytest.mark.slow
def test_four_times_the_data_takes_the_same_memory(monkeypatch, tmp_path):
    def peak(size):
        (tmp_path / "in").write_bytes(data := random.Random(0).randbytes(size))
        settings = Settings(bytes.fromhex(KEY), "cbc", False)
        with open(tmp_path / "in", "rb") as source, open(tmp_path / "out", "wb") as target:
            tracemalloc.start()
            files.transform(board, settings, bytes.fromhex(IV), source, target)
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert (tmp_path / "out").read_bytes() == openssl("cbc", data)
        return found

    monkeypatch.setattr(files, "CHUNK", 4096)
    with connect("sim://ttable32?modes=ecb,cbc,ctr") as board:
        assert peak(128 << 10) - peak(32 << 10) < 32 << 10
