"""The open flow: its timing and rewiring on a made-up die, its checks, and real routes."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
import small_die

from slicecrypt import route
from slicecrypt.cli import main
from slicecrypt.fpga import boards, replay
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.route import saved
from slicecrypt.route.decode import fasm, timing
from slicecrypt.route.decode.fabric import Fabric
from slicecrypt.route.die import xray
from slicecrypt.route.flow import prepare, toolchain
from slicecrypt.route.place import rewire
from slicecrypt.rtl import catalogue
from slicecrypt.rtl.design import Design
from slicecrypt.support import tools
from slicecrypt.support.errors import CheckError, LinkError, ToolError, UnsupportedError
from slicecrypt.synth import Figures, artix7, synthesize
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Cell, Netlist

needs_tools = pytest.mark.skipif(not toolchain.is_present(), reason="openXC7 is not installed")

#: A flip-flop, an inverter on the slowest pin of the next slice, and a flip-flop in the one after.
FASM = """
CLB_X0Y0.SLICEL_X0.AFFMUX.O6
INT_L_X0Y0.SLOW.LOGIC_OUTS1
INT_L_X1Y0.IMUX_A1.SLOW_END
CLB_X1Y0.SLICEL_X0.ALUT.INIT[63:0] = 64'h5555555555555555
INT_L_X1Y0.EAST.LOGIC_OUTS0
INT_L_X2Y0.IMUX_AX.EAST_END
CLB_X2Y0.SLICEL_X0.AFFMUX.AX
"""
#: An output pin that feeds one switch, and a track that feeds one.
PIN_NS, TRACK_NS = 1000 * 10e-6, (1000 + 200 / 2) * (40 + 10) * 1e-6


@pytest.fixture(scope="module")
def die(tmp_path_factory):
    return xray.die(small_die.write(tmp_path_factory.mktemp("db")), small_die.PART)


def worst(die, text):
    return timing.worst_path(Fabric(die, fasm.parse(text)), {("SLICE_X0Y0", "AFF"): "first"})


def test_a_path_is_the_sum_of_its_cells_switches_wires_and_pins(die):
    path = worst(die, FASM)
    first, second = PIN_NS + 1.0 + TRACK_NS + 0.2 + 0.5, PIN_NS + 0.1 + TRACK_NS + 0.2 + 0.217
    assert [(step.cell, step.net_ns, step.cell_ns) for step in path.steps] == [
        ("FF", 0, 0.456),
        ("LUT1", pytest.approx(first), 0.124),
        ("FF.D", pytest.approx(second), -0.138),
    ]
    assert path.steps[0].name == "first"
    assert path.delay_ns == pytest.approx(0.456 + first + 0.124 + second - 0.138)


def test_each_load_slows_a_net_and_a_pin_that_the_table_ignores_has_no_path(die):
    second_pin = FASM + "INT_L_X1Y0.IMUX_A6.SLOW_END\n"
    both = second_pin.replace("5555555555555555", "5555555500000000")
    assert worst(die, both).delay_ns == pytest.approx(worst(die, FASM).delay_ns + 1100 * 10e-6)
    only_a6 = second_pin.replace("5555555555555555", "00000000ffffffff")
    assert worst(die, only_a6).delay_ns == pytest.approx(worst(die, FASM).delay_ns - 0.5)


def test_rewiring_takes_the_fast_track_and_pin_and_turns_the_table_to_match(die):
    better = rewire.improve(FASM, die, floor_ns=0.1)
    features = fasm.parse(better)
    assert set(features["INT_L_X0Y0"]) == {"EAST.LOGIC_OUTS1"}
    assert set(features["INT_L_X1Y0"]) == {"IMUX_A6.EAST_END", "EAST.LOGIC_OUTS0"}
    assert features["CLB_X1Y0"]["SLICEL_X0.ALUT.INIT"] == 0xFFFFFFFF
    assert worst(die, better).delay_ns == pytest.approx(worst(die, FASM).delay_ns - 0.9 - 0.5)


def test_fasm_is_read_in_each_of_its_forms():
    text = "# note\nT_X0Y0.A.INIT[7:4] = 4'b1010\nT_X0Y0.A.INIT[0]\nT_X0Y0.B[3:0] = 4'hc\n"
    text += "T_X0Y0.C = 0\nT_X0Y0.D\n"
    assert fasm.parse(text) == {"T_X0Y0": {"A.INIT": 0xA1, "B": 12, "D": 1}}


def prepared(tmp_path, body):
    (tmp_path / "t.v").write_text(
        f"module t(input clk, input [13:0] a, input [8:0] d, output [8:0] q);\n{body}\nendmodule\n"
    )
    return route.job(synthesize(Design("t", (tmp_path / "t.v",)))).design


def test_a_lut_gets_each_net_once_with_no_constant_and_no_inverter(tmp_path):
    body = """wire n; INV i (.I(a[1]), .O(n));
    LUT4 #(.INIT(16'h8000)) l (.I0(a[0]), .I1(a[0]), .I2(1'b1), .I3(n), .O(q[0]));"""
    cells = prepared(tmp_path, body)["modules"]["top"]["cells"].values()
    (lut,) = (cell for cell in cells if cell["type"].startswith("LUT"))
    assert (lut["type"], lut["parameters"]["INIT"]) == ("LUT2", "0010")
    assert sum(cell["type"] == "FDRE" for cell in cells) == 3  # on the two inputs in use, and the output


