"""fusesoc.core as someone else's design uses it, and the wheel that carries it."""

import fnmatch
import json
import re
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


@pytest.mark.parametrize("board", [BOARDS[name] for name in QUICK], ids=QUICK)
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
        "import sys, psutil, serial, serial.tools.list_ports, subprocess, tempfile\n"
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


@pytest.mark.parametrize(
    ("target", "defined"),
    [
        ("default_tool: vivado, tools: {vivado: {part: xc7a35tcpg236-1}}", True),
        ("default_tool: vivado, tools: {vivado: {part: xcku3p}}, flags: {slicecrypt_generic: true}", False),
        ("flow: vivado, flow_options: {part: xc7a35tcpg236-1}", False),
        ("flow: vivado, flow_options: {part: xc7a35tcpg236-1}, flags: {slicecrypt_xc7: true}", True),
    ],
)
def test_a_dependant_gets_the_7_series_primitives_by_its_tool_or_its_flag(target, defined, library):
    script = set_up_dependant(library, target)
    assert ("SLICECRYPT_XC7" in script) == defined and "two_clocks.xdc" not in script


def set_up_dependant(library, target):
    """Gives the text of its Tcl scripts."""
    (library.parent / "user").mkdir()
    (library.parent / "user/user.core").write_text(
        'CAPI=2:\nname: ::user:0\nfilesets: {rtl: {depend: ["::slicecrypt"]}}\n'
        f"targets: {{own: {{filesets: [rtl], toplevel: slicecrypt_axil_two_clocks, {target}}}}}\n"
    )
    run = ("--cores-root", "user", "run", "--setup", "--target", "own", "--work-root", "p", "::user")
    done = fusesoc(library.parent, *run)
    assert done.returncode == 0, done.stdout
    return "".join(path.read_text() for path in library.parent.glob("p/*.tcl"))


@pytest.mark.parametrize(
    ("target", "name"),
    [
        ("flow: vivado, flow_options: {part: xc7a35tcpg236-1}", "slicecrypt_two_clocks.xdc"),
        (
            "default_tool: ise, tools: {ise: {family: spartan6, device: a, package: b, speed: '-3'}}",
            "slicecrypt_two_clocks.ucf",
        ),
    ],
)
def test_a_dependant_with_two_clocks_gets_their_constraints(target, name, library):
    assert name in set_up_dependant(library, f"{target}, flags: {{slicecrypt_two_clocks: true}}")


@pytest.mark.parametrize("kind", ["xdc", "ucf"])
def test_the_constraints_for_two_clocks_name_the_registers_that_cross(kind):
    text = (ROOT / f"constraints/two_clocks/slicecrypt_two_clocks.{kind}").read_text()
    patterns = re.findall(r'(?:=~|INST) "(.*?)"', text)
    patterns = patterns if kind == "xdc" else list(map(fnmatch.translate, patterns))
    sources = "".join(path.read_text() for path in (RTL / "crossing").glob("slicecrypt_axil_*.v"))
    registers = set(re.findall(r"(\w+) <= ", sources))
    covered = {
        name for name in registers for it in patterns if re.fullmatch(it, f"a/axil_crossing/{name}_reg")
    }
    assert registers - covered == {"taking", "wanted", "busy", "s_axil_bvalid"}
    assert "slicecrypt_axil_crossing axil_crossing (" in sources


def test_a_clone_shows_fusesoc_only_our_core(library):
    """Its examples, and the cores in its Python packages, would replace a user's of the same name."""
    shutil.copytree(ROOT / "examples", library / "examples")
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, library)
    (library / ".venv/bin").mkdir(parents=True)
    (library / ".venv/theirs.core").write_text("CAPI=2:\nname: ::spiflash:0\n")
    (library / ".venv/bin/pip").symlink_to(shutil.which("true"))
    tools.run(["make", "PYTHON=true", ".venv/installed"], cwd=library)
    assert re.findall(r"^::(\w+)", fusesoc(library.parent, "core", "list").stdout, re.M) == ["slicecrypt"]
