"""The Verilog of the composite-field S-box, in its ten forms, and of the maps of Mathew's field."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from slicecrypt.dev.gen import banner
from slicecrypt.dev.gen.circuit import Circuit, Level, best_cuts, levels
from slicecrypt.dev.gen.composite_field import BYTE, Composite, map_circuit, smallest, smallest_native
from slicecrypt.support.paths import RTL

#: Wang's names for the ten forms, with the parameters that give them.
FORMS = {
    "NP": {"STAGES": 1, "AT_GATES": 0},
    **{f"P{stages}": {"STAGES": stages, "AT_GATES": 0} for stages in range(2, 5)},
    **{f"G{stages}": {"STAGES": stages, "AT_GATES": 1} for stages in range(2, 8)},
}


def files() -> dict[Path, str]:
    texts = {"sbox_composite": _pipelined(), "sbox_native": _native(), "native_map": _maps()}
    return {RTL / "field" / f"slicecrypt_{name}.v": banner(__name__) + text for name, text in texts.items()}


def _fill(items: Iterable[str], indent: int, hang: int = 0) -> str:
    """As many items to a line as fit."""
    text = " ".join(item.replace(" ", "\0") for item in items)
    lines = textwrap.fill(text, 110, initial_indent=" " * indent, subsequent_indent=" " * (indent + hang))
    return lines.replace("\0", " ") + "\n"


def _listed(before: str, names: Sequence[str], after: str, indent: int) -> str:
    return _fill(f"{before}{', '.join(names)}{after}".replace(", ", ",\n").split("\n"), indent, hang=4)


def _describe(field: Composite) -> str:
    return f"c = {field.c:x}, and in AES's field z = {field.z:02x} and y = {field.y:02x}"


def _body(circuit: Circuit, cuts: Mapping[int, Level], indent: int) -> str:
    """One process for all lanes: bit n of each signal belongs to byte n."""
    order = levels(circuit)
    margin, inner = " " * indent, indent + 4
    planes = [f"y{i}" for i in range(8)]
    gates = [gate.name for _, component in circuit.components for gate in component]
    text = _listed("reg [LANES-1:0] ", [*BYTE, *planes, *gates], ";", indent)
    text += f"{margin}integer n;\n\n{margin}always @* begin\n"

    def each_lane(names: list[str], statement: str) -> str:
        lane = ", ".join(f"{name}[n]" for name in reversed(names))
        return f"{margin}    for (n = 0; n < LANES; n = n + 1)\n{margin}        {statement.format(lane)}\n"

    text += each_lane(BYTE, "{{{}}} = x[8*n+:8];")
    for n, level in enumerate(order):
        text += f"\n{margin}    // {level.title}\n" if level.title else ""
        text += _fill((f"{g.name} = {g.inputs[0]} {g.operator} {g.inputs[1]};" for g in level.gates), inner)
        if n in cuts:
            text += f"{margin}    if (CUTS[{n}]) begin\n"
            text += _listed(f"d{n} = {{", level.live, "};", inner + 4)
            text += _listed("{", level.live, f"}} = q{n};", inner + 4)
            text += f"{margin}    end\n"
    signs = ["~" * (circuit.inverted >> i & 1) for i in range(8)]
    text += _fill((f"y{i} = {signs[i]}{name};" for i, name in enumerate(circuit.outputs)), inner)
    return text + each_lane(planes, "y[8*n+:8] = {{{}}};") + f"{margin}end\n"


def _pipelined() -> str:
    circuit = smallest().sbox()
    order = levels(circuit)
    choices, used = "", set[int]()
    for name, form in FORMS.items():
        if form["STAGES"] > 1:
            cuts = best_cuts(order, form["STAGES"], at_gates=bool(form["AT_GATES"]))
            used.update(cuts)
            choices += (
                f"        STAGES == {form['STAGES']} && AT_GATES == {form['AT_GATES']} ? "
                f"{len(order)}'b{sum(1 << cut for cut in cuts):0{len(order)}b} :  // {name}\n"
            )
    places = {n: order[n] for n in sorted(used)}
    registers = "".join(f"    reg [{len(at.live)}*LANES-1:0] d{n}, q{n};\n" for n, at in places.items())
    return f"""\
// The AES S-box in GF((2^4)^2), on LANES bytes, in the ten forms of Wang's chapter 5: unpipelined, cut
// between components into 2 to 4 stages, or cut between gates into 2 to 7. y follows x by STAGES - 1 cycles.
//
// The circuit is written once, level by level. Where a form cuts it, the signals that are live go into a
// register, and the gates below read that register's output under the same names.
// Here {_describe(smallest())}.
`default_nettype none

module slicecrypt_sbox_composite #(
    parameter LANES    = 1,
    parameter STAGES   = 1,
    parameter AT_GATES = 0
) (
    /* verilator lint_off UNUSED */
    input  wire               clk,
    /* verilator lint_on UNUSED */
    input  wire [8*LANES-1:0] x,
    output reg  [8*LANES-1:0] y
);
    // Bit n puts a register after level n.
    localparam [{len(order) - 1}:0] CUTS =
{choices}        {len(order)}'b0;

    generate
        if (STAGES != 1 && CUTS == 0) begin : bad_parameters
            error_the_sbox_has_1_to_4_stages_or_2_to_7_with_AT_GATES stop ();
        end
    endgenerate

    /* verilator lint_off UNUSED */
    /* verilator lint_off UNDRIVEN */
{registers}    /* verilator lint_on UNDRIVEN */
    /* verilator lint_on UNUSED */

    always @(posedge clk) begin
{_fill((f"if (CUTS[{n}]) q{n} <= d{n};" for n in places), 8)}    end

{_body(circuit, places, 4)}endmodule

`default_nettype wire
"""


def _native() -> str:
    return f"""\
// The AES S-box for a core that keeps its state in GF((2^4)^2), as Mathew's does: no isomorphism at either
// end. Here {_describe(smallest_native())}.
`default_nettype none

module slicecrypt_sbox_native #(
    parameter LANES = 1
) (
    input  wire [8*LANES-1:0] x,
    output reg  [8*LANES-1:0] y
);
{_body(smallest_native().sbox(native=True), {}, 4)}endmodule

`default_nettype wire
"""


def _maps() -> str:
    branches = "".join(
        f'        if (MAP == "{name}") begin : {name}\n{_body(map_circuit(matrix), {}, 12)}        end\n'
        for name, matrix in smallest_native().maps().items()
    )
    return f"""\
// Linear maps of the field of slicecrypt_sbox_native, on LANES bytes: "into" it from AES's field, "back",
// and "twice", which is what doubling becomes there.
`default_nettype none

module slicecrypt_native_map #(
    parameter [39:0] MAP   = "into",
    parameter        LANES = 1
) (
    input  wire [8*LANES-1:0] x,
    output reg  [8*LANES-1:0] y
);
    generate
{branches}    endgenerate
endmodule

`default_nettype wire
"""
