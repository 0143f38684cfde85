"""`build` and `flash`, as far as the vendor's door and behind it with stand-ins."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import fake_vendor
import made_up_reports as made_up
import pytest

from slicecrypt.cli import main
from slicecrypt.compare.results import Area, Results, Row
from slicecrypt.fpga import boards, plan, vendor
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.rtl import catalogue
from slicecrypt.support import tools
from slicecrypt.support.errors import UnsupportedError
from slicecrypt.support.paths import ROOT
from slicecrypt.synth import Figures, synthesize

BOARDS = boards.load()
BASYS = ["--board", "basys3", "--core", "tap8"]
KIT = ["--board", "s3e_starter", "--core", "tap8"]
FOLDER = Path("build/basys3-tap8")
SMALL = Figures("top", "xc7", 500, 500, 1, 200, 160.0, "estimate")


@pytest.fixture(autouse=True)
def fake(tmp_path, monkeypatch):
    """An empty folder to work in, and a fixed estimate in place of a run of Yosys."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setattr(plan, "synthesize", lambda design, family="xc7": SMALL)
    monkeypatch.setenv("STAND_IN_DEVICE", "xc7a35t")
    return fake_vendor.set_up(tmp_path / "vendor", monkeypatch)


def fails(capsys, status, words, *argv):
    capsys.readouterr()
    assert main(argv) == status
    assert words in capsys.readouterr().err.splitlines()[-1]


def elaborates(folder, top, sources):
    """Whether these files hold the whole design. The stand-ins are for the clock primitives."""
    script = f"read_verilog -defer {' '.join(sources)}; read_verilog -lib +/xilinx/cells_xtra.v; "
    script += f"read_verilog -lib +/xilinx/cells_sim.v; hierarchy -check -top {top}"
    done = tools.run(["yosys", "-q", "-p", script], cwd=folder, check=False)
    return done.returncode == 0 or pytest.fail(done.stdout)


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_an_exported_project_is_whole_and_builds_after_it_is_moved(board, fake, capsys):
    assert main(["build", "--board", board.name, "--core", "tap8", "--setup-only", "--json"]) == 0
    exported = Path(json.loads(capsys.readouterr().out)["folder"])
    assert [path.name for path in Path("build").iterdir()] == [exported.name]
    for path in (path for path in exported.rglob("*") if path.is_file()):
        assert not re.search(f"{ROOT}|{Path.cwd()}", path.read_text()), path
    moved = Path(shutil.move(exported, "else where; $HOME [x] 'y'")).resolve()
    manifest = Manifest.read(moved)

    done = fake.tcl(board.tool, moved / "build.tcl", cwd=Path.cwd())
    assert done.returncode == 0, done.stdout
    assert manifest.bitstream.is_file()
    if board.tool == "vivado":
        assert ["part", board.part, "slicecrypt"] in fake.calls("set_property")
        assert ["top", manifest.board_top, "current_fileset"] in fake.calls("set_property")
        named = {port for (ports,) in fake.calls("get_ports") for port in ports.split()} - {"led[*]"}
        assert named == {
            "oscillator",
            "button",
            "uart_rx",
            "uart_tx",
            *(f"led[{n}]" for n in range(board.leds)),
        }
        sources = [name for (name,) in fake.calls("read_verilog")]
    else:
        settings = {call[1]: call[2] for call in fake.calls("project") if call[0] == "set"}
        assert f"{settings['device']}-{settings['package']}{settings['speed']}" == board.part
        assert settings["top"] == manifest.board_top
        added = [call[1] for call in fake.calls("xfile") if call[0] == "add"]
        sources = [name for name in added if name.endswith(".v")]
        assert [Path(name).name for name in added if name not in sources] == [board.constraints.name]
    if board.name in ("cmod_a7_35", "s3e_starter"):
        assert elaborates(moved, manifest.board_top, sources)


