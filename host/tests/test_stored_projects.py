"""Manifests and board files that earlier releases wrote or took open whole."""

import json
import tomllib
from pathlib import Path

import pytest

from slicecrypt.fpga import boards
from slicecrypt.fpga.manifest import Manifest

each_release = pytest.mark.parametrize(
    "folder", sorted(Path(__file__).with_name("cases").glob("projects/*")), ids=lambda folder: folder.name
)


@each_release
def test_a_manifest_opens_whole(folder):
    stored, manifest = json.loads((folder / "manifest.json").read_text()), Manifest.read(folder)
    assert stored.items() <= json.loads(json.dumps(manifest.as_json())).items()
    assert manifest.cores == (stored["core"],) and manifest.link_hz is None
    assert manifest.core_top(stored["core"]) == f"core_{stored['core_hash']}"
    assert [path.name for path in manifest.core_reports(stored["core"])] == [
        "core_utilization.rpt",
        "core_timing.rpt",
    ]


@each_release
def test_a_board_file_opens_whole(folder):
    ((name, stored),) = tomllib.loads((folder / "boards.toml").read_text()).items()
    board = boards.load(folder / "boards.toml")[name]
    assert board.constraints.name == stored.pop("constraints", f"{name}.xdc")
    assert {key: getattr(board, key) for key in stored} == stored
