"""The core interface's contract, over the whole catalogue, and that the contract test can fail."""

from dataclasses import replace
from pathlib import Path

import pytest

from slicecrypt.check import check
from slicecrypt.rtl import catalogue
from slicecrypt.support.errors import CheckError

MODEL = catalogue.find("model32_pipe", [Path(__file__).with_name("model_cores.toml")])
SLOTS = replace(
    MODEL,
    top="slicecrypt_model_slots",
    files=(*MODEL.files, Path(__file__).with_name("slicecrypt_model_slots.v")),
    parameters={},
    width=128,
    key_bits=(128,),
    decrypt=False,
    in_flight=4,
    key_slots=2,
    mixes_slots=True,
)


def is_quick(core):
    """Our own cores but the largest, and of the papers' designs the first of each top module."""
    first = next(other for other in catalogue.load().values() if other.top == core.top)
    return (core.source == "slicecrypt" or core.name == first.name) and core.name != "stream128_long"


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(n, marks=[] if is_quick(core) else pytest.mark.slow)
        for n, core in catalogue.load().items()
    ],
)
def test_core_keeps_the_interface(name):
    core = catalogue.find(name)
    report = check(core)
    assert len(report.timings) == len(core.key_bits) * (1 + core.decrypt)
    assert all(timing.key_setup_cycles <= 1300 for timing in report.timings)


def test_measured_cycles_are_those_that_the_model_was_built_with():
    for timing in check(replace(MODEL, key_bits=(192,), decrypt=False)).timings:
        assert (timing.cycles_per_block, timing.latency, timing.key_setup_cycles) == (4, 11, 10)


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("wrong bit", "expected"),
        ("late direction", "expected"),
        ("unknown data", "unknown bits"),
        ("ready on valid", "follows an input"),
        ("slow on secret", "depends on the key or the data"),
        ("survives reset", "no block in flight"),
        ("keeps a secret", "hoard still depends on the old key or data"),
    ],
)
def test_a_planted_fault_is_caught(fault, message):
    core = replace(MODEL, key_bits=(128,), parameters={**MODEL.parameters, "FAULT": fault})
    with pytest.raises(CheckError, match=message):
        check(core)


def test_a_core_that_mixes_its_slots_passes():
    assert check(SLOTS).timings[0].cycles_per_block == 1


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("one key for both", "expected .* changes of key slot"),
        ("late slot", "expected .* changes of key slot"),
        ("slow change", "cycles when the key slot changes"),
        ("slot 1 keeps data", "hoard still depends on the old key or data"),
    ],
)
def test_a_planted_fault_in_key_slots_is_caught(fault, message):
    with pytest.raises(CheckError, match=message):
        check(replace(SLOTS, parameters={"FAULT": fault}))


def test_a_core_that_cannot_mix_its_slots_may_not_say_so():
    core = replace(catalogue.find("duo32"), parameters={"KEY_SLOTS": 2}, key_slots=2, mixes_slots=True)
    with pytest.raises(CheckError, match="changes of key slot"):
        check(replace(core, decrypt=False))


def test_a_catalogue_entry_that_promises_too_much_is_caught():
    core = replace(MODEL, key_bits=(192,), decrypt=False)
    with pytest.raises(CheckError, match="latency is 11"):
        check(replace(core, bounds={"latency": {192: 10}}))
    with pytest.raises(CheckError, match="3 blocks are in flight"):
        check(replace(core, in_flight=2))