def test_build_gives_the_bitstream_and_the_core_alone(fake, capsys):
    fake.install("vivado")
    assert main(["build", *BASYS, "--json"]) == 0
    built = json.loads(capsys.readouterr().out)
    assert built["clock_hz"] == 120e6 and Path(built["bitstream"]).is_file()
    assert (built["area"]["slices"], built["area"]["fmax_mhz"], built["area"]["source"]) == (
        50,
        250,
        "vivado",
    )
    assert built["board_area"]["slices"] == 900
    top = f"core_{built['core_hash']}"
    assert fake.calls("synth_design")[0][:6] == [
        "-mode",
        "out_of_context",
        "-top",
        top,
        "-part",
        built["part"],
    ]
    assert ["-name", "clk", "-period", "5.000", "clk"] in fake.calls("create_clock")
    assert elaborates(FOLDER, top, fake.calls("read_verilog")[-1][0].split())


@pytest.mark.parametrize(
    ("board", "report", "words"),
    [
        (BASYS, {"timing": made_up.timing(wns=-1.6)}, "try --clock 95"),
        (BASYS, {"timing": made_up.timing(whs=-0.1)}, "fails timing"),
        (BASYS, {"timing": made_up.timing(period=None)}, "no constrained clock"),
        (BASYS, {"timing": made_up.timing(unclocked=7)}, "7 register pins have no constrained clock"),
        (KIT, {"ise_timing": made_up.ise_timing(wns=-3)}, "fails timing"),
        (KIT, {"ise_timing": made_up.ise_timing(paths=0)}, "no constrained clock"),
    ],
)
def test_a_build_that_misses_timing_or_has_no_clock_fails_and_is_not_flashed(
    board, report, words, fake, capsys
):
    fake.install("vivado", "xtclsh", "openFPGALoader", "impact")
    fake.will_report(**report)
    fails(capsys, 1, words, "build", *board)
    assert not list(Path().rglob("*.bit"))
    manifest = Manifest.read(next(Path("build").iterdir()))
    manifest.bitstream.write_text(manifest.board_top)
    fails(capsys, 1, words, "flash", *board)
    assert not fake.calls("openFPGALoader") and not fake.calls("impact")


@pytest.mark.parametrize(
    ("board", "template", "name"),
    [
        (BASYS, "timing", "vivado2020.2_de1_timing_failed.rpt"),
        (BASYS, "timing", "vivado2022.2_half_adder_timing_unconstrained.rpt"),
        (KIT, "ise_timing", "ise14.7_picorv32_timing_failed.twr"),
    ],
)
def test_real_reports_of_failure_stop_the_build(board, template, name, fake):
    text = made_up.shared(f"vendor_reports/{name}").read_text()
    text = re.sub(r"(?m)^(\| Design +: |Design file: +)\w+", r"\1@TOP@", text)
    fake.will_report(
        **{template: re.sub(r"(?m)^(\| Device +: |Device,package,speed: +)[\w-]+", r"\1@PART@", text)}
    )
    fake.install("vivado", "xtclsh")
    assert main(["build", *board]) == 1


@pytest.mark.parametrize(
    ("board", "tool", "report"),
    [
        (BASYS, "vivado", {"timing": made_up.timing(wns=-1)}),
        (KIT, "ise", {"ise_timing": made_up.ise_timing(wns=-1)}),
    ],
)
def test_the_scripts_alone_leave_no_bitstream_when_timing_fails(board, tool, report, fake):
    fake.will_report(**report)
    assert main(["build", *board, "--setup-only", "--dir", "p"]) == 0
    done = fake.tcl(tool, "build.tcl", cwd="p")
    assert done.returncode == 1 and "timing is not met" in done.stdout
    assert not list(Path().rglob("*.bit"))


def test_a_failed_tool_gives_its_first_error_and_its_log(fake, capsys):
    fake.install("vivado")
    (fake.folder / "board_utilization").unlink()
    fails(capsys, 3, "Vivado failed: ERROR: couldn't open", "build", *BASYS)
    assert "couldn't open" in (FOLDER / "build.log").read_text()


