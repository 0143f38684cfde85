"""The Xilinx estimate, on designs small enough to work out by hand from docs/estimates.md."""

import json
import math

import pytest
from tiny_designs import tiny

from slicecrypt.cli import main
from slicecrypt.rtl.design import Design
from slicecrypt.support.errors import InputError, UnsupportedError
from slicecrypt.synth import synthesize, xilinx
from slicecrypt.synth.artix7 import clock_estimate, limit_mhz
from slicecrypt.synth.mapping import NETLIST, Flow, mapped
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Cell, Netlist


def net(fanout):
    return 0.55 + 0.13 * math.log2(fanout)


def ns(*delays):
    return pytest.approx(sum(delays) + 0.06, abs=0.001)


def as_written(design):
    """The figures of a design that is already made of primitives, with no mapping."""
    folder = mapped(design, Flow(("read_verilog -lib +/xilinx/cells_sim.v", "hierarchy -check"), ()))
    netlist = Netlist.read(folder / NETLIST)
    return xilinx.measure(netlist, Names(netlist, folder), "xc7")


def test_a_lut_packs_with_its_flip_flop_and_the_clock_is_capped(tmp_path):
    got = synthesize(tiny(tmp_path, "input [5:0] a, output reg q", "always @(posedge clk) q <= ^a;"))
    assert (got.luts, got.ffs, got.bram36, got.slices, got.source) == (1, 1, 0, 1, "estimate")
    assert got.period_ns == ns(0.46, net(1), 0.124)
    assert got.fmax_mhz == 464
    assert [step.cell for step in got.path] == ["input", "LUT6", "FDRE.D"]


def test_an_inverter_is_free_and_a_muxf7_input_with_no_lut_costs_one(tmp_path):
    body = """wire l, m;
        LUT2 #(.INIT(6)) lut(.I0(a[0]), .I1(a[1]), .O(l));
        MUXF7 mux(.I0(l), .I1(a[2]), .S(a[3]), .O(m));
        INV inv(.I(m), .O(y));"""
    got = as_written(tiny(tmp_path, "input [3:0] a, output y", body))
    assert (got.luts, got.cells["INV"]) == (2, 1)
    assert got.period_ns == ns(0.46, net(1), 0.124, 0.24, net(1))


def test_a_carry_chain_is_slow_to_enter_and_quick_to_follow(tmp_path):
    body = """wire [3:0] co;
        CARRY4 low(.CI(1'b0), .CYINIT(1'b0), .DI(a), .S(4'hf), .CO(co), .O());
        CARRY4 high(.CI(co[3]), .CYINIT(1'b0), .DI(4'h0), .S(4'hf), .CO(), .O(y));"""
    got = as_written(tiny(tmp_path, "input [3:0] a, output [3:0] y", body))
    assert (got.luts, got.slices) == (8, 2)  # a constant on S takes a LUT too
    assert got.period_ns == ns(0.46, net(1), 0.55, 0.114, net(1))


def test_block_ram_counts_in_halves_and_lowers_the_cap(tmp_path):
    body = "reg [15:0] m [0:1023]; always @(posedge clk) if (w) m[a] <= d; else q <= m[a];"
    got = synthesize(tiny(tmp_path, "input w, input [9:0] a, input [15:0] d, output reg [15:0] q", body))
    assert got.bram36 == 0.5
    assert got.slices_with_bram == got.slices + 52
    assert got.period_ns == ns(2.46, net(1))


def test_a_ram32m_is_four_luts_and_a_shift_register_one(tmp_path):
    body = """wire s;
        SRLC32E srl(.CLK(clk), .CE(1'b1), .D(d), .A(a), .Q(s));
        RAM32M ram(.WCLK(clk), .WE(w), .ADDRA(a), .ADDRB(5'd0), .ADDRC(5'd0), .ADDRD(b),
            .DIA({s, s}), .DOA(y));"""
    got = as_written(tiny(tmp_path, "input w, d, input [4:0] a, b, output [1:0] y", body))
    assert (got.luts, got.slices) == (5, 2)
    assert got.period_ns == ns(1.6, net(2), 0.3)


@pytest.mark.parametrize(("pin", "setup"), [("D", 0), ("CE", 0.2), ("R", 0.43)])
def test_fan_out_and_setup_add_to_the_period(pin, setup):
    loads = [Cell(f"f{n}", "FDRE", {"C": [2], pin: [3]}, {"Q": [4 + n]}) for n in range(16)]
    netlist = Netlist("t", loads, {"clk": [2], "a": [3]}, {})
    assert clock_estimate(netlist, Names(netlist)).period_ns == ns(0.46, 0.55 + 4 * 0.13, setup)


def test_a_block_ram_with_its_output_register_is_quick_and_capped_at_388():
    ram = Cell("ram", "RAMB18E1", {"CLKARDCLK": [2]}, {"DOADO": [3]}, {"DOA_REG": "1"})
    netlist = Netlist("t", [ram], {"clk": [2]}, {"q": [3]})
    clock = clock_estimate(netlist, Names(netlist))
    assert (clock.period_ns, clock.fmax_mhz) == (ns(0.89, net(1)), 388)


@pytest.mark.parametrize(("family", "slices"), [pytest.param("xc6s", 3, marks=pytest.mark.slow), ("xc3s", 4)])
def test_older_families_have_slices_and_no_clock(tmp_path, family, slices):
    design = tiny(tmp_path, "input [7:0] a, b, output reg [7:0] q", "always @(posedge clk) q <= a ^ b;")
    got = synthesize(design, family)
    assert (got.luts, got.ffs, got.slices, got.fmax_mhz) == (8, 8, slices, None)