def test_single_port_rams_with_one_address_share_a_slice_and_keep_their_own_data(tmp_path):
    pins = ", ".join(f".A{n}(a[{n}])" for n in range(6))
    body = "\n".join(
        f"RAM64X1S r{n} (.WCLK(clk), .WE(a[{13 if n < 5 else 12}]), {pins}, .D(d[{n}]), .O(q[{n}]));"
        for n in range(6)
    )
    cells = prepared(tmp_path, body)["modules"]["top"]["cells"].values()
    rams = [cell["connections"] for cell in cells if cell["type"].startswith("RAM")]
    lanes = [[(*ram[f"DI{x}"], *ram[f"DO{x}"]) for x in "DCBA" if f"DO{x}" in ram] for ram in rams]
    assert sorted(map(len, lanes)) == [1, 1, 4]
    ports = Netlist.read(synthesize(Design("t", (tmp_path / "t.v",))).netlist)
    assert {pair for ram in lanes for pair in ram} == set(
        zip(ports.inputs["d"][:6], ports.outputs["q"][:6], strict=True)
    )
    with pytest.raises(UnsupportedError, match="LUT RAM with initial contents"):
        prepared(tmp_path, body.replace("RAM64X1S r2", "RAM64X1S #(.INIT(64'h10)) r2"))


def test_a_netlist_that_the_router_would_spoil_is_refused(tmp_path):
    memory = """reg [8:0] words[0:4095]; reg [8:0] out; assign q = out;
    always @(posedge clk) begin if (a[13]) words[a[11:0]] <= d; out <= words[a[12:1]]; end"""
    with pytest.raises(UnsupportedError, match="words is a RAMB36 used 9 bits wide"):
        prepared(tmp_path, memory)
    twice = Cell("and", "LUT2", {"I0": [2], "I1": [2]}, {"O": [3]})
    with pytest.raises(UnsupportedError, match="one net on two pins"):
        prepare.check([twice], Names(Netlist("t", [twice], {}, {})))
    cells = {n: {"type": "SRL16E", "connections": {"CE": [n]}} for n in (2, 3)}
    with pytest.raises(UnsupportedError, match="different enables"):
        prepare.check_shift_enables({"modules": {"top": {"cells": cells}}})


@pytest.fixture
def no_router(monkeypatch):
    find = tools.find
    monkeypatch.setattr(tools, "find", lambda name: None if name in toolchain.ROUTERS else find(name))


@pytest.mark.parametrize(
    "argv",
    [
        ["synth", "tap8", "--route"],
        ["compare", "tap8", "--route"],
        ["bench", "--port", "sim://tap8", "--route"],
        ["build", "--board", "basys3", "--core", "tap8", "--tool", "openxc7", "--no-fit-check"],
    ],
)
def test_without_the_tools_it_says_what_to_install(argv, no_router, capsys):
    assert main(argv) == 3
    assert "install openXC7" in capsys.readouterr().err


@pytest.mark.parametrize(
    "options", [["--seeds", "3"], ["--route", "--seeds", "0"], ["--route", "--family", "asic"]]
)
def test_seeds_need_a_route_and_a_route_needs_artix_7(options):
    assert main(["synth", "tap8", *options]) == 2


