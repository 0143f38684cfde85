"""The contract that `make lint` gives to import-linter can fail."""

import os
import shutil
import subprocess

from slicecrypt.support import tools
from slicecrypt.support.paths import ROOT


def test_an_upward_import_is_refused(tmp_path):
    shutil.copytree(ROOT / "host" / "slicecrypt", tmp_path / "slicecrypt")
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "slicecrypt" / "device" / "upward.py").write_text("import slicecrypt.rtl.yosys\n")
    command = [tools.require("lint-imports"), "--no-cache"]
    done = subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": "."}, capture_output=True)
    assert done.returncode == 1
    assert b"slicecrypt.device.upward -> slicecrypt.rtl.yosys" in done.stdout
