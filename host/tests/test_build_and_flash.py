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
from slicecrypt.device.board import Board, connect
from slicecrypt.fpga import boards, flash, outcome, pins, plan, ports, proof, vendor
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.route.flow import toolchain
from slicecrypt.rtl import catalogue
from slicecrypt.support import tools
from slicecrypt.support.errors import CheckError, UnsupportedError
from slicecrypt.support.paths import ROOT
from slicecrypt.synth import Figures

BOARDS = boards.load()
BASYS = ["--board", "basys3", "--core", "tap8"]
KIT = ["--board", "s3e_starter", "--core", "tap8"]
FOLDER = Path("build/basys3-tap8")
SMALL = Figures("top", "xc7", 500, 500, 1, 200, 160.0, "estimate")


def save(monkeypatch, engine_mhz=142.0, **cores):
    """Makes these the saved figures."""
    monkeypatch.setattr(plan, "saved_core", lambda core: cores.get(core.name))

    def known_engine(self, core, mode=None):
        return replace(cores[core.name], fmax_mhz=engine_mhz) if core.name in cores and engine_mhz else None

    monkeypatch.setattr(plan.Lookup, "known_engine", known_engine)


@pytest.fixture(autouse=True)
def fake(tmp_path, monkeypatch):
    """An empty folder to work in, fixed figures in place of Yosys and the saved ones, and no serial port."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setattr(plan, "synthesize", lambda design, family="xc7": SMALL)
    save(monkeypatch, tap8=replace(SMALL, fmax_mhz=175.0), ttable32=SMALL, tower128=replace(SMALL, luts=2700))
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


@pytest.mark.parametrize("name", ["arty_a7_35", "cmod_a7_35", "arty_s7_25", "pipistrello", "s3e_starter"])
def test_an_exported_project_is_whole_and_builds_after_it_is_moved(name, fake, capsys):
    board = BOARDS[name]
    assert main(["build", "--board", board.name, "--core", "tap8,duo32", "--setup-only", "--json"]) == 0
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
        assert [Path(name).name for (name,) in fake.calls("read_xdc")] == [f"{name}.xdc", "clocks.xdc"]
        link, engine = (f"NAME =~ *{clock}_buffer/O" for clock in ("link", "engine"))
        crossings = [(call[2], call[4]) for call in fake.calls("set_max_delay")]
        assert crossings == [(link, engine), (engine, link)]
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
    assert built["engine_areas"]["tap8"]["slices"] == 300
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
    fails(capsys, 1, words, "build", *board, "--clock", "120" if board is BASYS else "40")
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
    assert main(["build", *board, "--clock", "40"]) == 1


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
    fails(capsys, 0, "can be flashed, but the run of the core alone failed", "build", *BASYS)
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
def test_a_missing_tool_is_named_first_with_status_3(argv, words, monkeypatch, capsys):
    monkeypatch.setattr(plan, "synthesize", lambda *_: pytest.fail("it ran Yosys first"))
    fails(capsys, 3, words, *argv)
    assert not list(Path().iterdir())


@pytest.mark.parametrize(
    ("argv", "words"),
    [
        (["build", "--board", "basys", "--core", "tap8"], "the nearest is 'basys3'"),
        (["flash", "--board", "basys3", "--core", "tap9"], "the nearest is 'tap8'"),
        (["build", "--board", "basys3", "--core", "puffin2"], "not AES"),
        (["build", "--board", "basys3", "--core", "tap8,tap8"], "named twice"),
        (["build", "--board", "basys3", "--core", "tap8,tap9"], "the nearest is 'tap8'"),
        (["build", "--board", "basys3", "--core", "tap8,duo32,wang8,width8,quark8"], "1 to 4 cores"),
        (["flash"], "give --board, or --dir"),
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
    fails(capsys, 2, "tap8 with its shell does not fit basys3", "build", *BASYS, "--setup-only")
    half = replace(SMALL, **{name: count / 2 for name, count in too_many.items()})
    save(monkeypatch, tap8=half, duo32=half)
    monkeypatch.setattr(plan, "synthesize", lambda *_: pytest.fail("it ran Yosys"))
    fails(capsys, 2, "tap8,duo32 does not fit basys3", "build", "--board", "basys3", "--core", "tap8,duo32")
    assert not list(Path().iterdir())
    assert main(["build", *BASYS, "--setup-only", "--no-fit-check"]) == 0


def test_a_core_that_is_far_too_large_for_spartan_3e_is_refused_without_mapping_it(monkeypatch):
    large = replace(SMALL, luts=8000, cells={"LUT6": 7000})
    monkeypatch.setattr(plan, "synthesize", lambda design, family="xc7": {"xc7": large}[family])
    with pytest.raises(UnsupportedError, match="15,000 LUTs or more"):
        plan.check_fit(plan.plan(BOARDS["s3e_starter"], [catalogue.find("duo32")]))


@pytest.mark.parametrize(
    ("board", "cores", "exported", "engine_mhz", "mhz"),
    [
        ("basys3", "tap8", False, 330, 280),
        ("basys3", "tap8", True, 330, 120),
        ("basys3", "tap8", True, 100, 85),
        ("basys3", "tap8", False, None, 120),
        ("basys3", "tap8,duo32", False, 330, 35),
        ("pipistrello", "tap8", False, 330, 75),
    ],
)
def test_the_default_clock_follows_the_slowest_saved_engine(
    board, cores, exported, engine_mhz, mhz, monkeypatch
):
    save(monkeypatch, engine_mhz, tap8=replace(SMALL, fmax_mhz=175.0))
    monkeypatch.setattr(tools, "find", lambda name: None)
    planned = plan.plan(BOARDS[board], plan.find_cores(BOARDS[board], cores), exported=exported)
    assert planned.clocking.hz == mhz * 1e6
    assert any("duo32 has no saved figures" in note for note in planned.notes) == ("duo32" in cores)
    assert ("the fit was not checked" in plan.check_fit(planned)[0]) == ("duo32" in cores)


def test_a_default_clock_that_fails_is_lowered_and_a_chosen_one_is_not(fake, capsys):
    fake.install("vivado")
    fake.will_report(timing=made_up.timing(wns=-1.6), later_timing=made_up.timing(), failures="1")
    assert main(["build", *BASYS, "--no-core-run"]) == 0
    assert "fails by 1.600 ns, so the clock goes down to 95 MHz" in capsys.readouterr().err
    assert Manifest.read(FOLDER).clock_hz == 95e6 and list(Path("build").iterdir()) == [FOLDER]
    fake.will_report(timing=made_up.timing(wns=-1.6), failures="1")
    assert main(["build", *BASYS, "--clock", "150"]) == 1
    assert "above the 142 MHz of tap8 with its engine" in capsys.readouterr().err
    fake.will_report(timing=made_up.timing(wns=-1.6), failures="3")
    fails(capsys, 1, "fails timing at 75 MHz", "build", *BASYS)


@pytest.mark.parametrize(("board", "cores"), [("basys3", "ttable32_tower128"), ("s3e_starter", "ttable32")])
def test_the_default_is_a_core_of_each_style_where_they_fit(board, cores, fake, monkeypatch, capsys):
    save(monkeypatch, ttable32=SMALL, tower128=replace(SMALL, luts=2700, cells={"LUT6": 2000}))
    fake.install("vivado", "xtclsh", "openFPGALoader", "impact")
    assert main(["build", "--board", board, "--json"]) == 0
    built = json.loads(capsys.readouterr().out)
    assert Path(built["folder"]) == Path(f"build/{board}-{cores}")
    assert built["cores"] == list(built["core_areas"]) == cores.split("_")
    assert main(["flash", "--board", board]) == main(["flash", "--dir", built["folder"]]) == 0


@pytest.mark.parametrize(
    ("needs", "reaches", "rooms", "periods"),
    [
        (200, 4.0, [240] * 3, ["5.715", "3.720", "3.860"]),
        (300, 7.0, [240, 272, 324, 324, 324], ["5.715"] * 3 + ["6.357", "6.678"]),
        (9000, 2.0, [240, 272, 324, 400, 484], ["5.715"] * 6),
    ],
)
def test_vivados_run_of_the_core_widens_its_pblock_and_searches_the_period(
    needs, reaches, rooms, periods, fake
):
    fake.will_report(core_slices=str(needs), core_period=str(reaches))
    assert main(["build", *BASYS, "--setup-only"]) == 0
    done = fake.tcl("vivado", "core.tcl", cwd=FOLDER)
    assert done.returncode == 0, done.stdout
    corners = (map(int, re.findall(r"\d+", call[2])) for call in fake.calls("resize_pblock"))
    assert [(right - left + 1) * (top + 1) for left, _, right, top in corners] == rooms
    assert [call[3] for call in fake.calls("create_clock")[1:]] == periods
    assert len(fake.calls("report_utilization")) == 1


def test_ise_maps_the_bare_core_and_times_it_between_registers(fake, capsys):
    fake.install("xtclsh")
    assert main(["build", *KIT, "--json"]) == 0
    built = json.loads(capsys.readouterr().out)
    assert (built["area"]["source"], built["area"]["family"], built["area"]["slices"]) == (
        "ise",
        "xc3s",
        1234,
    )
    assert built["area"]["fmax_mhz"] and not built["engine_areas"]
    top = f"core_{built['core_hash']}"
    assert [call[1] for call in fake.calls("project") if call[0] == "new"][1:] == [f"bare_{top}", top]
    sources = [call[1][6:] for call in fake.calls("xfile") if re.fullmatch(r"\.\./\.\./.*\.v", call[1])]
    assert all(elaborates(built["folder"], name, dict.fromkeys(sources)) for name in (top, f"bare_{top}"))


@pytest.mark.parametrize("built", [False, True])
@pytest.mark.parametrize("name", ["notes.txt", "src/design_0/basys3.xdc", "slicecrypt.runs/mine.log"])
def test_no_build_deletes_a_file_that_the_user_added_or_changed(name, built, fake, capsys):
    fake.install("vivado")
    command = ["build", *BASYS, "--no-core-run" if built else "--setup-only"]
    assert main(command) == 0
    (FOLDER / name).parent.mkdir(exist_ok=True)
    with open(FOLDER / name, "a") as file:
        file.write("# mine")
    assert main(command) == 0
    assert repr(name) in capsys.readouterr().err
    if built:
        assert main(command) == 0
        Path(f"{FOLDER}.previous/more").write_text("# mine")
        assert main(command) == 0
        assert Path(f"{FOLDER}.kept-2/more").is_file()
    assert Path(f"{FOLDER}.kept-1", name).read_text().endswith("# mine")
    assert len(list(Path("build").iterdir())) == 2 + 2 * built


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
        ("slices = 5200", 'slices = "5200"', "Expected `int`, got `str` - at `$.slices`"),
        ("leds = 3", "", "missing required field `leds`"),
        ("loader", "loder", "the nearest is 'loader'"),
        ("my pins", "other", "other.xdc does not exist"),
        ("[mine]", "[basys3]", "already a board named 'basys3'"),
        ("[mine]", "", "a board is a table"),
    ],
)
def test_a_fault_in_a_board_file_is_named(old, new, words, capsys):
    fails(capsys, 2, words, "build", *own_board(OWN_BOARD.replace(old, new)))


@pytest.mark.parametrize("name", ["core", "clocks", "flow", "build"])
def test_a_boards_name_collides_with_no_file_of_ours(name, fake):
    options = own_board(OWN_BOARD.replace("[mine]", f"[{name}]"))
    assert main(["build", *options, "--board", name, "--setup-only", "--dir", "p"]) == 0
    assert fake.tcl("vivado", "build.tcl", cwd="p").returncode == 0
    assert ["oscillator"] in fake.calls("get_ports") and len(fake.calls("set_max_delay")) == 2


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (
            "set_property",
            "#set_property",
            "oscillator, button, uart_rx, uart_tx, led[0], led[1], led[2]: add",
        ),
        ("uart_", "usb_", "no pin to uart_rx, uart_tx: rename its ports, such as usb_rx"),
        ("led[2]", "led[3]", "no pin to led[2]"),
    ],
)
def test_a_port_with_no_pin_is_named(old, new, words, capsys):
    options = own_board()
    Path("own/pins/my pins.xdc").write_text(BOARDS["basys3"].constraints.read_text().replace(old, new))
    fails(capsys, 2, words, "build", *options, "--setup-only")
    assert not Path("build").exists()


@pytest.mark.parametrize(
    ("board", "text"),
    [
        (
            "basys3",
            "set_property -dict { PACKAGE_PIN U16   IOSTANDARD LVCMOS33 } [get_ports { led[0] }]; #IO_L23N",
        ),
        (
            "basys3",
            "set_property PACKAGE_PIN U16 [get_ports led[0]]\n# set_property LOC V1 [get_ports led[0]]",
        ),
        ("basys3", 'set_property -dict {\n  PACKAGE_PIN u16\n} \\\r\n [get_ports -quiet "led\\[0\\]"]'),
        ("basys3", "set_property LOC U16 [get_ports {led[0]}] ;# it's {open"),
        ("pipistrello", 'NET "led<0>"\n  IOSTANDARD = LVTTL | LOC = "U16"; # NET "button" LOC = A1;'),
        ("pipistrello", "Net led(0) loc=U16;"),
    ],
)
def test_pins_are_read_as_people_write_them(board, text, tmp_path):
    (tmp_path / "pins").write_text(text)
    assert pins.of_board(replace(BOARDS[board], constraints_file=tmp_path / "pins")) == {"led[0]": "U16"}


def test_a_loader_that_shows_no_done_flag_is_said_to_be_old(fake, capsys):
    fake.install("vivado", "openFPGALoader")
    assert main(["build", *BASYS, "--no-core-run"]) == main(["flash", *BASYS]) == 0
    assert "too old" not in capsys.readouterr().err
    fake.will_report(loaded="Done\n")
    fails(capsys, 0, "too old to show whether the FPGA started", "flash", *BASYS)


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


def test_after_loading_each_core_must_give_the_builds_hash_and_known_answers(fake, monkeypatch, capsys):
    fake.install("vivado", "openFPGALoader")
    pair, port = ["--board", "basys3", "--core", "ttable32,tap8"], "sim://ttable32,tap8"
    assert main(["build", *pair, "--no-core-run"]) == main(["flash", *pair]) == 0
    assert "It was not checked" in capsys.readouterr().out
    fails(capsys, 1, "and not this build", "flash", *pair, "--port", port)
    with connect(port) as board:
        manifest = replace(
            Manifest.read("build/basys3-ttable32_tap8"), source_hash=board.identity.source_hash
        )
        assert proof.known_answers(board, manifest) == 13 + 10
    assert flash.confirm(manifest, BOARDS["basys3"], port) == port

    carry_out = Board.carry_out

    def with_a_bad_second_core(core, transfers):
        carry_out(core, transfers)
        transfers[0].text[-1] ^= core.identity.core == "tap8"

    monkeypatch.setattr(Board, "carry_out", with_a_bad_second_core)
    with pytest.raises(CheckError, match="tap8's AES-128 in ECB does not encrypt correctly"):
        flash.confirm(manifest, BOARDS["basys3"], port)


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