def test_a_failed_run_of_the_core_keeps_the_bitstream(fake, capsys):
    fake.install("vivado", "openFPGALoader")
    (fake.folder / "core_timing").unlink()
    fails(capsys, 3, "can be flashed, but the core alone failed", "build", *BASYS)
    assert main(["flash", *BASYS]) == 0


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        (["build", *BASYS], "Vivado was not found: install"),
        (["build", *KIT], "ISE was not found: install"),
        (["flash", *BASYS], "openFPGALoader was not found: install"),
        (["flash", *KIT], "iMPACT was not found: it comes with ISE"),
    ],
)
def test_a_missing_tool_is_named_with_status_3(argv, words, capsys):
    fails(capsys, 3, words, *argv)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        (["build", "--board", "basys", "--core", "tap8"], "the nearest is 'basys3'"),
        (["flash", "--board", "basys3", "--core", "tap9"], "the nearest is 'tap8'"),
        (["build", "--board", "basys3", "--core", "puffin2"], "not AES"),
        (["build", *KIT, "--clock", "200"], "5 to 90 MHz"),
        (["flash", *KIT, "--persist"], "openFPGALoader does not know s3e_starter"),
    ],
)
def test_bad_usage_is_named_with_status_2(argv, words, capsys):
    fails(capsys, 2, words, *argv)


def test_each_programmer_gets_the_bitstream(fake):
    fake.install("vivado", "xtclsh", "impact")
    assert main(["build", *BASYS, "--no-core-run", "--dir", "a b;c"]) == main(["build", *KIT]) == 0
    assert not fake.calls("synth_design")
    assert main(["flash", *BASYS, "--dir", "a b;c"]) == 0
    assert ["PROGRAM.FILE", "slicecrypt.bit", "current_hw_device"] in fake.calls("set_property")
    assert len(fake.calls("program_hw_devices")) == 1

    fake.install("openFPGALoader")
    assert (
        main(["flash", *BASYS, "--dir", "a b;c"])
        == main(["flash", *BASYS, "--dir", "a b;c", "--persist"])
        == 0
    )
    assert fake.calls("openFPGALoader") == [
        ["--board", "basys3", option, "slicecrypt.bit"] for option in ("--write-sram", "--write-flash")
    ]
    assert main(["flash", *KIT]) == 0
    kit = Manifest.read(Path("build/s3e_starter-tap8"))
    assert fake.calls("impact") == [["-batch", "impact.cmd"]]
    assert f"assignFile -p 1 -file {kit.bitstream.name}\n" in (kit.folder / "impact.cmd").read_text()


def test_only_a_projects_own_bitstream_is_flashed(fake, capsys):
    fake.install("vivado", "openFPGALoader")
    fails(capsys, 2, "there is no build", "flash", *BASYS)
    assert main(["build", *BASYS, "--setup-only"]) == 0
    fails(capsys, 2, "it is not built", "flash", *BASYS)
    assert main(["build", *BASYS]) == 0
    fails(
        capsys,
        2,
        "holds tap8 for basys3",
        "flash",
        "--board",
        "cmod_a7_35",
        "--core",
        "tap8",
        "--dir",
        str(FOLDER),
    )
    (fake.folder / "complaint").write_text("unable to open ftdi device\n")
    fails(capsys, 3, "unable to open ftdi device; check the cable", "flash", *BASYS)
    (FOLDER / "slicecrypt.bit").write_text("board_0123456789abcdef;UserID")
    fails(capsys, 2, "is not from this project", "flash", *BASYS)
    assert len(fake.calls("openFPGALoader")) == 1


def test_a_new_build_loses_neither_the_last_bitstream_nor_a_users_folder(fake, capsys):
    fake.install("vivado")
    assert main(["build", *BASYS]) == 0
    fake.will_report(timing=made_up.timing(wns=-1))
    assert main(["build", *BASYS, "--clock", "300"]) == main(["build", *BASYS, "--clock", "290"]) == 1
    previous = Manifest.read(Path(f"{FOLDER}.previous"))
    assert previous.clock_hz == 120e6 and previous.bitstream.is_file()

    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("keep")
    fails(capsys, 2, "is in the way", "build", *BASYS, "--dir", "mine")
    assert [path.name for path in Path("mine").iterdir()] == ["notes.txt"]


