"""The contracts that `make lint` gives to import-linter can fail, and no modules import each other."""

import os
import shutil
import subprocess
from graphlib import TopologicalSorter

import grimp
import pytest

from slicecrypt.support import tools
from slicecrypt.support.paths import ROOT


@pytest.mark.parametrize(
    ("added", "complaint"),
    [
        ("import slicecrypt.rtl.yosys", b"slicecrypt.device.cipher -> slicecrypt.rtl.yosys"),
        ("import slicecrypt.device.board", b"No cycles are allowed in slicecrypt.device."),
    ],
    ids=["upward", "circle"],
)
def test_a_wrong_import_is_refused(tmp_path, added, complaint):
    shutil.copytree(ROOT / "host" / "slicecrypt", tmp_path / "slicecrypt")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    with open(tmp_path / "slicecrypt" / "device" / "cipher.py", "a") as module:
        print(added, file=module)
    command = [tools.require("lint-imports"), "--no-cache"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": "."}, capture_output=True)
    assert done.returncode == 1
    assert complaint in done.stdout


def test_no_module_is_in_a_circle_with_its_own_package():
    """import-linter compares a folder's modules with each other, but not with its __init__.py."""
    graph = grimp.build_graph("slicecrypt", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    TopologicalSorter(imports).prepare()  # a CycleError names the circle
