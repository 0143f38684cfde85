"""Gate equivalents against the papers' cell areas, and delays against a library small enough to read."""

from pathlib import Path

import pytest
from tiny_designs import tiny

from slicecrypt.support.errors import InputError
from slicecrypt.synth import libraries, synthesize

OSU018 = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")

_ONE_OF_EACH = """
    assign y = {~(a[0] & a[1]), a[2] & a[3], a[4] ^ a[5], a[6] ? a[7] : a[8]};
    always @(posedge clk) begin q[0] <= a[9]; if (a[10]) q[1] <= a[11]; end"""


@pytest.mark.parametrize(
    ("library", "area"),
    [("st65", 1 + 1.25 + 2 + 2 + 3.75 + 5), ("tsmc180", 1 + 1.25 + 2.75 + 2.4 + 6 + (6 + 2.4))],
)
def test_each_cell_has_the_area_that_its_paper_gives(tmp_path, library, area):
    design = tiny(tmp_path, "input [11:0] a, output [3:0] y, output reg [1:0] q", _ONE_OF_EACH)
    got = synthesize(design, "asic", library)
    assert got.gate_equivalents == pytest.approx(area)
    assert (got.ffs, got.gate_levels, got.fmax_mhz, got.library) == (2, 1, None, library)


def test_flip_flops_with_one_enable_share_a_clock_gate_where_that_is_smaller(tmp_path):
    body = "always @(posedge clk) begin if (!e) q <= d; if (f) r <= d[0]; end"
    design = tiny(tmp_path, "input e, f, input [7:0] d, output reg [7:0] q, output reg r", body)
    assert synthesize(design, "asic", "tsmc180_gated").gate_equivalents == pytest.approx(
        8 * 6 + (6 + 1.25) + 0.75 + (6 + 2.4)
    )


def test_an_asynchronous_reset_is_paid_for_in_gates(tmp_path):
    body = "always @(posedge clk or posedge r) if (r) q <= 0; else q <= d;"
    got = synthesize(tiny(tmp_path, "input r, d, output reg q", body), "asic")
    assert got.ffs == 1
    assert got.gate_equivalents > 3.75


def _liberty() -> str:
    """In ps. Every delay is its base plus 100 for each unit of load, and every input pin is one unit."""

    def arc(pin, base, kind="combinational"):
        rows = f'values ("{base}, {base + 200}", \\\n "{base}, {base + 200}");'
        tables = " ".join(f"{name} (t) {{ {rows} }}" for name in ("cell_rise", "cell_fall"))
        slews = " ".join(f'{n}_transition (t) {{ values ("9, 9", "9, 9"); }}' for n in ("rise", "fall"))
        return f'timing () {{ related_pin : "{pin}"; timing_type : {kind}; {tables} {slews} }}\n'

    def pin(name, more=""):
        return f"pin ({name}) {{ direction : input; capacitance : 1; {more} }}\n"

    def gate(name, area, inputs, function, base):
        arcs = "".join(arc(p, base) for p in inputs)
        output = f'pin (Y) {{ direction : output; function : "{function}";\n{arcs} }}'
        return f"cell ({name}) {{ area : {area};\n{''.join(map(pin, inputs))}{output} }}\n"

    setup = """timing () { related_pin : "C"; timing_type : setup_rising;
        rise_constraint (scalar) { values ("50"); } }"""
    return f"""library (toy) {{ time_unit : "1ps"; capacitive_load_unit (1, ff); /* a comment */
        lu_table_template (t) {{ variable_1 : input_net_transition; variable_2 : total_output_net_capacitance;
            index_1 ("0, 100"); index_2 ("0, 2"); }}
        {gate("buf", 8, "A", "A", 300)} {gate("inv", 2, "A", "!A", 100)}
        {gate("nand", 4, "AB", "(!(A B))", 200)} {gate("nor", 6, "AB", "!(A+B)", 400)}
        cell (dff) {{ area : 18; ff (S, SN) {{ clocked_on : "C"; next_state : "D"; }}
            {pin("C")} {pin("D", setup)}
            pin (Q) {{ direction : output; function : "S"; {arc("C", 1000, "rising_edge")} }} }}
    }}"""


def test_a_liberty_file_gives_area_in_nands_and_delay_at_each_load(tmp_path):
    library = tmp_path / "my cells; v2.lib"
    library.write_text(_liberty(), encoding="utf-16")
    body = "reg p; always @(posedge clk) begin p <= a; q <= ~(p & b); end"
    got = synthesize(tiny(tmp_path, "input a, b, output reg q", body), "asic", library)
    assert got.gate_equivalents == (2 * 18 + 4) / 4
    assert got.period_ns == pytest.approx(1.1 + 0.3 + 0.05)
    assert [step.cell for step in got.path] == ["dff", "nand", "dff.D"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "not a whole Liberty file"),
        (_liberty()[:900], "not a whole Liberty file"),
        (_liberty().replace('"9, 9", ', ""), "not a whole Liberty file"),
        (_liberty().replace("(!(A B))", "A B"), "no two-input NAND"),
    ],
    ids=["empty", "cut short", "short table", "no NAND"],
)
def test_a_bad_liberty_file_is_refused(tmp_path, text, message):
    (tmp_path / "x.lib").write_text(text)
    with pytest.raises(InputError, match=message):
        libraries.load(tmp_path / "x.lib")


@pytest.mark.skipif(not OSU018.exists(), reason="qflow-tech-osu018 is not installed")
def test_a_real_library_gives_its_own_flip_flop_area_and_a_clock(tmp_path):
    body = "reg p; always @(posedge clk) begin p <= a; q <= p; end"
    got = synthesize(tiny(tmp_path, "input a, output reg q", body), "asic", OSU018)
    assert got.gate_equivalents == 2 * 96 / 24
    assert 0.2 < got.period_ns < 0.5


def test_a_parameter_reaches_a_top_with_a_wire_array_on_its_instances(tmp_path):
    body = """parameter N = 1; wire w [0:N]; assign w[0] = a, y = w[N]; genvar i;
        generate for (i = 0; i < N; i = i + 1) begin : g part p(clk, w[i], w[i + 1]); end endgenerate"""
    part = "module part(input clk, a, output reg y); always @(posedge clk) y <= a; endmodule"
    assert synthesize(tiny(tmp_path, "input a, output y", body, part, parameters={"N": 3}), "asic").ffs == 3
