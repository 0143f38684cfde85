"""`build` and `flash`, with stand-ins for the vendor's tools."""

import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import fake_vendor
import made_up_reports as made_up
import pytest

from slicecrypt import reports
from slicecrypt.cli import main
from slicecrypt.device.board import connect
from slicecrypt.fpga import boards, flash, outcome, plan, ports, proof, vendor
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.route import saved
from slicecrypt.route.flow import toolchain
from slicecrypt.rtl import catalogue
from slicecrypt.support import tools
from slicecrypt.support.errors import CheckError, UnsupportedError
from slicecrypt.support.paths import ROOT
from slicecrypt.synth import Figures, synthesize

BOARDS = boards.load()
BASYS = ["--board", "basys3", "--core", "tap8"]
KIT = ["--board", "s3e_starter", "--core", "tap8"]
FOLDER = Path("build/basys3-tap8")
SMALL = Figures("top", "xc7", 500, 500, 1, 200, 160.0, "estimate")


@pytest.fixture(autouse=True)
def fake(tmp_path, monkeypatch):
    """An empty folder to work in, fixed figures in place of Yosys and the saved ones, and no serial port."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setattr(plan, "synthesize", lambda design, family="xc7": SMALL)
    monkeypatch.setattr(plan, "PUBLISHED", tmp_path / "figures.json")
    saved.write({"tap8": saved.Entry("", SMALL, replace(SMALL, fmax_mhz=175.0))}, plan.PUBLISHED)
    monkeypatch.setattr(toolchain, "is_present", lambda: False)
    monkeypatch.setattr(ports, "usb_ports", list)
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
        (["build", *KIT, "--tool", "openxc7"], "openxc7 builds for 7-series parts"),
        (["build", *BASYS, "--tool", "ise"], "ise does not build for"),
        (["build", *BASYS, "--tool", "openxc7", "--setup-only"], "openxc7 has none"),
        (["build", *BASYS, "--modes", "ctr,ocb"], "'ocb' is not a mode"),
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
        ["--board", "basys3", *options]
        for write in ("--write-sram", "--write-flash")
        for options in (["--detect"], [write, "slicecrypt.bit"])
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
    assert '`define TEXT "} [exit 7] {"\nmodule mine' in copy.read_text()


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


def test_the_default_clock_is_the_same_without_yosys(monkeypatch):
    large = replace(SMALL, luts=12_000)
    saved.write({"tap8": saved.Entry("", large, replace(large, fmax_mhz=45.0))}, plan.PUBLISHED)
    cores = [catalogue.find(name) for name in ("tap8", "ttable32")]
    with_yosys = [plan.plan(BOARDS["basys3"], core).clocking.hz for core in cores]
    monkeypatch.setattr(tools, "find", lambda name: None)
    assert with_yosys == [plan.plan(BOARDS["basys3"], core).clocking.hz for core in cores] == [30e6, 35e6]
    with pytest.raises(UnsupportedError, match="does not fit"):
        plan.plan(BOARDS["s3e_starter"], cores[0])
    assert "the fit was not checked" in plan.plan(BOARDS["basys3"], cores[1]).notes[-1]


def test_the_modes_reach_the_top_and_the_manifest():
    assert main(["build", *BASYS, "--setup-only", "--modes", "GCM, ctr"]) == 0
    manifest = Manifest.read(FOLDER)
    assert manifest.modes == ("ctr", "gcm")
    assert ".MODES(12)" in next(FOLDER.rglob(f"{manifest.board_top}.v")).read_text()


OWN_BOARD = """[mine]
title = "Mine"
part = "xc7a35tcpg236-1"
slices = 5200
bram36 = 50
oscillator_hz = 50_000_000
reset_level = 0
leds = 3
loader = "basys3"
constraints = "pins/my pins.xdc"
"""


def own_board(text=OWN_BOARD):
    Path("own/pins").mkdir(parents=True)
    Path("own/pins/my pins.xdc").write_text(BOARDS["basys3"].constraints.read_text(), encoding="utf-16")
    Path("own/b.toml").write_text(text)
    return ["--board", "mine", "--board-file", "own/b.toml", "--core", "tap8"]


def test_a_users_own_board_is_built_and_flashed(fake):
    fake.install("vivado", "openFPGALoader")
    options = own_board()
    assert main(["build", *options, "--no-core-run"]) == main(["flash", *options]) == 0
    assert next(Path("build").rglob("mine.xdc")).read_text() == BOARDS["basys3"].constraints.read_text()
    assert ".OSCILLATOR_HZ(50000000)" in next(Path("build").rglob("board_*.v")).read_text()


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("slices = 5200", 'slices = "5200"', "slices must be a whole number"),
        ("leds = 3", "", "it lacks leds"),
        ("loader", "loder", "the nearest is 'loader'"),
        ("my pins", "other", "other.xdc does not exist"),
        ("[mine]", "[basys3]", "already a board named 'basys3'"),
        ("[mine]", "", "a board is a table"),
    ],
)
def test_a_fault_in_a_board_file_is_named(old, new, words, capsys):
    fails(capsys, 2, words, "build", *own_board(OWN_BOARD.replace(old, new)))


@pytest.mark.parametrize(
    ("says", "words"),
    [
        ({"detected": "\tmodel  xc7a100\n"}, "the board has an xc7a100"),
        ({"detected": ""}, "no FPGA on it"),
        ({"loaded": "ir: 1 isc_done 0 isc_ena 0 init 1 done 0\n"}, "did not start"),
        ({"complaint": "unable to open ftdi device: -3 (device not found)\nJTAG init failed"}, "no board is"),
        (
            {"complaint": "unable to open ftdi device: -4 (usb_open() failed)\nJTAG init failed"},
            "no permission",
        ),
    ],
)
def test_a_load_that_did_not_work_is_no_success(says, words, fake, capsys):
    fake.install("vivado", "openFPGALoader")
    assert main(["build", *BASYS, "--no-core-run"]) == 0
    fake.will_report(**says)
    fails(capsys, 3, words, "flash", *BASYS)
    assert len(fake.calls("openFPGALoader")) == 1 + ("loaded" in says)


def test_after_loading_the_board_must_give_the_builds_hash_and_known_answers(fake, capsys):
    fake.install("vivado", "openFPGALoader")
    assert main(["build", *BASYS, "--no-core-run"]) == main(["flash", *BASYS]) == 0
    assert "It was not checked" in capsys.readouterr().out
    fails(capsys, 1, "and not this build", "flash", *BASYS, "--port", "sim://tap8")
    with connect("sim://tap8") as board:
        manifest = replace(Manifest.read(FOLDER), source_hash=board.identity.source_hash)
        assert proof.known_answers(board, manifest) == 3
        board.process = lambda settings, chain, data, progress=None: bytes(len(data))
        with pytest.raises(CheckError, match="does not encrypt correctly"):
            proof.known_answers(board, manifest)
    assert flash.confirm(manifest, BOARDS["basys3"], "sim://tap8") == "sim://tap8"


def test_synthesis_messages_reach_the_log_and_a_missing_licence_is_named(fake, capsys):
    fake.install("vivado")
    assert main(["build", *BASYS, "--no-core-run"]) == 0
    assert "Starting synth_design" in (FOLDER / "build.log").read_text()
    fake.will_report(synthesis="ERROR: [Common 17-345] A valid license was not found for feature 'Synthesis'")
    fails(capsys, 3, "Vivado has no licence", "build", *BASYS)


@pytest.mark.parametrize(
    ("check", "period"), [("Min Period        n/a ", 2.944), ("Low Pulse Width   Slow", 3.388)]
)
def test_a_min_period_violation_counts_once_and_a_pulse_width_twice(check, period, tmp_path):
    row = f"{check}  RAMB18E1/CLKARDCLK  n/a   2.944   2.500   -0.444   RAMB18_X0Y2  core/rom/CLKARDCLK\n"
    (tmp_path / "t.rpt").write_text(made_up.timing(wns=0.1, wpws=-0.444, period=2.5) + row)
    area = reports.Report("vivado", "utilization", slices=1, luts=1, ffs=1, bram36=0.5)
    assert outcome.figures("top", "xc7", area, reports.read(tmp_path / "t.rpt")).period_ns == pytest.approx(
        period
    )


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
