"""`bench`: its figures, and that a wrong core or a wrong clock gets none."""

import json
import re
from dataclasses import replace

import pytest

from slicecrypt import CheckError, connect
from slicecrypt.bench import line
from slicecrypt.rtl import catalogue
from slicecrypt.sim.port import VirtualPort


def test_the_json_has_the_fixed_keys_and_its_figures_follow_from_each_other(run_cli):
    done = run_cli("bench", "--port", "sim://ttable32", "--json")
    report = json.loads(done.stdout)
    area = json.loads(run_cli("synth", "ttable32", "--json").stdout)
    assert (done.returncode, report["core"], report["simulated"]) == (0, "ttable32", True)
    for key in ("luts", "ffs", "bram36", "slices", "fmax_mhz", "source"):
        assert report["area"][key] == area[key]
    assert report["area_with_engine"]["luts"] > area["luts"]
    assert len({(r["mode"], r["direction"], r["key_bits"]) for r in report["results"]}) == 6
    for r in report["results"]:
        if (r["mode"], r["direction"]) != ("cbc", "encrypt"):
            assert r["cycles_per_block"] == 44  # Rouvroy's
        assert r["latency"] <= 46 and r["key_setup_cycles"] <= 96
        assert r["mbps_at_board_clock"] == pytest.approx(128 * report["clock_mhz"] / r["cycles_per_block"])
        assert r["mbps"] == pytest.approx(128 * area["fmax_mhz"] / r["cycles_per_block"])
        assert r["mbps_per_slice"] == pytest.approx(r["mbps"] / area["slices"])
    assert report["link"]["time"] == "simulated"


def test_the_table_names_each_source_and_takes_a_choice_of_cases(run_cli):
    text = run_cli(
        "bench", "--port", "sim://ttable32", "--mode", "CTR", "--direction", "encrypt"
    ).stdout.decode()
    assert len(re.findall(r"^(ECB|CBC|CTR) ", text, re.MULTILINE)) == 1
    assert "estimate" in text and "simulated time" in text
    done = run_cli("bench", "--port", "sim://ttable32", "--key-bits", 256)
    assert (done.returncode, done.stdout) == (2, b"")


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    """ttable32 with one bit of one table entry changed, as a user's core."""
    core, folder = catalogue.find("ttable32"), tmp_path_factory.mktemp("broken")
    [rom] = [path for path in core.design.files if path.stem == "slicecrypt_ttable_rom"]
    text, count = re.subn("c66363a5", "c66363a4", rom.read_text())  # the standard T-table's first entry
    assert count == 1
    (folder / rom.name).write_text(text)
    (folder / "broken.toml").write_text(
        f'[broken]\ntop = "{core.top}"\nfiles = ["{rom.name}"]\nwidth = 32\ndecrypt = true\n'
    )
    return "--port", "sim://broken", "--core-file", folder / "broken.toml"


def test_one_wrong_table_entry_fails_the_vectors(broken, run_cli, nist):
    done = run_cli("vectors", *broken, nist / "CBC" / "CBCMMT128.rsp")
    assert done.returncode == 1
    assert re.fullmatch(r"\d+ passed, [1-9]\d* failed, 0 skipped", done.stdout.decode().splitlines()[-1])


def test_one_wrong_table_entry_gets_no_figure(broken, run_cli):
    done = run_cli("bench", *broken, "--json")
    assert (done.returncode, done.stdout) == (1, b"")
    assert "no figure" in done.stderr


def test_one_wrong_table_entry_writes_no_ciphertext(broken, run_cli, tmp_path):
    options = ("--mode", "ctr", "--key", "00" * 16, "--iv", "00" * 16)
    done = run_cli("encrypt", *broken, *options, "-", tmp_path / "out", stdin=bytes(4096))
    assert done.returncode == 1
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("stated", [100e6, 106e6, 50e6])
def test_a_stated_clock_is_checked_against_the_hosts_time(stated, monkeypatch):
    port = VirtualPort(catalogue.find("ttable32"))
    monkeypatch.setattr(line.time, "perf_counter", lambda: port.seconds)
    monkeypatch.setattr(line.time, "sleep", port.wait)
    with connect(port) as board:
        board.identity = replace(board.identity, clock_hz=int(stated))
        if stated == 100e6:
            assert line.check_clock(board, 0.003) == pytest.approx(100e6, rel=0.01)
        else:
            with pytest.raises(CheckError, match=r"runs at about (99\.9|100) MHz"):
                line.check_clock(board, 0.003)
