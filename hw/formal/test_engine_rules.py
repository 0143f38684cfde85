"""slicecrypt_axis keeps its ports' rules and overruns no ring, around any core of a given shape."""

import pytest
from stand_ins import RULES, any_core
from subject import Subject, bind, cut

from slicecrypt.rtl.shell import around

slow = pytest.mark.slow


def engine(shape, stream_width):
    return Subject(
        around(any_core(shape), "slicecrypt_axis", RULES, STREAM_WIDTH=stream_width),
        (
            bind("slicecrypt_axis", "engine.vh"),
            bind("slicecrypt_tally", "tally.vh"),
            bind("slicecrypt_walker", "walker.vh"),
        ),
        (cut("slicecrypt_axis", "results"),),
    )


@pytest.mark.parametrize(
    ("shape", "stream_width"),
    [
        ("ttable32", 32),
        ("ring128_cbc", 128),
        pytest.param("tap8", 32, marks=slow),
        pytest.param("duo32_long", 128, marks=slow),
        pytest.param("width64", 64, marks=slow),
        pytest.param("ring128_long", 32, marks=slow),
    ],
)
def test_the_engine_keeps_the_rules_whatever_its_inputs_do(shape, stream_width, holds):
    holds(engine(shape, stream_width))


OUTLET, INTAKE, AXIS = "slicecrypt_outlet", "slicecrypt_intake", "slicecrypt_axis"
NARROW, WIDE = ("ttable32", 32), ("ring128_cbc", 128)
BUGS = {
    "queue_counts_each_write": (NARROW, OUTLET, "write <= ~flush & stepped", "write <= stepped"),
    "ports.m_axis.valid_is_low_after_reset": (NARROW, OUTLET, "queued & ~was_reset", "queued"),
    "ports.m_axis.valid_stays": (NARROW, OUTLET, "stepped | push | queued", "stepped | push"),
    "ports.m_axis.payload_stays": (
        NARROW,
        OUTLET,
        "(tail_address), .read_data",
        "(head_address), .read_data",
    ),
    "outlet.queue.blocks.no_overflow": (NARROW, OUTLET, ".SLOT_BITS(4)", ".SLOT_BITS(2)"),
    "intake.slots.no_overflow": (WIDE, AXIS, "SPARE = 1 + (3 >> BEAT_BITS)", "SPARE = 3 >> BEAT_BITS"),
    "lemma_no_block_is_lost_or_doubled": (
        WIDE,
        "slicecrypt_offer",
        "stalled | ~room | more",
        "stalled | more",
    ),
    "ports.silent_while_wiping": (NARROW, INTAKE, "genuine <= take;", "genuine <= advance;"),
    "nothing_is_dropped_unasked": (NARROW, AXIS, "s_axis_tvalid & s_axis_tready | wipe", "wipe"),
    "masks_ring": (NARROW, "slicecrypt_chaining", ".move(out_valid)", ".move(result_write)"),
    "*.words_are_consecutive": (NARROW, "slicecrypt_walker", ".down(done)", ".down(allow)"),
    "*.rekey_only_while_idle": (NARROW, "slicecrypt_keying", "rekey <= stale & ~rekey &", "rekey <= stale &"),
}


@pytest.mark.parametrize(
    "rule", [pytest.param(rule, marks=[] if rule == "queue_counts_each_write" else slow) for rule in BUGS]
)
def test_a_bug_in_the_engine_is_caught(rule, goes_red):
    shape, *bug = BUGS[rule]
    goes_red(engine(*shape), bug, only=rule)
