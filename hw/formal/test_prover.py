"""The prover itself says no when it should, and makes the same AIG of a netlist as Yosys does."""

import pytest
from aig import TO_GATES, Graph, Model
from prover import Refuted, Undecided, prove
from subject import Subject

from slicecrypt.rtl.design import Design, with_library
from slicecrypt.support import tools
from slicecrypt.support.paths import RTL
from slicecrypt.synth.netlist import Cell

COUNTER = "reg [5:0] n = 0; always @(posedge clk) n <= n == 40 ? 0 : n + go;"


@pytest.fixture
def tiny(tmp_path):
    def make(state, checks, cover="go"):
        text = (
            f"module tiny (input clk, go); {state} always @* begin {checks} c: cover ({cover}); end endmodule"
        )
        (tmp_path / "tiny.v").write_text(text)
        return Subject(Design("tiny", (tmp_path / "tiny.v",)))

    return make


def test_a_true_assertion_is_proved_and_its_cover_is_timed(tiny):
    proof = prove(tiny(COUNTER, "a: assert (n <= 40);", "n == 40"))
    assert (proof.by_induction, proof.covers) == (["a"], {"c": 40})


def test_pdr_proves_what_induction_cannot(tiny):
    assert prove(tiny(COUNTER, "a: assert (n != 50);")).by_pdr == ["a"]


@pytest.mark.parametrize(
    ("state", "checks"),
    [
        (COUNTER, "a: assert (n != 40);"),
        (COUNTER, "a: assert (n != 0);"),
        (COUNTER, "lemma_a: assert (n < 40); lemma_b: assert (n < 40); d: assert (n < 40);"),
        (COUNTER, "assume (n != 31); a: assert (n != 30);"),
        ("reg [5:0] n = 0; always @(posedge clk) n <= n + (n < 63);", "a: assert (n != 4);"),
        ("reg [5:0] n = 0; always @(posedge clk) n <= n + (n < 63);", "a: assert (n != 5);"),
        ("reg r; always @(posedge clk) r <= r & go;", "a: assert (!r);"),
        ("reg r = 0; always @(posedge clk) r <= go ? 1'bx : 1'b0;", "a: assert (!r);"),
        ("reg m [0:1]; always @(posedge clk) m[go] <= 0;", "a: assert (!m[go]);"),
    ],
    ids=[
        "deep",
        "at once",
        "lemmas that imply each other",
        "assumption broken later",
        "last cycle of the base case",
        "first cycle of the induction",
        "no initial value",
        "x",
        "unwritten memory",
    ],
)
def test_a_false_assertion_is_refuted(state, checks, tiny):
    with pytest.raises(Refuted):
        prove(tiny(state, checks))


def test_a_vacuous_proof_is_refused(tiny):
    with pytest.raises(Undecided, match="reaches c"):
        prove(tiny(COUNTER, "assume (!go); a: assert (n == 0);", "n == 1"))


def test_a_property_of_a_signal_that_is_gone_is_refused(tiny):
    with pytest.raises(ValueError, match="nothing drives"):
        prove(tiny(r"(* hierconn *) wire \gone.signal ;", r"assume (\gone.signal ); a: assert (go);"))


def abc_compares_our_graph_with_yosys(design, folder):
    """ABC's verdict on whether two AIGs of one netlist, ours and `write_aiger`'s, are the same machine."""
    theirs, order = folder / "theirs.aig", folder / "theirs.map"
    known = ("setundef -undriven -init -zero", "design -push-copy")
    written = ("techmap", "aigmap", "opt_clean", f"write_aiger -zinit -map {order} {theirs}", "design -pop")
    netlist = Subject(design).netlist([*TO_GATES, *known, *written])

    rows = sorted(
        (kind, int(n), name, int(bit))
        for kind, n, bit, name in map(str.split, order.read_text().splitlines())
    )
    ports = {
        kind: [netlist.wires[row[2]]["bits"][row[3]] for row in rows if row[0] == kind]
        for kind in ("input", "output")
    }
    netlist.inputs = {"all": ports["input"]}
    netlist.cells += [
        Cell(f"output {n}", "$cover", {"EN": ["1"], "A": [bit]}, {}) for n, bit in enumerate(ports["output"])
    ]
    model = Model(netlist)
    ours = model.aiger(list(model.covers.values()), [model.literal(bit) for bit in ports["input"]])
    (folder / "ours.aig").write_bytes(ours)
    return tools.run(["yosys-abc", "-s", "-c", "dsec -n ours.aig theirs.aig"], cwd=folder).stdout


def module(name, **parameters):
    return Design(f"slicecrypt_{name}", with_library(f"slicecrypt_{name}"), parameters, (RTL / "include",))


@pytest.mark.parametrize(
    "design",
    [
        module("settings", MODES=31),
        module("fifo", WIDTH=2, BITS=2),
        module("executor"),
        *(pytest.param(module(name), marks=pytest.mark.slow) for name in ("collector", "output")),
    ],
    ids=lambda design: design.top,
)
def test_abc_finds_our_graph_equivalent_to_the_one_that_yosys_writes(design, tmp_path):
    assert "Networks are equivalent" in abc_compares_our_graph_with_yosys(design, tmp_path)


def test_a_wrong_translation_of_a_gate_is_caught(tmp_path, monkeypatch):
    choose = Graph.choose
    monkeypatch.setattr(Graph, "choose", lambda graph, select, high, low: choose(graph, select, low, high))
    assert "NOT EQUIVALENT" in abc_compares_our_graph_with_yosys(module("fifo", WIDTH=2, BITS=2), tmp_path)
