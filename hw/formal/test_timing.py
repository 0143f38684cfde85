"""No bit of key or data can reach a handshake signal, by any path through any number of cycles.

This holds from any state and for any inputs, since it is a fact about the wires.
"""

from pathlib import Path

import pytest
from aig import BITWISE, operands
from prover import remembered
from subject import PROPERTIES, Subject

from slicecrypt.rtl import catalogue
from slicecrypt.rtl.design import Design, read_source, with_library
from slicecrypt.rtl.shell import around
from slicecrypt.support.paths import RTL

CORES = catalogue.load()
_METHOD = [read_source(Path(__file__).with_name(name)) for name in ("test_timing.py", "aig.py", "subject.py")]

#: The outputs of slicecrypt_settings that two_settings.v proves independent of key and IV.
SETTINGS_CONTROL = (
    "configured taken configure abort key_write iv_write tweak word wipe clear refusal configuration has_iv"
    " packet_mode"
)
CORE_HANDSHAKE = ("in_valid", "in_ready", "out_valid", "core_rekey")


def sources(netlist, wires, cleared=()):
    """The input ports from which there is a path to these wires, but for paths through `cleared` ones.

    A cell that is not bitwise, a memory included, counts as joining each of its inputs to each output.
    """
    seen = {bit for name in cleared for bit in netlist.wires[name]["bits"]}
    pending = [bit for name in wires for bit in netlist.wires[name]["bits"]]
    crossed = set()
    while pending:
        if (bit := pending.pop()) in seen:
            continue
        seen.add(bit)
        cell = netlist.drivers.get(bit)
        if cell and cell.type in BITWISE:
            pending.extend(operands(cell, bit).values())
        elif cell and cell not in crossed:
            crossed.add(cell)
            pending.extend(net for bits in cell.inputs.values() for net in bits)
    return sorted(name for name, bits in netlist.inputs.items() if seen.intersection(bits))


def reach(subject, payload, cleared=(), watched=()):
    """Which inputs reach the outputs that are not in `payload`, and which reach those that are."""

    def trace(_):
        netlist = subject.netlist(["memory_map c:*entries*"])  # these memories have control bits beside data
        control = [*(name for name in netlist.outputs if name not in payload), *watched]
        return sources(netlist, control, cleared), sources(netlist, payload)

    return tuple(map(set, remembered(subject, trace, repr((payload, cleared, watched)), *_METHOD)))


def engine_reach(subject):
    cleared = [f"messages.settings.{name}" for name in SETTINGS_CONTROL.split()]
    # The proof of the settings takes `busy` to be public. It is an output, so watched here.
    watched = [f"messages.engine.core.{name}" for name in CORE_HANDSHAKE]
    return reach(subject, ["m_axis_tdata", "chain_word"], cleared, watched)


def engine(name, stream_width):
    return Subject(around(CORES[name], "slicecrypt_axis", STREAM_WIDTH=stream_width))


def packets_reach(subject):
    """The verdict on a tag is a result, like the data. That two XTS keys are equal is told by a refusal."""
    results = ["m_axis_tdata", "m_axis_tuser", "m_status_tdata", "chain", "hash"]
    return reach(subject, results, ["core.slots.equal"], [f"core.{name}" for name in CORE_HANDSHAKE])


def packets(name, stream_width):
    return Subject(around(CORES[name], "slicecrypt_packets", STREAM_WIDTH=stream_width, MODES=127))


def two_settings(decrypts=1, key_sizes=7, modes=31):
    files = with_library("two_settings", [PROPERTIES / "two_settings.v"])
    design = Design(
        "two_settings",
        files,
        {"MODES": modes, "DECRYPTS": decrypts, "KEY_SIZES": key_sizes},
        (RTL / "include",),
    )
    return Subject(design, commands=("setundef -init -zero",))


def is_quick(core):
    """The first of each top module, and those with key slots. The unrolled ones take Yosys the longest."""
    first = next(other for other in CORES.values() if other.top == core.top)
    return (core is first or core.key_slots > 1) and core.in_flight < 10


EACH_CORE = [pytest.param(name, marks=[] if is_quick(c) else pytest.mark.slow) for name, c in CORES.items()]


