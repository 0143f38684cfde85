"""Users' own cores: other languages, the adapter, and the example of docs/own-core.md."""

import shutil

import pytest

from slicecrypt.bench import simulated_cycles
from slicecrypt.check import check
from slicecrypt.energy.gates import Simulator
from slicecrypt.rtl import catalogue
from slicecrypt.rtl.catalogue import Core
from slicecrypt.rtl.design import Design
from slicecrypt.rtl.hdl import as_verilog
from slicecrypt.support import tools
from slicecrypt.support.errors import CheckError, InputError
from slicecrypt.support.paths import HW, ROOT
from slicecrypt.synth import asic, libraries, synthesize
from slicecrypt.synth.names import Names
from slicecrypt.synth.netlist import Netlist

EXAMPLE = ROOT / "examples" / "own_core"
needs_ghdl = pytest.mark.skipif(not tools.find("ghdl"), reason="ghdl is not installed")

_SYSTEMVERILOG = """`include "shape.svh"
module part (input logic a, b, output logic y); assign y = a & b; endmodule
module Top #(parameter int N = 1) (input logic clk, input shape::pair_t [N-1:0] d, output logic [N-1:0] q);
    for (genvar i = 0; i < N; i++) begin : each
        logic y;
        part p (.a(d[i].a), .b(d[i].b), .y);
        always_ff @(posedge clk) q[i] <= y;
    end
endmodule
"""
_VHDL = """library ieee; use ieee.std_logic_1164.all;
entity Part is port (input, reg : in std_logic; output : out std_logic); end; -- keywords in Verilog
architecture rtl of Part is begin output <= input and reg; end;
library ieee; use ieee.std_logic_1164.all;
entity Top is
    generic (N : positive := 2);
    port (clk : in std_logic; a, b : in std_logic_vector(N - 1 downto 0);
          q : out std_logic_vector(N - 1 downto 0));
end;
architecture rtl of Top is
    signal y : std_logic_vector(N - 1 downto 0);
begin
    each : for i in y'range generate p : entity work.Part port map (a(i), b(i), y(i)); end generate;
    process (clk) begin if rising_edge(clk) then q <= y; end if; end process;
end;
"""


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / "my 'files'; x" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    return write


def areas(design):
    return {row.module: row.gate_equivalents for row in synthesize(design, "asic").modules}


def test_plain_verilog_comes_back_unchanged():
    design = catalogue.find("tower128").design
    assert as_verilog(design) is design


def test_systemverilog_takes_packages_include_paths_parameters_and_keep(write):
    header = write("inc/shape.svh", "package shape; typedef struct packed {logic a, b;} pair_t; endpackage\n")
    design = Design("Top", (write("a b.sv", _SYSTEMVERILOG),), {"N": 3}, (header.parent,), keep=("part",))
    assert areas(design) == {"Top": 3 * 3.75, "part": 3 * 1.25}


@needs_ghdl
def test_vhdl_takes_generics_and_keep(write):
    design = Design("Top", (write("a b.vhd", _VHDL),), {"N": 3}, keep=("Part",))
    assert areas(design) == {"Top": 3 * 3.75, "part": 3 * 1.25}


@needs_ghdl
def test_verilog_can_instantiate_vhdl(write):
    wrapper = (
        "module w(input c, input [1:0] a, b, output [1:0] q); Top t(.clk(c), .a(a), .b(b), .q(q)); endmodule"
    )
    design = Design("w", (write("w.v", wrapper), write("top.vhdl", _VHDL)))
    assert sum(areas(design).values()) == 2 * (3.75 + 1.25)


@needs_ghdl
def test_a_vhdl_case_statement_keeps_its_others_branch(write):
    source = """library ieee; use ieee.std_logic_1164.all;
    entity t is port (s : in std_logic_vector(1 downto 0); a, b : in std_logic; y : out std_logic); end;
    architecture rtl of t is begin
        with s select y <= a when "00", a when "01", b when others;
    end;"""
    assert synthesize(Design("t", (write("t.vhd", source),)), "asic").cells == {"MUX": 1}


@needs_ghdl
def test_a_full_vhdl_case_with_a_null_branch_is_no_latch(write):
    source = """library ieee; use ieee.std_logic_1164.all;
    entity t is port (s : in std_logic_vector(1 downto 0); y : out std_logic); end;
    architecture rtl of t is begin
        process (s) begin case s is
            when "00" => y <= '0'; when "01" => y <= '0'; when "10" => y <= '0'; when "11" => y <= '1';
            when others => null;
        end case; end process;
    end;"""
    assert synthesize(Design("t", (write("t.vhd", source),)), "asic").cells == {"AND": 1}


@needs_ghdl
def test_wide_vhdl_constants_and_signed_shifts_keep_their_values(write):
    source = """library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;
    entity t is port (s : in unsigned(1 downto 0); y : out signed(39 downto 0)); end;
    architecture rtl of t is
        signal k : signed(39 downto 0);
    begin
        with s select k <= x"0000000001" when "00", x"f23456789a" when "01", (others => '0') when others;
        y <= shift_right(k, to_integer(s));
    end;"""
    netlist = Netlist.read(synthesize(Design("t", (write("t.vhd", source),)), "asic").netlist)
    sim = Simulator(netlist, asic.gate_graph(netlist, Names(netlist), libraries.load("st65")).ordered_nets())
    for s, y in enumerate((1, 0xF91A2B3C4D, 0, 0)):
        sim.step({"s": s})
        assert sim.read("y") == y


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("bad file.sv", "module t (input logic a);\n assign = 1;\nendmodule\n"),
        pytest.param("bad file.vhd", "entity t is\n port (a : in nothing);\nend;\n", marks=needs_ghdl),
    ],
    ids=["SystemVerilog", "VHDL"],
)
def test_an_error_in_the_source_names_the_users_file_and_line(write, name, text):
    with pytest.raises(InputError, match=f"{name}:2"):
        as_verilog(Design("t", (write(name, text),)))


def test_the_example_keeps_the_core_interface_and_the_adapter_adds_no_cycle():
    (timing,) = check(catalogue.find("my_aes", [EXAMPLE / "cores.toml"])).timings
    assert timing.cycles_per_block == 11


@pytest.mark.slow
def test_the_example_runs_on_the_virtual_board_at_its_own_pace():
    counts = simulated_cycles(catalogue.find("my_aes", [EXAMPLE / "cores.toml"]))
    assert {count.cycles_per_block for count in counts if count.mode == "ctr"} == {11}


def test_the_example_fails_with_a_fault_in_it(tmp_path):
    source = shutil.copytree(EXAMPLE, tmp_path / "copy") / "my_aes.sv"
    source.write_text(source.read_text().replace("(c+1)%4", "c"))
    with pytest.raises(CheckError, match="expected"):
        check(catalogue.find("my_aes", [source.parent / "cores.toml"]))


def test_the_adapter_serves_long_keys_key_setup_and_a_held_block():
    files = tuple(HW / "test" / f"slicecrypt_{name}_core.v" for name in ("slow_key", "model"))
    core = Core("slow_key", files[0].stem, 128, files, decrypt=True, key_bits=(128, 192, 256))
    assert len(check(core).timings) == 6
