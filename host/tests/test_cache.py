"""A cache entry is built once, and again if it is damaged."""

import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from slicecrypt.support.cache import cached


@pytest.fixture
def entry(tmp_path, monkeypatch):
    monkeypatch.setenv("SLICECRYPT_CACHE", str(tmp_path))

    def build(folder):
        get.builds += 1
        time.sleep(0.02)
        (folder / "result").write_text("right")
        (folder / "result").chmod(0o755)

    def get(_=None):
        return cached("kind", "key", build) / "result"

    get.builds = 0
    return get


def test_callers_at_the_same_time_share_one_build(entry):
    with ThreadPoolExecutor(4) as pool:
        assert {path.read_text() for path in pool.map(entry, range(8))} == {"right"}
    assert entry.builds == 1


DAMAGE = {
    "deleted": lambda path: path.unlink(),
    "emptied": lambda path: path.write_text(""),
    "changed": lambda path: path.write_text("wrong"),
    "no longer a program": lambda path: path.chmod(0o644),
    "all emptied": lambda path: [p.write_text("") for p in path.parents[1].rglob("*") if p.is_file()],
    "all deleted": lambda path: [p.unlink() for p in list(path.parents[1].rglob("*")) if p.is_file()],
    "a file for a folder": lambda path: (shutil.rmtree(path.parent), path.parent.touch()),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_made_again(entry, damage):
    DAMAGE[damage](entry())
    assert (entry().read_text(), entry().read_text(), entry.builds) == ("right", "right", 2)
