"""The bridge's frame buffer neither overwrites a byte that waits nor shows one of an unchecked frame."""

import pytest
from stand_ins import COUNTING_LFSR
from subject import Subject, bind, cut

from slicecrypt.rtl.design import Design, with_library

TOP = "slicecrypt_deframer"


def deframer(buffer_bits):
    design = Design(TOP, with_library(TOP, [COUNTING_LFSR]), {"BUFFER_BITS": buffer_bits})
    return Subject(design, (bind(TOP, "deframer.vh"),), (cut(TOP, "check"), cut(TOP, "length")))


@pytest.mark.parametrize("buffer_bits", [3, pytest.param(14, marks=pytest.mark.slow)])
def test_the_frame_buffer_never_overflows_or_underflows(buffer_bits, holds):
    holds(deframer(buffer_bits))


@pytest.mark.parametrize(
    ("rule", "old", "new"),
    [
        pytest.param(
            "no_overflow", "RECEIVING && !full || got_end", "RECEIVING || got_end", marks=pytest.mark.slow
        ),
        pytest.param("no_overflow", "RECEIVING && !full;", "RECEIVING;", marks=pytest.mark.slow),
        ("no_underflow", "waiting && !take && !moved", "waiting && !take"),
        ("no_underflow", "waiting <= tail != kept", "waiting <= tail != head"),
    ],
)
def test_a_bug_in_the_frame_buffer_is_caught(rule, old, new, goes_red):
    goes_red(deframer(3), (TOP, old, new), only=rule)