@pytest.mark.parametrize("name", EACH_CORE)
def test_a_cores_handshake_depends_on_neither_key_nor_data(name, count):
    core = CORES[name]
    for design in (core.design, core.slots_design) if core.slots_top else (core.design,):
        to_control, to_data = reach(Subject(design), ["out_data"])
        assert to_control <= {"clk", "rst", "rekey", "decrypt", "key_size", "key_slot", "in_valid"}
        assert {"rst", "rekey", "in_valid"} <= to_control
        assert {"key_word", "in_data"} <= to_data
        count(proofs=1, assertions=1, covers=1)


@pytest.mark.parametrize("name", ["tap8", pytest.param("ttable32", marks=pytest.mark.slow)])
def test_a_handshake_that_waits_on_one_bit_of_the_result_is_caught(name, count):
    design = CORES[name].design
    text = read_source(design.files[0])
    header, body = text.split(");", 1)
    declared = "reg" if "reg" in next(line for line in header.splitlines() if "out_valid" in line) else "wire"
    leak = f"{'always @*' if declared == 'reg' else 'assign'} out_valid = finished & ~&out_data;"
    body = body.replace("out_valid", "finished").replace(".finished(", ".out_valid(")
    leaky = f"{header}); {declared} finished; {leak} {body}"
    to_control, _ = reach(Subject(design).edited(design.top, text, leaky), ["out_data"])
    assert {"key_word", "in_data"} <= to_control
    count(planted_bugs_caught=1)


@pytest.mark.parametrize(
    ("name", "stream_width"),
    [
        ("tap8", 32),
        *(pytest.param(*shape, marks=pytest.mark.slow) for shape in [("ring128_cbc", 128), ("unroll2", 64)]),
    ],
)
def test_the_engines_handshakes_depend_on_neither_key_nor_data(name, stream_width, count):
    to_control, to_data = engine_reach(engine(name, stream_width))
    assert not to_control & {"s_axis_tdata", "set_data"}
    assert {"s_axis_tvalid", "s_axis_tkeep", "m_axis_tready"} <= to_control
    assert {"s_axis_tdata", "set_data"} <= to_data
    count(proofs=1, assertions=1, covers=1)


@pytest.mark.parametrize(
    ("name", "stream_width"),
    [
        ("duo32_long", 32),
        *(pytest.param(*shape, marks=pytest.mark.slow) for shape in [("ring128_cbc", 64), ("unroll2", 128)]),
    ],
)
def test_no_key_data_or_tag_decides_when_a_packet_or_its_status_comes(name, stream_width, count):
    to_control, to_results = packets_reach(packets(name, stream_width))
    assert not to_control & {"s_axis_tdata", "s_key_tdata"}
    assert {"s_axis_tvalid", "s_axis_tkeep", "s_descriptor_tdata", "m_axis_tready"} <= to_control
    assert {"s_axis_tdata", "s_key_tdata"} <= to_results
    count(proofs=1, assertions=1, covers=1)


@pytest.mark.slow
def test_an_engine_that_reports_a_wrong_tag_early_is_caught(count):
    bug = ("slicecrypt_results", "wire concludes = final_op &&", "wire concludes = (final_op || bad_tag) &&")
    assert {"s_axis_tdata", "s_key_tdata"} <= packets_reach(packets("duo32_long", 32).edited(*bug))[0]
    count(planted_bugs_caught=1)


@pytest.mark.parametrize(
    ("secret", "bug"),
    [
        ("s_axis_tdata", ("slicecrypt_packets", ".finisher_room(finisher_room)", ".finisher_room(|text)")),
        pytest.param(
            "set_data",
            ("slicecrypt_messages", "!rst && write_3", "!rst && write_3 && |data_3"),
            marks=pytest.mark.slow,
        ),
    ],
)
def test_an_engine_that_waits_on_a_secret_is_caught(secret, bug, count):
    assert secret in engine_reach(engine("tap8", 32).edited(*bug))[0]
    count(planted_bugs_caught=1)


@pytest.mark.parametrize(("decrypts", "key_sizes", "modes"), [(0, 1, 7), (1, 7, 127)])
def test_the_settings_treat_every_key_and_iv_alike(decrypts, key_sizes, modes, holds):
    holds(two_settings(decrypts, key_sizes, modes))


def test_the_proof_of_the_settings_compares_every_output_that_the_engines_proof_trusts():
    text = read_source(PROPERTIES / "two_settings.v")
    assert [name for name in SETTINGS_CONTROL.split() if f".{name}(c[" not in text] == []


def test_settings_that_skip_a_zero_key_word_are_caught(goes_red):
    goes_red(
        two_settings(),
        ("slicecrypt_settings", "!rst && takes_key;", "!rst && takes_key && |low_byte;"),
    )
