"""The real LFSR is the counter that stands in for it in the proofs, with its states renamed."""

import pytest
from aig import TO_GATES, Model
from subject import Subject

from slicecrypt.rtl.design import Design, with_library

TOP = "slicecrypt_lfsr"


def lfsr(bits):
    return Subject(Design(TOP, with_library(TOP), {"BITS": bits}))


def is_a_counter(subject, bits):
    """Steps the netlist from 0. It must meet every state but one, the last being slicecrypt_long_count's."""
    netlist = subject.netlist(TO_GATES)
    model = Model(netlist)
    inputs, outputs = (
        list(map(model.literal, bits)) for bits in (netlist.inputs["state"], netlist.outputs["next"])
    )
    gates = [(node, *model.gates[node]) for node in model.cone(outputs) if node in model.gates]
    visited = [0]
    for _ in range(2**bits - 1):
        value = {0: 0} | {node: visited[-1] >> n & 1 for n, node in enumerate(inputs)}
        for node, a, b in gates:
            value[node] = (value[a & ~1] ^ a) & (value[b & ~1] ^ b) & 1
        visited.append(sum(((value[out & ~1] ^ out) & 1) << n for n, out in enumerate(outputs)))
    return len(set(visited)) == 2**bits - 1 and visited[-2:] == [1 << bits - 1, 0]


@pytest.mark.parametrize("bits", range(11, 16))
def test_the_lfsr_has_one_long_cycle(bits, count):
    assert is_a_counter(lfsr(bits), bits)
    count(proofs=1, assertions=1)


def test_a_wrong_tap_is_caught(count):
    assert not is_a_counter(lfsr(14).edited(TOP, "32'h2015", "32'h2014"), 14)
    count(planted_bugs_caught=1)
