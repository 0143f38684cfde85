"""Reading a design never changes it, and a design that can't be read is refused with the cause."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from slicecrypt import CheckError, InputError
from slicecrypt.check import check
from slicecrypt.cli import main
from slicecrypt.rtl import catalogue
from slicecrypt.rtl.design import Design
from slicecrypt.rtl.hdl import as_verilog
from slicecrypt.rtl.staging import stage
from slicecrypt.support import tools
from slicecrypt.support.paths import ROOT
from slicecrypt.synth import ecp5, synthesize
from slicecrypt.synth.mapping import NETLIST, mapped
from slicecrypt.synth.netlist import Netlist

CASES = Path(__file__).parent / "cases" / "hdl"
STAGE = Design("stage", (CASES / "stage.v",))
needs_ghdl = pytest.mark.skipif(not tools.find("ghdl"), reason="ghdl is not installed")


def test_no_register_moves_through_a_table():
    figures = synthesize(STAGE)
    assert (figures.ffs, round(figures.fmax_mhz)) == (8, 365)


@pytest.mark.slow
@pytest.mark.parametrize("family", ["xc6s", "xc3s", "asic"])
def test_no_register_moves_in_other_families(family):
    assert synthesize(STAGE, family).ffs == 8


@pytest.mark.slow
def test_no_register_moves_on_ecp5():
    assert Netlist.read(mapped(STAGE, ecp5.flow("stage")) / NETLIST).census()["TRELLIS_FF"] == 8


@needs_ghdl
@pytest.mark.parametrize(
    ("top", "generics", "luts", "ffs"),
    [("pick", {"STYLE": "small"}, 0, 8), ("held", {}, 0, 1), ("delay", {}, 1, 0)],
)
def test_strings_psl_and_unisim_are_read_as_written(top, generics, luts, ffs):
    figures = synthesize(Design(top, (CASES / f"{top}.vhd",), generics))
    assert (figures.luts, figures.ffs) == (luts, ffs)


@needs_ghdl
def test_names_that_verilog_reserves_are_kept(tmp_path):
    design = as_verilog(Design("table", (CASES / "table.vhd",), {"small": 3, "size": "large"}))
    assert "output [2:0] \\output " in design.files[0].read_text()
    tools.run(["iverilog", "-g2012", "-o", tmp_path / "out", *design.files])


def test_a_table_at_file_scope_is_named():
    with pytest.raises(InputError, match=r"TABLE.*localparam"):
        synthesize(Design("lookup", (CASES / "lookup.sv",)))


@pytest.mark.slow
def test_our_own_top_takes_a_core_by_name(run_cli):
    done = run_cli("synth", "--top", "slicecrypt_axil", "-P", "CORE=duo32", "--json")
    assert json.loads(done.stdout)["luts"] > synthesize("duo32").luts


@pytest.mark.slow
def test_a_cores_folder_may_have_any_name(tmp_path, monkeypatch):
    monkeypatch.setenv("SLICECRYPT_CACHE", str(tmp_path / "cache"))  # a pass is cached by content alone
    ours, folder = catalogue.find("ttable32"), tmp_path / 'a "core" \\ $x'
    folder.mkdir()
    source = Path(shutil.copy(ours.design.files[0], folder))
    entry = f"top = '{ours.top}'\nfiles = ['{source.name}']\nwidth = 32\ndecrypt = true"
    (folder / "cores.toml").write_text(f"[mine]\n{entry}\n")
    assert check(catalogue.find("mine", folder / "cores.toml")).blocks


def test_the_verilator_that_is_set_up_finds_its_own_compiler(tmp_path):
    conda = tmp_path / ".tools" / "hdl" / "bin"
    conda.mkdir(parents=True)
    (tmp_path / "host").symlink_to(ROOT / "host")
    programs = {"verilator": "its-own-c++", "its-own-c++": "echo 5.050", "iverilog": "echo 13.0"}
    for name, line in (programs | {"yosys": f"echo Yosys {tools.YOSYS_VERSION}"}).items():
        (conda / name).write_text(f"#!/bin/sh\n{line}\n")
        (conda / name).chmod(0o755)
    bare = tmp_path / "bare"  # with no installer, whatever the script makes of these
    bare.mkdir()
    for name in ("sed", "mkdir", "grep", "head", "sort", "ln", "cat", "chmod", "dirname", "realpath"):
        (bare / name).symlink_to(shutil.which(name))
    options = {"cwd": tmp_path, "env": os.environ | {"PATH": str(bare), "PYTHON": "false"}}
    subprocess.run(["/bin/sh", ROOT / "hw" / "setup-tools.sh"], check=True, **options)
    assert subprocess.check_output([".tools/bin/verilator"], **options) == b"5.050\n"


@pytest.mark.parametrize(
    ("load", "image"),
    [
        ('$readmemh("mask.hex", rom)', ""),
        ('rom[0] =\n`include "mask.hex"\n', ""),
        ("$readmemh(IMAGE, rom)", "mask.hex"),
        ("$readmemh(IMAGE, rom)", "{folder}/mask.hex"),
    ],
    ids=["image", "header", "by a parameter", "by its whole path"],
)
def test_every_hash_covers_a_file_that_the_sources_name(tmp_path, load, image):
    (tmp_path / "masked.v").write_text((CASES / "masked.v").read_text().replace("LOAD;", f"{load};"))
    design = Design("masked", (tmp_path / "masked.v",), {"IMAGE": image.format(folder=tmp_path.as_posix())})
    hashes = set()
    for mask in ("00", "01"):
        (tmp_path / "mask.hex").write_text(mask)
        hashes |= {design.fingerprint(), stage(design).fingerprint()}
    assert len(hashes) == 4


def test_check_fails_once_a_memory_image_is_wrong(tmp_path):
    (tmp_path / "masked.v").write_text(
        (CASES / "masked.v").read_text().replace("LOAD;", "$readmemh(IMAGE, rom);")
    )
    (tmp_path / "cores.toml").write_text(
        '[masked]\ntop = "masked"\nfiles = ["masked.v"]\nwidth = 8\nparameters = { IMAGE = "mask.hex" }\n'
    )
    core = catalogue.find("masked", [tmp_path / "cores.toml"])
    (tmp_path / "mask.hex").write_text("00")
    check(core)
    (tmp_path / "mask.hex").write_text("01")
    with pytest.raises(CheckError):
        check(core)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("tap8 -P MODES=8", "has no parameter MODES"),
        ("tap8 --with engine -P NONE=1", "has no parameter NONE"),
        ("ring128_enc -P KEY_SLOTS=4", "refuses its parameters: KEY SLOTS needs DECRYPT"),
        ("tap8 --with engine --modes xts --key-slots 1", "takes 2 to 16 key slots"),
        ("tap8 --with engine --modes ofb", "unknown mode"),
        ("tap8 --modes gcm", "need --with"),
    ],
)
def test_a_setting_that_a_design_lacks_is_refused_by_name(capsys, options, words):
    assert main(["synth", *options.split()]) == 2
    assert words in capsys.readouterr().err
