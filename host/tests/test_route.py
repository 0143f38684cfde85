"""The open flow: its checks of a netlist, its tools, and real routes."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
import small_die

from slicecrypt import route
from slicecrypt.cli import main
from slicecrypt.route import saved
from slicecrypt.route.decode import fasm
from slicecrypt.route.flow import prepare, toolchain
from slicecrypt.rtl import catalogue
from slicecrypt.rtl.design import Design
from slicecrypt.support import tools
from slicecrypt.support.errors import ToolError, UnsupportedError
from slicecrypt.synth import Figures, artix7, synthesize
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Cell, Netlist

needs_tools = pytest.mark.skipif(not toolchain.is_present(), reason="openXC7 is not installed")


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


@pytest.fixture
def no_router(monkeypatch):
    find = tools.find
    monkeypatch.setattr(tools, "find", lambda name: None if name in toolchain.ROUTERS else find(name))


@pytest.mark.parametrize(
    "argv",
    [
        ["synth", "tap8", "--route", "--seeds", "9"],  # more than are saved
        ["compare", "tap8", "--route", "--seeds", "9"],
        ["bench", "--port", "sim://ttable32", "--route", "--seeds", "9"],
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


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a stand-in for nextpnr, which has no part unless it is given a chip database."""
    for name in ("PRJXRAY_DB_DIR", "XRAY_DATABASE_DIR", "NEXTPNR_XILINX_DIR", "CHIPDB", "ARTIX7_CHIPDB"):
        monkeypatch.delenv(name, raising=False)

    def make(name, says="xilinx --vopt"):
        router = tmp_path / "bin" / name
        router.parent.mkdir(exist_ok=True)
        script = f'case "$*" in --device*--chipdb*) ;; --device*) exit 1;; *) echo {says};; esac'
        router.write_text(f"#!/bin/sh\n{script}\n")
        router.chmod(0o755)
        monkeypatch.setattr(tools, "find", lambda wanted: router if Path(wanted).name == name else None)
        return router

    return make


@pytest.mark.parametrize(
    ("name", "database", "chipdb"),
    [
        ("nextpnr-xilinx", "share/nextpnr/external/prjxray-db", "chipdb/chipdb-small.bin"),
        ("nextpnr-himbaechel", "share/prjxray-db", "share/nextpnr/himbaechel/xilinx/chipdb-small.bin"),
        ("nextpnr-himbaechel", "share/nextpnr/prjxray-db", "elsewhere/xc7a35tcsg324.bin"),
    ],
)
def test_the_tools_are_found_as_each_installer_lays_them_out(
    name, database, chipdb, install, tmp_path, monkeypatch
):
    install(name)
    with pytest.raises(ToolError, match="set PRJXRAY_DB_DIR"):
        toolchain.find()
    small_die.write(tmp_path / database)
    found, part = toolchain.find(), "xc7a35ticsg324-1L"
    with pytest.raises(UnsupportedError, match=f"does not have the part {part}"):
        found.require_part(part)
    (tmp_path / chipdb).parent.mkdir(parents=True)
    (tmp_path / chipdb).touch()
    monkeypatch.setenv("ARTIX7_CHIPDB", str(tmp_path / "elsewhere"))
    assert found.part_options(part) == ["--device", "xc7a35tcsg324-1", "--chipdb", tmp_path / chipdb]
    found.require_part(part)
    with pytest.raises(UnsupportedError, match="does not have the part xc7a100t"):
        found.require_part("xc7a100tcsg324-1")


def test_the_older_router_is_told_apart(install):
    install("nextpnr-xilinx", "--xdc")
    with pytest.raises(ToolError, match=r"too old.*install openXC7"):
        toolchain.find()


def test_new_tools_make_new_routes_though_they_have_no_version(install, tmp_path):
    router = install("nextpnr-himbaechel")
    database = small_die.write(tmp_path / "share/prjxray-db")
    found = toolchain.find()
    assert set(found.versions().values()) == {"unknown"}
    seen = {found.fingerprint(small_die.PART)}
    for path in (router, database / "artix7/small/tileconn.json", database / "artix7/tile_type_CLB.json"):
        path.write_text(path.read_text() + "\n")
        seen.add(found.fingerprint(small_die.PART))
    assert len(seen) == 4


@pytest.mark.parametrize(
    ("name", "old", "new", "same"),
    [
        ("place/anneal.cpp", "STEPS = 150", "STEPS = 151", False),
        ("die/delays.py", "= 0.035", "= 0.036", False),
        ("place/anneal.cpp", "// ---- Cost", "// Prices\n\n", True),
        ("die/delays.py", "The delays inside", "Delays in", True),
        ("die/delays.py", "= 0.035", "= 0.035  # a note", True),
        ("flow/toolchain.py", "ROUTERS =", "OTHER = ROUTERS =", True),
    ],
)
def test_routes_go_stale_with_the_code_that_makes_them_and_with_nothing_else(name, old, new, same, tmp_path):
    copy = shutil.copytree(Path(route.__file__).parent, tmp_path / "route")
    text = (copy / name).read_text()
    assert old in text
    (copy / name).write_text(text.replace(old, new))
    assert (route.revision(copy) == route.revision()) == same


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
@pytest.mark.parametrize("name", ["duo32"])
def test_a_real_route_is_near_the_estimate_and_is_the_median_of_its_seeds(name, capsys):
    assert main(["synth", name, "--route", "--seeds", "3", "--json"]) == 0
    routed, estimate = json.loads(capsys.readouterr().out), synthesize(catalogue.find(name).design)
    assert routed["source"] == "routed" and routed["path"]
    assert [routed["slices"], routed["fmax_mhz"]] == sorted(routed["seeds"], key=lambda s: s[1] / s[0])[1]
    assert estimate.luts / 8 <= routed["slices"] <= 1.3 * estimate.slices
    assert 0.6 <= routed["fmax_mhz"] / estimate.fmax_mhz <= 1.3
