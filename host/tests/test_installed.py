"""slicecrypt as installed outside the checkout."""

import json
import os
import re
import subprocess
import sys
import zipfile

import pytest

from slicecrypt.support import tools
from slicecrypt.support.paths import ROOT, cache_dir


def python(*args, **options):
    return subprocess.run(
        [sys.executable, *map(str, args)], check=True, capture_output=True, **options
    ).stdout


def wheel(folder):
    python("-m", "build", "--wheel", "--outdir", folder / "dist", ROOT)
    return next((folder / "dist").glob("*.whl"))


@pytest.mark.parametrize(
    "source",
    [wheel, pytest.param(lambda folder: f"git+{ROOT.as_uri()}", marks=pytest.mark.slow)],
    ids=["wheel", "git"],
)
def test_bench_works_on_a_virtual_board(source, tmp_path):
    site = tmp_path / "a user's packages"
    python("-m", "pip", "install", "--no-deps", "--target", site, source(tmp_path))
    settings = {"PYTHONPATH": str(site), "PATH": tools.search_path(), "SLICECRYPT_CACHE": str(cache_dir())}
    outside = {"cwd": tmp_path, "env": os.environ | settings}
    cores = json.loads(python("-m", "slicecrypt", "cores", "--json", **outside))
    assert all(name.startswith(str(site)) for core in cores for name in core["files"])
    report = json.loads(python("-m", "slicecrypt", "bench", "--port", "sim://ttable32", "--json", **outside))
    assert report["results"][0]["cycles_per_block"] == 44
    assert report["results"][0]["mbps_per_slice"] >= 5.5


def test_the_wheel_holds_the_examples_and_no_tests_or_proofs(tmp_path):
    names = zipfile.ZipFile(wheel(tmp_path)).namelist()
    assert "slicecrypt/data/examples/own_core/cores.toml" in names
    assert [name for name in names if re.search(r"/(tests?|formal|lint)/|/test_|conftest|\.pyc$", name)] == []


def test_the_package_alone_loads_no_generator_and_no_driver_of_a_tool():
    loaded = python("-c", "import sys, slicecrypt; print(*sys.modules)").decode().split()
    layers = {name.split(".")[1] for name in loaded if name.startswith("slicecrypt.")}
    assert layers == {"device", "support"}
    assert not {"slicecrypt.support.tools", "cocotb", "fusesoc", "matplotlib"} & set(loaded)


def test_a_real_board_needs_no_posix_module():
    # pyserial and psutil pick their own back ends by platform, so they are loaded first.
    script = """
import sys, serial, psutil
for name in ("fcntl", "termios", "tty", "pty", "pwd", "grp", "resource"):
    sys.modules[name] = None
from slicecrypt.cli import bench, crypt, info, vectors
print("slicecrypt.sim.terminal" in sys.modules)
"""
    assert python("-c", script) == b"False\n"
