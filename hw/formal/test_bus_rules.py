"""slicecrypt_axil keeps the rules of AXI4-Lite and AXI4-Stream, around any engine that keeps its own."""

from dataclasses import replace

import pytest
from stand_ins import COUNTING_LFSR, STREAM_RULES, any_core
from subject import Subject, bind, cut

from slicecrypt.rtl.shell import around

slow = pytest.mark.slow
LEAN = "slicecrypt_lean_engine"
WATCHDOG = "slicecrypt_long_count #(.BITS({})) watchdog"


def bus(shape, watchdog_bits=14, **parameters):
    design = around(any_core(shape), "slicecrypt_axil", (STREAM_RULES, COUNTING_LFSR), **parameters)
    subject = Subject(
        replace(design, defines={"WATCHDOG_BITS": watchdog_bits}),
        (bind("slicecrypt_axil", "bus.vh"), bind("slicecrypt_messages", "messages.vh")),
        (cut("*slicecrypt_messages*", "engine"),),
        assumed="*engine_ports.*",
    )
    subject = subject.edited("slicecrypt_register_file", WATCHDOG.format(14), WATCHDOG.format(watchdog_bits))
    return subject.edited("slicecrypt_long_count", "state == 1 << BITS - 1", "state == (1 << BITS) - 2")


def slow_case(shape, **parameters):
    name = "-".join([shape, *(f"{key}={value}" for key, value in parameters.items())])
    return pytest.param(shape, parameters, marks=slow, id=name)


@pytest.mark.parametrize(
    ("shape", "parameters"),
    [
        pytest.param("ttable32", {}, id="ttable32"),
        slow_case("ttable32", watchdog_bits=4),  # short enough for a trace to reach the time-outs
        slow_case("unroll2", STREAM_WIDTH=64),
        slow_case("ring128_cbc", STREAM=0),
        slow_case("ttable32", MODES=127),
    ],
)
def test_the_peripheral_keeps_the_rules_whatever_the_master_does(shape, parameters, holds):
    holds(bus(shape, **parameters))


def lean():
    subject = bus("tap8", STREAM=0, BENCHMARK=0)
    design = replace(subject.design, defines={**subject.design.defines, "LEAN": 1})
    return replace(subject, design=design, edits=(*subject.edits, bind(LEAN, "lean.vh")))


@slow
def test_the_lean_path_keeps_the_rules_and_stays_in_step_with_its_core(holds):
    holds(lean(), steps=18)


PORT, FILE = "slicecrypt_axil_port", "slicecrypt_register_file"
BUGS = {
    "b.valid_stays": (PORT, "rst || bvalid && bready", "rst || bvalid"),
    "r.payload_stays": (PORT, "if (!rvalid) rdata <=", "rdata <="),
    "r.valid_is_low_after_reset": (PORT, "rst || rvalid && rready", "rvalid && rready"),
    "no_write_response_unasked": (PORT, "~aw_free & ~w_free & ~bvalid", "~aw_free & ~bvalid"),
    "no_read_response_unasked": (FILE, "if (reading) read_state", "read_state"),
    "takes_one_request_at_a_time": (PORT, "if (arvalid) ar_free <= 1'b0;", "ar_free <= !arvalid;"),
    "each_write_is_answered": (FILE, "put_done || gave_up", "put_done"),
    "each_read_is_answered": (FILE, "!put && !get", "!put"),
    "stream.m_axis.valid_stay?": ("slicecrypt_messages", "in_frame || engine_busy", "in_frame"),
    "stream.m_axis.valid_stays": (
        FILE,
        "(to_path || starts || to_shape) && busy",
        "(starts || to_shape) && busy",
    ),
}


@pytest.mark.parametrize(
    "rule", [pytest.param(rule, marks=[] if rule == "b.valid_stays" else slow) for rule in BUGS]
)
def test_a_bug_in_the_peripheral_is_caught(rule, goes_red):
    goes_red(bus("ttable32", watchdog_bits=4), BUGS[rule], only=rule)
