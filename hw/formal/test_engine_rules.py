"""slicecrypt_packets keeps its ports' rules and the core's, overruns no buffer, and keeps refusals apart."""

import pytest
from stand_ins import ANY_NEXT_CHAIN, STREAM_RULES, any_core
from subject import Subject, bind, cut

from slicecrypt.rtl.shell import around

slow = pytest.mark.slow
TOP, OUTPUT = "slicecrypt_packets", "slicecrypt_output"
# core, stream width, MODES
WORDS, REGISTER, BLOCKS = ("ttable32", 32, 127), ("ring128_cbc", 64, 7), ("unroll2", 128, 127)


def engine(properties, parts, shape, stream_width, modes):
    """The outputs of these parts may be anything, which keeps the datapath out of the proof."""
    design = around(any_core(shape), TOP, [STREAM_RULES], STREAM_WIDTH=stream_width, MODES=modes)
    return Subject(design, (bind(TOP, properties),), tuple(cut(f"*{TOP}*", part) for part in parts))


def ports(*shape):
    return engine("packets.vh", ("core", "finisher"), *shape)


def buffers(*shape):
    return engine("buffers.vh", ("sequencer", "core", "hashes", "results"), *shape)


def core_ports(*shape):
    return engine("core_ports.vh", ("sequencer", "finisher", "hashes", "results"), *shape)


def refusals(*shape):
    return engine("refusals.vh", ("core", "hashes", "finisher", "results", "operands"), *shape).edited(
        *ANY_NEXT_CHAIN
    )


def shapes(quick, *others):
    return pytest.mark.parametrize("shape", [quick, *(pytest.param(s, marks=slow) for s in others)], ids=str)


@shapes(WORDS, REGISTER, BLOCKS)
def test_the_ports_keep_their_rules_whatever_the_inputs_do(shape, holds):
    holds(ports(*shape))


@shapes(WORDS, REGISTER)
def test_the_core_is_used_by_the_rules_of_its_interface(shape, holds):
    holds(core_ports(*shape))


@shapes(WORDS)
def test_the_finisher_never_overflows(shape, holds):
    holds(buffers(*shape))


@shapes(WORDS, BLOCKS)
def test_a_refusal_changes_no_chaining_value(shape, holds):
    holds(refusals(*shape))


BUGS = {
    "m_axis.valid_stays": (ports, OUTPUT, "offering && !m_ready || moves && offers", "moves && offers"),
    "m_axis.valid_is_low_after_reset": (ports, OUTPUT, "!rst && cuts_off", "cuts_off"),
    "m_axis.payload_stays": (ports, OUTPUT, "else if (moves && fills[n])", "else if (fills[n])"),
    "m_status.valid_stays": (ports, OUTPUT, " || m_status_valid && !m_status_ready", ""),
    "a_cut_frame_ends_as_bad": (ports, OUTPUT, "m_failed <= END_FRAMES && closed ||", "m_failed <="),
    "closed_while_wiping": (ports, TOP, "!rst && !wipe && !wiping", "!rst"),
    "the_finisher_has_room": (buffers, "slicecrypt_issue", "op_valid && finisher_room", "op_valid"),
    "*.rekey_only_while_idle": (core_ports, "slicecrypt_key_setup", "(drained || MIXES && hit)", "1'b1"),
    "a_refusal_changes_no_chaining_value": (
        refusals,
        "slicecrypt_chain",
        "reading && op[OP_TURN]",
        "reading",
    ),
    "a_refused_operation_does_nothing": (
        refusals,
        "slicecrypt_decoder",
        "|| short_unit || partial_block\n",
        "|| short_unit\n",
    ),
}
QUICK = ("m_axis.valid_stays", "a_refusal_changes_no_chaining_value")


@pytest.mark.parametrize("rule", [pytest.param(rule, marks=[] if rule in QUICK else slow) for rule in BUGS])
def test_a_bug_in_the_engine_is_caught(rule, goes_red):
    subject, *bug = BUGS[rule]
    goes_red(subject(*WORDS), bug, only=rule)
