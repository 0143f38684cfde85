"""`bench`: its figures, and that a wrong core or a wrong clock gets none."""

import csv
import json
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from slicecrypt import CheckError, connect
from slicecrypt.bench import line
from slicecrypt.bench.cycles import cases
from slicecrypt.bench.packets import Shape, cycles_per_packet
from slicecrypt.rtl import catalogue
from slicecrypt.sim.port import VirtualPort
from slicecrypt.support.paths import ROOT


def test_the_json_has_the_fixed_keys_and_its_figures_follow_from_each_other(run_cli):
    done = run_cli("bench", "--port", "sim://ttable32", "--json")
    report = json.loads(done.stdout)
    area = json.loads(run_cli("synth", "ttable32", "--json").stdout)
    assert (done.returncode, report["core"], report["simulated"]) == (0, "ttable32", True)
    for key in ("luts", "ffs", "bram36", "slices", "fmax_mhz", "source"):
        assert report["area"][key] == area[key]
    whole = report["area_with_engine"]
    assert whole["luts"] > area["luts"] and whole["top"] == "slicecrypt_packets"
    assert len({(r["mode"], r["direction"], r["key_bits"]) for r in report["results"]}) == 6
    for r in report["results"]:
        if (r["mode"], r["direction"]) != ("cbc", "encrypt"):
            assert r["cycles_per_block"] == 44  # Rouvroy's
        assert r["latency"] <= 46 and r["key_setup_cycles"] <= 96
        assert r["mbps_at_board_clock"] == pytest.approx(128 * report["clock_mhz"] / r["cycles_per_block"])
        assert r["mbps"] == pytest.approx(128 * area["fmax_mhz"] / r["cycles_per_block"])
        assert r["mbps_per_slice"] == pytest.approx(r["mbps"] / area["slices"])
        assert r["mbps_with_engine"] == pytest.approx(128 * whole["fmax_mhz"] / r["cycles_per_block"])
        assert r["mbps_per_slice_with_engine"] == pytest.approx(r["mbps_with_engine"] / whole["slices"])
    assert report["link"]["time"] == "simulated"


def test_the_table_names_each_source_and_takes_a_choice_of_cases(run_cli):
    text = run_cli(
        "bench", "--port", "sim://ttable32", "--mode", "CTR", "--direction", "encrypt"
    ).stdout.decode()
    assert len(re.findall(r"^(ECB|CBC|CTR) ", text, re.MULTILINE)) == 1
    assert re.search(r"ttable32 alone .* (routed|estimate)\n", text) and "simulated time" in text
    done = run_cli("bench", "--port", "sim://ttable32", "--key-bits", 256)
    assert (done.returncode, done.stdout) == (2, b"")


def test_packets_are_timed_in_each_mode_that_has_them(run_cli):
    options = ("bench", "--port", "sim://ttable32", "--direction", "decrypt", "--packet-bytes")
    results = json.loads(run_cli(*options, 250, "--json").stdout)["results"]
    timed = {r["mode"]: r["cycles_per_packet"] for r in results}
    assert list(timed) == ["ctr", "gcm", "xts", "ccm", "cmac"]
    assert {r["cycles_per_block"] for r in results[:3]} == {44} and {r["latency"] for r in results} == {42}
    assert timed["ccm"] >= 32 * 44 and timed["cmac"] >= 16 * 42
    assert 16 * 44 <= timed["ctr"] < 17 * 44 <= timed["gcm"] < timed["xts"]
    for more, cause in ((("--mode", "cbc"), "whole 16-byte blocks"), (("--aad-bytes", 1 << 16), "65,535")):
        done = run_cli(*options, 250, *more)
        assert done.returncode == 2 and cause in done.stderr


