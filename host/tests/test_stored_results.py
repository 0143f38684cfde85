"""Results and core files of each release open whole. cases/stored has a small one of each."""

import json
import tomllib
from pathlib import Path

import pytest

from slicecrypt.compare import Results, report
from slicecrypt.rtl import catalogue, shell

RELEASES = [Path(__file__).parent / "cases" / "stored" / name for name in ("ccacf4c", "cde6cb5")]


def losses(stored, read, where=""):
    if isinstance(stored, dict) and isinstance(read, dict):
        return [lost for key in stored for lost in losses(stored[key], read.get(key, ...), f"{where}.{key}")]
    if isinstance(stored, list) and len(stored) == len(read):
        return [lost for n, item in enumerate(stored) for lost in losses(item, read[n], f"{where}[{n}]")]
    return [] if stored == read else [where]


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_results_open_whole_and_make_a_page(release):
    results = Results.read(str(release / "results.json"))
    stored = json.loads((release / "results.json").read_bytes())
    assert losses(stored, json.loads(json.dumps(results.as_json()))) == []
    assert "| duo32 |" in report.page(results)


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_a_core_file_opens_whole_and_finds_its_modules(release):
    tables = tomllib.loads((release / "cores.toml").read_text())
    defaults = tables.pop("defaults")
    for name, table in tables.items():
        core, entry = catalogue.find(name, release / "cores.toml"), defaults | table
        assert (core.summary, core.top, core.in_flight) == (entry["summary"], entry["top"], 2)
        assert list(core.key_bits) == entry.get("key_bits", [128])
        assert core.key_slots == core.slots_design.parameters.get("KEY_SLOTS", 1) == entry.get("key_slots", 1)
        assert core.top in {path.stem for path in shell.engine_design(core).files}