@pytest.mark.parametrize("current", [True, False])
def test_each_router_is_found_by_its_installers_layout_and_gets_its_own_command_line(
    current, tmp_path, monkeypatch
):
    (tmp_path / "bin").mkdir()
    router = tmp_path / "bin" / "nextpnr-xilinx"
    router.write_text(f"#!/bin/sh\necho 'xilinx (Version 1.2-gabc) {'--vopt' if current else '--xdc'}'\n")
    router.chmod(0o755)
    monkeypatch.setattr(tools, "find", lambda name: router if Path(name).name == router.name else None)
    for name in ("PRJXRAY_DB_DIR", "XRAY_DATABASE_DIR", "NEXTPNR_XILINX_DIR", "CHIPDB", "ARTIX7_CHIPDB"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(toolchain, "_SNAP", tmp_path)
    with pytest.raises(ToolError, match="set PRJXRAY_DB_DIR"):
        toolchain.find()
    small_die.write(tmp_path / "share/nextpnr/prjxray-db")
    found = toolchain.find()
    assert found.versions()["nextpnr"] == "1.2-gabc"
    if not current:
        with pytest.raises(ToolError, match=r"needs the chip database xc7a35tcsg324\.bin"):
            found.part_options("xc7a35ticsg324-1L")
        (tmp_path / "xc7a35tcsg324.bin").touch()
        monkeypatch.setenv("CHIPDB", str(tmp_path))
    assert [*found.part_options("xc7a35ticsg324-1L"), *found.file_option("fasm", "f")] == (
        ["--device", "xc7a35tcsg324-1", "-o", "fasm=f"]
        if current
        else ["--chipdb", tmp_path / "xc7a35tcsg324.bin", "--fasm", "f"]
    )


def test_a_saved_route_outlives_a_comment_but_no_change_to_the_design(tmp_path):
    source, path = tmp_path / "t.v", tmp_path / "figures.json"
    design = Design("t", (source,))
    source.write_text('module t(output q); assign q = "a b"; endmodule\n')
    estimate = Figures("t", "xc7", 1, 0, 0, 1, 400.0, "estimate")
    entry = saved.Entry(
        saved.design_hash(design), estimate, replace(estimate, source="routed", seeds=((1, 400.0),))
    )
    saved.write({"t": entry}, path)
    source.write_text('// A note.\nmodule t (output q);\r\n\tassign q="a b"; /* why */\nendmodule')
    assert saved.find(design, path) == entry
    assert saved.find(replace(design, parameters={"N": 1}), path) is None
    source.write_text('module t(output q); assign q = "a  b"; endmodule\n')
    assert saved.find(design, path) is None


def test_no_saved_clock_is_above_a_limit_of_the_part():
    entries = saved.read()
    assert any(entry.routed for entry in entries.values())
    for name, entry in entries.items():
        for figures in filter(None, (entry.estimate, entry.routed)):
            lut_ram = any(cell.startswith("RAM") and cell[3].isdigit() for cell in figures.cells)
            limit = artix7.CAP_WITH_BLOCK_RAM_MHZ if figures.bram36 else 400 if lut_ram else artix7.CAP_MHZ
            assert figures.fmax_mhz <= limit, name


@needs_tools
@pytest.mark.slow
@pytest.mark.parametrize("name", ["tap8", "duo32"])
def test_a_real_route_is_near_the_estimate_and_is_the_median_of_its_seeds(name, capsys):
    assert main(["synth", name, "--route", "--seeds", "3", "--json"]) == 0
    routed, estimate = json.loads(capsys.readouterr().out), synthesize(catalogue.find(name).design)
    assert routed["source"] == "routed" and routed["path"]
    assert [routed["slices"], routed["fmax_mhz"]] == sorted(routed["seeds"], key=lambda s: s[1] / s[0])[1]
    assert estimate.luts / 8 <= routed["slices"] <= 1.3 * estimate.slices
    assert 0.6 <= routed["fmax_mhz"] / estimate.fmax_mhz <= 1.3


@needs_tools
@pytest.mark.slow
@pytest.mark.parametrize(
    ("board", "core"),
    [
        *(("arty_a7_35", core) for core in ("ttable32", "tower128", "ring128", "duo32", "tap8")),
        ("basys3", "ring32"),
    ],
)
def test_a_bitstream_closes_at_its_default_clock_and_gives_known_answers(board, core, tmp_path, capsys):
    argv = ["build", "--board", board, "--core", core, "--tool", "openxc7", "--simulate", "--json"]
    assert main([*argv, "--dir", str(tmp_path / "b")]) == 0
    built = json.loads(capsys.readouterr().out)
    assert built["wns_ns"] >= 0 and built["known_answers"] >= 3


@needs_tools
@pytest.mark.slow
def test_a_missed_clock_leaves_no_bitstream_and_a_spoilt_one_fails_in_simulation(tmp_path):
    argv = [
        "build",
        "--board",
        "arty_a7_35",
        "--core",
        "ttable32",
        "--tool",
        "openxc7",
        "--dir",
        str(tmp_path / "b"),
    ]
    assert main(argv) == 0
    manifest = Manifest.read(tmp_path / "b")
    features = fasm.parse((manifest.folder / "slicecrypt.fasm").read_text())
    for tile in features.values():
        tile.update({name: 0 for name in tile if ".INIT_0" in name})
    with pytest.raises((CheckError, LinkError)):
        replay.known_answers_of(features, manifest, boards.find("arty_a7_35"), catalogue.find("ttable32"))
    assert main([*argv, "--clock", "300"]) == 1
    assert not manifest.bitstream.exists()
