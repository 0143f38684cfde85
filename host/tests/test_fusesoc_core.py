"""fusesoc.core as someone else's design uses it, and the wheel that carries it."""

import json
import shutil
import sys
import zipfile
from pathlib import Path

import fake_vendor
import made_up_reports as made_up
import pytest

from slicecrypt.fpga import boards
from slicecrypt.support import tools
from slicecrypt.support.paths import ROOT, RTL

BOARDS = boards.load()
QUICK = ("cmod_a7_35", "s3e_starter")


@pytest.fixture
def library(tmp_path):
    """A copy of what a clone holds for FuseSoC, away from the checkout."""
    for name in ("hw", "constraints"):
        shutil.copytree(ROOT / name, tmp_path / "library" / name, ignore=shutil.ignore_patterns("test"))
    shutil.copy(ROOT / "fusesoc.core", tmp_path / "library")
    (tmp_path / "fusesoc.conf").write_text(
        "[main]\ncache_root = cache\n[library.slicecrypt]\nlocation = library\n"
    )
    return tmp_path / "library"


def fusesoc(folder, *arguments):
    command = [sys.executable, "-m", "fusesoc.main", "--config", "fusesoc.conf", *arguments]
    return tools.run(command, cwd=folder, check=False)


def passes_until_the_cipher_is_broken(library, *arguments):
    done = fusesoc(library.parent, *arguments)
    assert done.returncode == 0 and "PASSED: tap8" in done.stdout, done.stdout
    selector = library / "hw/rtl/cores/slicecrypt_core_slots.v"
    selector.write_text(selector.read_text().replace(".key_word(key_word)", ".key_word(~key_word)"))
    shutil.rmtree(library.parent / "build")
    done = fusesoc(library.parent, *arguments)
    assert done.returncode != 0 and "FAILED" in done.stdout, done.stdout


def test_the_sim_target_passes_nist_and_fails_on_a_broken_core(library):
    passes_until_the_cipher_is_broken(library, "run", "--target", "sim", "::slicecrypt", "--CORE", "tap8")


def test_the_example_passes_nist_outside_the_checkout_with_the_synthesizable_sources_alone(library, tmp_path):
    shutil.copytree(ROOT / "examples/fusesoc_project", tmp_path / "mine")
    run = ("--cores-root", "mine", "run", "--target", "sim", "::ctr_stream", "--CORE", "tap8")
    passes_until_the_cipher_is_broken(library, *run)
    (brought,) = tmp_path.glob("build/*/sim/src/slicecrypt_*")
    assert {path.relative_to(brought) for path in brought.rglob("*") if path.is_file()} == {
        path.relative_to(ROOT) for path in (*RTL.rglob("*.v*"), ROOT / "hw" / "waivers.v")
    }


def test_the_packet_example_encrypts_decrypts_and_refuses_a_forgery(library, tmp_path):
    shutil.copytree(ROOT / "examples/gcm_packets", tmp_path / "mine")
    run = ("--cores-root", "mine", "run", "--target", "sim", "::gcm_packets", "--CORE", "tap8")
    passes_until_the_cipher_is_broken(library, *run)


def test_the_lint_target_passes(library):
    done = fusesoc(library.parent, "run", "--target", "lint", "::slicecrypt")
    assert done.returncode == 0 and "verilator" in done.stdout, done.stdout


@pytest.mark.parametrize(
    "board",
    [pytest.param(b, id=b.name, marks=() if b.name in QUICK else pytest.mark.slow) for b in BOARDS.values()],
)
@pytest.mark.parametrize("wns", [1, -1])
def test_a_board_target_gives_a_bitstream_only_if_timing_is_met(board, wns, library, tmp_path, monkeypatch):
    fake = fake_vendor.set_up(tmp_path / "vendor", monkeypatch)
    fake.will_report(timing=made_up.timing(wns), ise_timing=made_up.ise_timing(wns))
    done = fusesoc(tmp_path, "run", "--setup", "--target", board.name, "--work-root", "p", "::slicecrypt")
    assert done.returncode == 0, done.stdout
    (run,) = (tmp_path / "p").glob("*_run.tcl")
    scripts = [run.name.replace("_run", ""), run.name] + ["check_timing.tcl"] * (board.tool == "ise")
    (tmp_path / "p/all.tcl").write_text("".join(f"source {name}\n" for name in scripts))
    done = fake.tcl(board.tool, "all.tcl", "project.xise", cwd=tmp_path / "p")
    assert (done.returncode == 0) == bool(list((tmp_path / "p").glob("*.bit"))) == (wns > 0), done.stdout
    assert f"OSCILLATOR_HZ={board.oscillator_hz}" in (fake.folder / "calls").read_text()


@pytest.mark.slow
def test_the_wheel_exports_a_project_with_no_tool_and_no_posix_module(tmp_path):
    tools.run([sys.executable, "-m", "build", "--wheel", "--outdir", tmp_path, ROOT])
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    program = (
        "import sys, serial, serial.tools.list_ports, subprocess, tempfile\n"
        "sys.modules.update(dict.fromkeys(('termios', 'fcntl', 'pty', 'tty', 'grp', 'pwd', 'resource')))\n"
        "import slicecrypt.cli.bench, slicecrypt.cli.flash, slicecrypt.cli.doctor, slicecrypt.support.paths\n"
        "assert not slicecrypt.support.paths.IN_CHECKOUT\n"
        "sys.exit(slicecrypt.cli.main(sys.argv[1:]))"
    )
    environment = {
        "PYTHONPATH": str(tmp_path / "site"),
        "PATH": "",
        "SLICECRYPT_CACHE": str(tmp_path / "cache"),
    }
    for board in QUICK:
        arguments = ("build", "--board", board, "--core", "ttable32", "--setup-only")
        done = tools.run([sys.executable, "-c", program, *arguments], cwd=tmp_path, env=environment)
        assert "Yosys was not found" in done.stdout
        assert json.loads((tmp_path / f"build/{board}-ttable32/manifest.json").read_text())["board"] == board
    for name in ("docs/boards.md", "ip/vivado/package.tcl", "ip/driver/slicecrypt.c", "ip/hls/run.tcl"):
        assert Path(tmp_path, "site/slicecrypt/data", name).is_file()


@pytest.mark.parametrize("timescale", ["`timescale 1ns / 1ps\n", ""], ids=["with", "without"])
def test_a_users_design_lints_clean_with_a_timescale_and_without(library, timescale):
    own = library / "user"
    own.mkdir()
    (own / "user.v").write_text(
        f"{timescale}module user (input wire clk, input wire resetn);\n"
        "    /* verilator lint_off PINMISSING */\n"
        '    slicecrypt_axis #(.CORE("tap8")) aes (.aclk(clk), .aresetn(resetn));\nendmodule\n'
    )
    (own / "user.core").write_text(
        "CAPI=2:\nname: ::user:0\n"
        'filesets: {rtl: {file_type: verilogSource, files: [user.v], depend: ["::slicecrypt"]}}\n'
        "targets: {lint: {filesets: [rtl], toplevel: user, flow: lint, flow_options: {tool: verilator}}}\n"
    )
    done = fusesoc(library.parent, "run", "--target", "lint", "::user")
    assert done.returncode == 0 and "%Warning" not in done.stdout, done.stdout
