"""`verilator --lint-only -Wall` on all the RTL, and that it is Verilog-2001. `make lint` runs this."""

import re
from pathlib import Path

import pytest

from slicecrypt.rtl import catalogue, shell
from slicecrypt.rtl.design import Design, verilog_literal, with_library
from slicecrypt.support import tools
from slicecrypt.support.paths import HW, RTL

MODELS = HW / "test" / "model_cores.toml"
CORES = catalogue.load([MODELS])
SOURCES = sorted(RTL.rglob("*.v"))


def lint(design):
    done = tools.run(
        [
            *(
                "verilator",
                "--lint-only",
                "-Wall",
                "--default-language",
                "1364-2001",
                "--top-module",
                design.top,
            ),
            *(f"-I{folder}" for folder in design.include_dirs),
            *(f"-G{name}={verilog_literal(value)}" for name, value in design.parameters.items()),
            *design.files,
        ],
        check=False,
    )
    return done.stdout if done.returncode else ""


def committed(top, **parameters):
    """With the committed selector, as a FuseSoC dependency has it."""
    return Design(top, (*SOURCES, shell.BOARD_TOP), parameters, (RTL / "include",))


@pytest.mark.parametrize("name", catalogue.load())
def test_each_core_is_clean_in_the_shell(name):
    top = "slicecrypt_board" if CORES[name].cipher == "aes" else "slicecrypt_core"
    assert lint(committed(top, CORE=name)) == ""


@pytest.mark.parametrize("name", ["tap8", "quark16", "duo32_long", "width64", "ring128_enc"])
@pytest.mark.parametrize(
    "parameters",
    [{}, {"STREAM_WIDTH": 64, "BENCHMARK": 0}, {"STREAM_WIDTH": 128, "DATA_REGISTERS": 0}],
    ids=str,
)
def test_the_peripheral_is_clean_in_every_shape(name, parameters):
    assert lint(shell.around(CORES[name], "slicecrypt_axil", **parameters)) == ""


@pytest.mark.parametrize(
    ("name", "top", "parameters"),
    [
        ("ring128_long", "slicecrypt_axil", {"MODES": 127}),
        ("tap8", "slicecrypt_axil", {"MODES": 8, "STREAM": 0, "BENCHMARK": 0}),
        *(
            (name, "slicecrypt_axil", {"STREAM": 0, "BENCHMARK": 0})
            for name in ("tap8", "quark16", "duo32_long")
        ),
        ("stream128_long", "slicecrypt_packets", {"MODES": 127}),
        *(("duo32", "slicecrypt_packets", {"MODES": 1 << mode}) for mode in range(7)),
        ("duo32", "slicecrypt_axis", {"STREAM_WIDTH": 64}),
        ("duo32_long", "slicecrypt_packets", {"KEY_SLOTS": 16, "STREAM_WIDTH": 128}),
        ("ring128_long", "slicecrypt_packets", {"KEY_SLOTS": 3}),
        ("stream128", "slicecrypt_packets", {"KEY_SLOTS": 1, "MODES": 8, "STREAM_WIDTH": 128}),
        ("ring128_enc", "slicecrypt_packets", {"KEY_SLOTS": 1, "MODES": 4}),
    ],
    ids=str,
)
def test_the_engine_is_clean_with_any_modes_and_slots(name, top, parameters):
    assert lint(shell.around(CORES[name], top, **parameters)) == ""


@pytest.mark.parametrize(
    ("top", "parameters", "message"),
    [
        ("slicecrypt_core", {"CORE": "ttable33"}, "CORE_is_not_in_the_catalogue"),
        ("slicecrypt_axil", {"CORE": ""}, "CORE_is_not_in_the_catalogue"),
        ("slicecrypt_axis", {"CORE": "puffin2"}, "takes_AES_cores_only"),
        ("slicecrypt_axis", {"STREAM_WIDTH": 48}, "must_be_32_64_or_128"),
        ("slicecrypt_packets", {"KEY_SLOTS": 1}, "XTS_needs_2"),
        ("slicecrypt_axil", {"MODES": 128}, "MODES_must_be_1_to_127"),
        ("slicecrypt_axil", {"STREAM": 0, "DATA_REGISTERS": 0}, "STREAM_or_DATA_REGISTERS"),
    ],
)
def test_a_bad_parameter_stops_elaboration_and_says_why(top, parameters, message):
    assert message in lint(committed(top, **parameters))


def test_the_model_core_is_clean():
    design = CORES["model32"].design
    assert lint(design) == ""


def test_every_file_is_one_module_of_its_name_that_ise_can_read():
    for path in SOURCES:
        text = re.sub(r"//.*", "", path.read_text())
        assert re.findall(r"^module (\w+)", text, re.MULTILINE) == [path.stem]
        assert path.stem.startswith("slicecrypt_")
        assert not re.search(r"\$clog2|\$readmem", text), path


def test_no_module_is_left_unused():
    used = set(with_library(shell.BOARD_TOP.stem, [shell.BOARD_TOP]))
    outside_the_shell = {
        "slicecrypt_axis",
        "slicecrypt_adapter",
        "slicecrypt_axil_two_clocks",
        "slicecrypt_sbox_registered",
    }
    assert {Path(path).stem for path in set(SOURCES) - used} <= outside_the_shell
