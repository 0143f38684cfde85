"""slicecrypt_packets keeps its ports' rules and overruns no FIFO, around any core of a given shape."""

import pytest
from stand_ins import ENGINE_LEMMAS, STREAM_RULES, any_core
from subject import Edit, Subject, bind

from slicecrypt.rtl.shell import around

slow = pytest.mark.slow
STEPS = 7  # `room` reaches an operation's result in six cycles
TOP, FINISHER, QUEUE = "slicecrypt_packets", "slicecrypt_finisher", "slicecrypt_output_queue"
FREE = '`include "slicecrypt_steps.vh"\nwire anything = $anyseq;'


def engine(shape, stream_width, modes):
    """The results may be anything, which keeps the datapath out of the proof."""
    design = around(any_core(shape), TOP, [STREAM_RULES], STREAM_WIDTH=stream_width, MODES=modes)
    any_result = Edit(TOP, ".data(swap_bytes(out_data))", ".data({128{anything}})")
    any_hash = Edit(FINISHER, "hash[LOW+:8] != 8'd0", "anything")
    free = (Edit(module, '`include "slicecrypt_steps.vh"', FREE) for module in (TOP, FINISHER))
    return Subject(design, (*free, *ENGINE_LEMMAS, any_result, any_hash, bind(TOP, "packets.vh")))


NARROW, WIDE = ("ttable32", 32, 31), ("ring128_cbc", 128, 7)


@pytest.mark.parametrize(
    "shape",
    [
        NARROW,
        *(
            pytest.param(shape, marks=slow)
            for shape in [WIDE, ("tap8", 64, 31), ("ring128", 32, 8), ("width64", 128, 31)]
        ),
    ],
    ids=str,
)
def test_the_engine_keeps_the_rules_whatever_its_inputs_do(shape, holds):
    holds(engine(*shape), steps=STEPS)


BUGS = {
    "m_axis.valid_is_low_after_reset": (TOP, "out_valid && open", "out_valid"),
    "m_axis.valid_stays": (QUEUE, ".pop(m_ready && block_ends)", ".pop(block_ends)"),
    "m_axis.payload_stays": (QUEUE, "if (m_valid && m_ready) beat", "if (m_valid) beat"),
    "m_status.valid_stays": (QUEUE, ".pop(m_status_ready)", ".pop(1'b1)"),
    "lemma_queue_has_room": (QUEUE, "room <= !blocks[3] &&", "room <="),
    "lemma_sideband_has_room": (FINISHER, "(1 << DEPTH_BITS) - 5", "(1 << DEPTH_BITS) - 1"),
    "closed_while_wiping": (TOP, "!op_valid && !wiping", "!op_valid"),
    "*.rekey_only_while_idle": (
        "slicecrypt_keyed_core",
        "(waiting || wiping) && drained",
        "waiting || wiping",
    ),
}


@pytest.mark.parametrize(
    "rule", [pytest.param(rule, marks=[] if rule == "m_axis.valid_stays" else slow) for rule in BUGS]
)
def test_a_bug_in_the_engine_is_caught(rule, goes_red):
    goes_red(engine(*NARROW), BUGS[rule], only=rule)
