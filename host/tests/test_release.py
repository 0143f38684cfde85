"""What was written against release 0.1.0, or stored by it, keeps working. It is taken from git's history."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from Crypto.Cipher import AES
from Crypto.Util.Padding import pad

from slicecrypt.compare.results import Results
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.support import tools
from slicecrypt.support.paths import ROOT, cache_dir

COMMIT = "ccacf4c"
KEY = bytes(range(16))


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    archive = shutil.which("git") and subprocess.run(
        ["git", "archive", COMMIT], cwd=ROOT, capture_output=True
    )
    if not archive or archive.returncode:
        pytest.skip(f"git's history, with {COMMIT}, is not here")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    return folder


def environment(root):
    cache = cache_dir() if root == ROOT else cache_dir() / "release"
    settings = {"PYTHONPATH": root / "host", "PATH": tools.search_path(), "SLICECRYPT_CACHE": cache}
    return os.environ | {name: str(value) for name, value in settings.items()}


def python(root, *args, **options):
    done = subprocess.run([sys.executable, *args], env=environment(root), capture_output=True, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def takes_the_same_calls(old, new):
    """Each argument is (name, kind, whether it has a default)."""
    by_place = [name for name, kind, _ in old if kind.startswith("POSITIONAL")]
    optional = {name: default or kind.startswith("VAR") for name, kind, default in new}
    needed = {name for name, _, default in old if not default}
    return (
        [name for name, kind, _ in new if kind.startswith("POSITIONAL")][: len(by_place)] == by_place
        and all(name in optional for name, _, _ in old)
        and all(name in needed for name in optional if not optional[name])
    )


def test_every_module_function_class_and_flag_is_still_there(release):
    script = Path(__file__).with_name("public_names.py")
    old = json.loads(python(release, script))
    new = json.loads(python(ROOT, script, *old["modules"]))
    assert "slicecrypt.board" in old["modules"] and "slicecrypt.device" not in old["modules"]
    assert [
        f"{module}.{name}"
        for module, names in old["modules"].items()
        for name, arguments in names.items()
        if name not in new["modules"][module]
        or not takes_the_same_calls(arguments, new["modules"][module][name])
    ] == []
    assert [
        (c, flag) for c, flags in old["flags"].items() for flag in flags if flag not in new["flags"][c]
    ] == []


@pytest.mark.parametrize("released", ["host", "board"])
def test_either_host_works_with_the_others_board(release, released):
    host, board = (release, ROOT) if released == "host" else (ROOT, release)
    command = [sys.executable, "-m", "slicecrypt", "sim", "ttable32"]
    data = bytes(range(250)) * 9
    expected = {
        "ecb": AES.new(KEY, AES.MODE_ECB).encrypt(pad(data, 16)),
        "cbc": AES.new(KEY, AES.MODE_CBC, KEY).encrypt(pad(data, 16)),
        "ctr": AES.new(KEY, AES.MODE_CTR, nonce=b"", initial_value=KEY).encrypt(data),
    }
    with subprocess.Popen(command, env=environment(board), stdout=subprocess.PIPE, text=True) as server:
        try:
            port = server.stdout.readline().strip()
            for mode, ciphertext in expected.items():
                options = ["--port", port, "--mode", mode, "--key", KEY.hex(), "-", "-"]
                options += ["--iv", KEY.hex()] * (mode != "ecb")
                assert python(host, "-m", "slicecrypt", "encrypt", *options, input=data) == ciphertext
                assert python(host, "-m", "slicecrypt", "decrypt", *options, input=ciphertext) == data
            assert python(host, "-c", CYCLES, port) == b"44\n"
            if released == "board":
                command = [sys.executable, "-m", "slicecrypt", "bench", "--port", port, "--mode", "gcm"]
                done = subprocess.run(command, env=environment(host), capture_output=True)
                assert done.returncode == 2 and b"has no GCM mode" in done.stderr
        finally:
            server.terminate()


CYCLES = """
import sys, slicecrypt
from slicecrypt.bench.cycles import cases, measure
with slicecrypt.connect(sys.argv[1]) as board:
    print(round(measure(board, cases(board.identity, ["ecb"])[0]).cycles_per_block))
"""

#: The calls in the table of the release's manual.
DOCUMENTED = """
import io, pathlib, sys, slicecrypt
from slicecrypt import compare, files, modes, synth, vectors
key = bytes(range(16))
with slicecrypt.connect("sim://ttable32", baud=None, core_files=()) as board:
    print(board.identity.core, board.identity.key_bits)
    for mode, options in ((slicecrypt.MODE_CBC, {"iv": key}), ("ctr", {"nonce": b"n", "initial_value": 2})):
        cipher = board.new(key, mode, verify=True, **options)
        print(cipher.encrypt(key, lambda count: print(count)), cipher.encrypt(key), cipher.iv, cipher.nonce)
        board.wipe()
    files.transform(board, modes.Settings(key, "ecb", False), None, io.BytesIO(b"a"), target := io.BytesIO())
    print(target.getvalue(), vectors.run(board, vectors.read(pathlib.Path(sys.argv[1]))))
"""


def test_the_documented_calls_give_what_they_gave(release, nist):
    now, then = (python(root, "-c", DOCUMENTED, nist / "CBC" / "CBCMMT128.rsp") for root in (ROOT, release))
    assert now == then and b"20 passed" in now


@pytest.mark.slow
def test_the_example_in_its_manual_runs(release):
    (example,) = re.findall(r"```python\n(.*?)```", (release / "docs" / "host.md").read_text(), re.DOTALL)
    lines = python(ROOT, "-c", example).splitlines()
    assert len(lines) == 6 and all(float(line.split()[-1]) > 0 for line in lines)


def losses(saved, read, where=""):
    if isinstance(saved, dict):
        return [lost for key in saved for lost in losses(saved[key], read.get(key, ...), f"{where}.{key}")]
    if isinstance(saved, list) and len(saved) == len(read):
        return [lost for n, item in enumerate(saved) for lost in losses(item, read[n], f"{where}[{n}]")]
    return [] if saved == read else [where]


def test_its_results_open_whole(release):
    path = release / "docs" / "results.json"
    assert losses(json.loads(path.read_bytes()), json.loads(json.dumps(Results.read(path).as_json()))) == []


WRITE = """
import pathlib
from slicecrypt.fpga.manifest import Manifest
(folder := pathlib.Path("p")).mkdir()
Manifest(folder, "basys3", "ttable32", "xc7a35tcpg236-1", "xc7", "vivado", 10**8, "0" * 16, "1" * 16).write()
"""
BUILD = "-m slicecrypt build --board basys3 --core ttable32 --clock 100 --setup-only --dir p"


@pytest.mark.parametrize(
    "making", [["-c", WRITE], pytest.param(BUILD.split(), marks=pytest.mark.slow)], ids=["class", "build"]
)
def test_a_manifest_of_its_making_opens_whole(release, tmp_path, making):
    python(release, *making, cwd=tmp_path)
    saved = json.loads((tmp_path / "p" / "manifest.json").read_bytes())
    assert losses(saved, Manifest.read(tmp_path / "p").as_json()) == []
