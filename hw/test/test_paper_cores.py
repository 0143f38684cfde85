"""The cores from the papers, against the papers' cycles and areas, and the S-box in all its forms."""

import pytest

from slicecrypt.dev.gen.aes_field import SBOX
from slicecrypt.dev.gen.circuit import best_cuts, levels
from slicecrypt.dev.gen.composite_field import smallest
from slicecrypt.dev.gen.composite_rtl import FORMS
from slicecrypt.dev.papers import Lab, reported
from slicecrypt.dev.papers.lab import datapath, module, whole
from slicecrypt.rtl import catalogue
from slicecrypt.support import tools

LAB = Lab()
YU, WANG = reported()["yu_aagaard"], reported()["wang"]
WANG_CYCLES = {name: row["cycles"] for name, row in (WANG["datapaths"] | WANG["compact"]).items()}
del WANG_CYCLES["hamalainen8"]  # ours is Yu and Aagaard's, with no overlap of loading and unloading

SBOX_BENCH = """
module bench;
    reg clk = 0;
    reg [7:0] x = 0;
    wire [15:0] y;
    slicecrypt_sbox_composite #(.LANES(2), .STAGES({STAGES}), .AT_GATES({AT_GATES})) sbox (clk, {{x, ~x}}, y);
    initial repeat (255 + {STAGES}) begin
        #1 $display("%h", y);
        clk = 1;
        #1 {{clk, x}} = {{1'b0, x + 8'd1}};
    end
endmodule
"""


def compile_sbox(folder, form):
    (folder / "bench.v").write_text(SBOX_BENCH.format(**form))
    files = module("slicecrypt_sbox_composite").files
    return tools.run(["iverilog", "-o", "bench.vvp", "bench.v", *files], cwd=folder, check=False)


@pytest.mark.parametrize("name", FORMS)
def test_each_form_is_the_aes_sbox_delayed_by_its_registers(name, tmp_path):
    assert compile_sbox(tmp_path, FORMS[name]).returncode == 0
    printed = tools.run(["vvp", "bench.vvp"], cwd=tmp_path).stdout.split()
    assert printed[FORMS[name]["STAGES"] - 1 :] == [f"{SBOX[x]:02x}{SBOX[255 - x]:02x}" for x in range(256)]


def test_a_form_that_does_not_exist_stops_elaboration(tmp_path):
    compiled = compile_sbox(tmp_path, {"STAGES": 5, "AT_GATES": 0})
    assert compiled.returncode != 0
    assert "the_sbox_has_1_to_4_stages" in compiled.stdout


def test_the_ten_forms_are_all_cut_differently():
    order = levels(smallest().sbox())
    assert len({best_cuts(order, f["STAGES"], at_gates=f["AT_GATES"]) for f in FORMS.values()}) == 10


@pytest.mark.parametrize("name", YU)
def test_first_word_in_to_last_word_out_is_within_yu_and_aagaards_latency(name):
    assert LAB.timing(name).latency + 128 // catalogue.find(name).width <= YU[name]["latency"]


@pytest.mark.parametrize("name", WANG_CYCLES)
def test_cycles_a_block_are_within_wangs(name):
    assert LAB.timing(name).cycles_per_block <= WANG_CYCLES[name]


def test_wang8_is_within_the_thesis_with_loading_too():
    assert LAB.timing("wang8").latency + 16 <= 256


@pytest.mark.parametrize("name", ["quark8", "moradi8", "mathew8", "hamalainen8"])
def test_area_is_within_a_fifth_of_yu_and_aagaards(name):
    assert LAB.gates(whole(name), "st65_gated") == pytest.approx(YU[name]["ge"], rel=0.2)


@pytest.mark.parametrize("name", ["wang8", "puffin2"])
def test_datapath_area_is_within_a_fifth_of_wangs(name):
    assert LAB.gates(datapath(name), "tsmc180_gated") == pytest.approx(WANG["compact"][name]["ge"], rel=0.2)
