"""The prover itself says no when it should."""

import pytest
from prover import Refuted, Undecided, prove
from subject import Subject

from slicecrypt.rtl.design import Design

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