def test_a_kept_module_has_its_own_area(tmp_path):
    part = "module part(input a, b, output y); assign y = a & b; endmodule"
    body = "wire w; part p(a, b, w); assign y = w ^ c;"
    got = synthesize(tiny(tmp_path, "input a, b, c, output y", body, part, keep=("part",)), "asic")
    assert {row.module: row.gate_equivalents for row in got.modules} == {"t": 2, "part": 1.25}


_REFUSED = {
    "several clocks": "always @(posedge clk) p <= a[0]; always @(posedge b[0]) q <= a[1];",
    "falling clock edge": "always @(negedge clk) p <= a[0];",
    "clock made by logic": "always @(posedge clk & b[0]) p <= a[0];",
    "a latch at p": "always @* if (clk) p = a[0];",
    "black box": "missing m(a);",
    "combinational loop": "wire w = a[0] ^ (w & a[1]); always @* p = w;",
}
_PORTS = "input [15:0] a, b, output reg p, output reg [31:0] q"


@pytest.mark.parametrize(
    ("family", "reason"),
    [
        *(("asic", reason) for reason in _REFUSED),
        *(("xc7", reason) for reason in ("falling clock edge", "a latch at p", "black box")),
        *(
            pytest.param("xc7", reason, marks=pytest.mark.slow)
            for reason in ("several clocks", "clock made by logic", "combinational loop")
        ),
    ],
)
def test_what_the_method_does_not_cover_is_refused(tmp_path, family, reason):
    with pytest.raises(InputError, match=reason):
        synthesize(tiny(tmp_path, _PORTS, _REFUSED[reason]), family)


def test_two_clocks_of_one_clock_manager_are_timed_as_one(tmp_path):
    body = "wire fast, slow; MMCME2_BASE m(.CLKIN1(clk), .CLKOUT0(fast), .CLKOUT1(slow));"
    body += "always @(posedge fast) p <= a[0]; always @(posedge slow) q <= p;"
    assert synthesize(tiny(tmp_path, _PORTS, body)).ffs == 2


def test_a_dsp_block_is_refused(tmp_path):
    with pytest.raises(UnsupportedError, match="DSP block"):
        synthesize(tiny(tmp_path, _PORTS, "always @(posedge clk) q <= a * b;"))


def test_a_declared_black_box_is_refused(tmp_path):
    box = "(* blackbox *) module box(input a, output y); endmodule"
    with pytest.raises(UnsupportedError, match=r"black box \(box\)"):
        as_written(tiny(tmp_path, "input a, output y", "box b(a, y);", box))


def test_odd_paths_and_string_parameters_stay_text(tmp_path, capsys):
    folder = tmp_path / 'it\'s a "dir"; stat #$HOME'
    (folder / "inc; x").mkdir(parents=True)
    (folder / "inc; x" / "w.vh").write_text("`define W 3\n")
    source = folder / "-a b;c.v"
    source.write_text(
        '`include "w.vh"\nmodule t #(parameter S = "") (input c, input [7:0] a, output reg [`W-1:0] q);\n'
        'always @(posedge c) q <= S == "x; y" ? a : 0;\nendmodule\n'
    )
    options = ["--files", str(source), "-I", str(folder / "inc; x"), "-P", "S=x; y", "--json"]
    options += ["--family", "asic"]  # the quickest flow
    assert main(["synth", "--top", "t", *options]) == 0
    assert json.loads(capsys.readouterr().out)["ffs"] == 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--top", "t; stat"], "not a Verilog identifier"),
        (["--top", "t", "--keep", "a b"], "not a Verilog identifier"),
        (["--top", "absent"], "absent"),
        (["--top", "t", "--library", "st65"], "need --family asic"),
        ([], "give both --top and --files"),
    ],
)
def test_bad_options_get_one_line_and_status_2(tmp_path, capsys, options, message):
    (source,) = tiny(tmp_path, "output y", "assign y = clk;").files
    assert main(["synth", *options, "--files", str(source)]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


@pytest.mark.parametrize(
    ("body", "luts", "mhz"),
    [
        ("reg [7:0] m[0:15]; always @(posedge clk) m[a[3:0]] <= d; assign q = m[a[3:0]];", 8, 400),
        ("reg [5:0] m[0:15]; always @(posedge clk) m[a[7:4]] <= d; assign q = m[a[3:0]];", 4, 400),
    ],
    ids=["one port", "two ports"],
)
def test_lut_ram_caps_the_clock_and_one_port_takes_a_lut_a_bit(body, luts, mhz, tmp_path):
    source = tmp_path / "ram.v"
    source.write_text(f"module ram(input clk, input [7:0] a, d, output [7:0] q); {body} endmodule\n")
    figures = synthesize(Design("ram", (source,)))
    assert (figures.luts, figures.fmax_mhz) == (luts, mhz)


@pytest.mark.parametrize(
    ("name", "mode", "mhz"),
    [("rom", "WRITE_FIRST", 388), ("rom", "READ_FIRST", 339.6), ("rom.0.0", "", 339.6)],
)
def test_block_ram_that_is_inferred_or_reads_first_has_the_lower_limit(name, mode, mhz):
    cell = Cell(name, "RAMB18E1", {}, {}, {"WRITE_MODE_A": mode})
    assert limit_mhz(Netlist("top", [cell], {}, {})) == mhz