def test_a_sweep_gives_the_rates_of_its_packets_and_joins_a_comparison(run_cli, tmp_path):
    files = ("--csv", tmp_path / "rates.csv", "--plot", tmp_path / "rates.svg")
    sweep = ("--mode", "ctr,gcm", "--direction", "encrypt", "--packet-bytes", "16,64", "--packet-bytes", 256)
    done = run_cli("bench", "--port", "sim://ttable32", *sweep, *files, "--json")
    results = json.loads(done.stdout)["results"]
    assert [(r["mode"], r["packet_bytes"]) for r in results] == [
        (m, n) for m in ("ctr", "gcm") for n in (16, 64, 256)
    ]
    for r in results:
        bits_per_cycle = 8 * r["packet_bytes"] / r["cycles_per_packet"]
        assert r["mbps_per_slice"] == pytest.approx(
            bits_per_cycle * r["area"]["fmax_mhz"] / r["area"]["slices"]
        )
    assert results[3]["mbps_with_engine"] < results[5]["mbps_with_engine"]
    with open(tmp_path / "rates.csv", newline="") as file:
        assert [float(line["mbps"]) for line in csv.DictReader(file)] == pytest.approx(
            [r["mbps"] for r in results]
        )
    assert b"<svg" in (tmp_path / "rates.svg").read_bytes()

    (tmp_path / "run.json").write_bytes(done.stdout.decode().encode("utf-16"))  # as PowerShell saves it
    rows = json.loads(run_cli("compare", "ttable32", "--add", tmp_path / "run.json", "--json").stdout)[
        "cores"
    ]
    assert {row["origin"] for row in rows} == {None, "bench, virtual board"}
    assert len({(row["mbps_per_slice_with_engine"], row["mbps_per_slice"]) for row in rows}) == 1


@pytest.mark.parametrize(
    "options",
    [
        ("--plot", "rates.gif"),
        ("--csv", "absent/rates.csv"),
        ("--packet-bytes", "16,,64"),
        ("--core", "tap8"),
    ],
)
def test_a_bad_option_writes_nothing(run_cli, tmp_path, options):
    done = run_cli("bench", "--port", "sim://ttable32", "--csv", "good.csv", *options, cwd=tmp_path)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, b"", [])


def test_the_example_compares_both_styles_on_one_board(tmp_path):
    script = [sys.executable, ROOT / "examples" / "two_styles.py", tmp_path]
    subprocess.run(script, check=True, capture_output=True)
    with open(tmp_path / "rates.csv", newline="") as file:
        cycles = {
            (r["core"], r["style"], r["mode"]): float(r["cycles_per_block"]) for r in csv.DictReader(file)
        }
    assert (cycles["ttable32", "T-table", "ctr"], cycles["tower128", "composite field", "ctr"]) == (44, 10)
    assert len(cycles) == 4
    assert all((tmp_path / name).read_bytes().startswith(b"\x89PNG") for name in ("rates.png", "results.png"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("core", "mode", "shape", "target"),
    [
        # Against version 0.1: a quarter more for 64 bytes, and for a long packet 5% more, or 10% in XTS.
        ("stream128_fast", "ctr", Shape(64), 5 * 1.25),
        ("stream128_fast", "gcm", Shape(64, 16), 8 * 1.25),
        ("stream128_fast", "gcm", Shape(1504, 16), 98 * 1.05),
        ("ring128_long", "ctr", Shape(64), 40 * 1.25),
        ("ring128_long", "xts", Shape(512), 435 * 1.1),
    ],
)
def test_packets_take_no_more_cycles_than_their_target(core, mode, shape, target):
    with connect(f"sim://{core}") as board:
        timed = [cycles_per_packet(board, case, shape) for case in cases(board.identity, mode, key_bits=128)]
    print(core, mode, shape, timed)
    assert len(timed) == 2 and max(timed) <= target


@pytest.fixture(scope="module")
def broken(tmp_path_factory):
    """ttable32 with one bit of one table entry changed, as a user's core."""
    core, folder = catalogue.find("ttable32"), tmp_path_factory.mktemp("broken")
    [rom] = [path for path in core.design.files if path.stem == "slicecrypt_ttable_rom"]
    text, count = re.subn("7c8463a5$", "7c8463a4", rom.read_text(), flags=re.M)  # the T-table's first entry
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


@pytest.mark.parametrize(
    "options", [(), pytest.param(("--mode", "gcm", "--packet-bytes", 64), marks=pytest.mark.slow)]
)
def test_one_wrong_table_entry_gets_no_figure(broken, run_cli, options):
    done = run_cli("bench", *broken, *options, "--json")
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
            assert line.check_clock(board, 0.002) == pytest.approx(100e6, rel=0.01)
        else:
            with pytest.raises(CheckError, match=r"runs at about (99\.9|100) MHz"):
                line.check_clock(board, 0.002)