def test_a_users_core_is_exported_with_its_defines_as_text(fake):
    source = Path("my core; [x].v")
    source.write_text("module mine(input wire clk); localparam A = `TEXT; endmodule\n")
    entry = f'[mine]\ntop = "mine"\nwidth = 32\nfiles = ["{source}"]\n'
    Path("cores.toml").write_text(entry + "defines = {TEXT = '\"} [exit 7] {\"'}\n")
    assert (
        main(["build", "--board", "basys3", "--core", "mine", "--core-file", "cores.toml", "--setup-only"])
        == 0
    )
    assert fake.tcl("vivado", "build.tcl", cwd="build/basys3-mine").returncode == 0
    (copy,) = Path("build").rglob("*my_core*")
    assert copy.read_text().startswith('`define TEXT "} [exit 7] {"\nmodule mine')


@pytest.mark.parametrize("too_many", [{"luts": 26_000}, {"ffs": 41_601}, {"bram36": 50.5}])
def test_a_core_that_cannot_fit_is_refused_before_the_build(too_many, monkeypatch, capsys):
    monkeypatch.setattr(plan, "synthesize", lambda design, family="xc7": replace(SMALL, **too_many))
    fails(capsys, 2, "tap8 does not fit basys3", "build", *BASYS)
    assert not list(Path().iterdir())
    assert main(["build", *BASYS, "--setup-only", "--no-fit-check"]) == 0


def test_a_core_that_is_far_too_large_for_spartan_3e_is_refused_without_mapping_it(monkeypatch):
    large = replace(SMALL, luts=8000, cells={"LUT6": 7000})
    monkeypatch.setattr(plan, "synthesize", lambda design, family="xc7": {"xc7": large}[family])
    with pytest.raises(UnsupportedError, match="15,000 LUTs or more"):
        plan.plan(BOARDS["s3e_starter"], catalogue.find("tap8"))


def test_without_yosys_the_published_estimate_sets_the_clock(monkeypatch):
    area = Area(luts=12_000, ffs=100, bram36=0, slices=3000, fmax_mhz=41, source="estimate")
    results = Results("xc7", {}, (Row("tap8", "", "", "aes", 128, (128,), area, ()),))
    Path("results.json").write_text(json.dumps(results.as_json()))
    monkeypatch.setattr(plan, "PUBLISHED", Path("results.json"))
    monkeypatch.setattr(tools, "find", lambda name: None)
    assert plan.plan(BOARDS["basys3"], catalogue.find("tap8")).clocking.hz == 30e6
    with pytest.raises(UnsupportedError, match="does not fit"):
        plan.plan(BOARDS["s3e_starter"], catalogue.find("tap8"))
    assert "the fit was not checked" in plan.plan(BOARDS["basys3"], catalogue.find("ttable32")).notes[0]


@pytest.mark.slow
def test_yosys_refuses_an_unrolled_core_for_the_spartan_3e_and_passes_a_small_one(monkeypatch):
    monkeypatch.setattr(plan, "synthesize", synthesize)
    assert plan.plan(BOARDS["s3e_starter"], catalogue.find("ttable32")).clocking.hz <= 50e6
    with pytest.raises(UnsupportedError, match="does not fit"):
        plan.plan(BOARDS["s3e_starter"], catalogue.find("unroll10"))


def test_the_newest_vivado_in_the_usual_folders_is_found(fake, tmp_path, monkeypatch):
    fake.install("vivado")
    for folder in ("Vivado/2019.2/bin", "2025.1/Vivado/bin", "Vivado/2023.2/bin"):
        (tmp_path / folder).mkdir(parents=True)
        shutil.copy(fake.folder / "vivado", tmp_path / folder)
    (fake.folder / "vivado").unlink()
    monkeypatch.setattr(vendor, "roots", lambda: [tmp_path / "absent", tmp_path])
    assert vendor.VIVADO.find() == tmp_path / "2025.1/Vivado/bin/vivado"
    monkeypatch.setenv("XILINX_VIVADO", str(tmp_path / "Vivado/2019.2"))
    assert vendor.VIVADO.find() == tmp_path / "Vivado/2019.2/bin/vivado"
