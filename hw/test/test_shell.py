"""The engine and the peripheral under cocotbext-axi, in four states, around each shape of core."""

import os

import pytest
from axi_bench import MODELS

from slicecrypt.rtl import catalogue, shell
from slicecrypt.sim.icarus import run_cocotb

SEED = os.environ.get("SLICECRYPT_SEED", "3686")


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def run(module, top, name, folder, **parameters):
    design = shell.around(catalogue.find(name, [MODELS]), top, **parameters)
    print(f"seed {SEED}; the log is {folder / 'log.txt'}")
    return run_cocotb(design, module, folder, {"CORE": name, "SEED": SEED})


@pytest.mark.parametrize(
    ("name", "width"),
    [
        ("model8_enc", 128),
        ("model32", 32),
        slow("model128_pipe", 128),
        slow("model128", 64),
        slow("model32_pipe", 32),
        slow("ring128_cbc", 128),
    ],
)
def test_the_engine(name, width, tmp_path):
    assert run("engine_bench", "slicecrypt_axis", name, tmp_path, STREAM_WIDTH=width) == 12 + name.startswith(
        "model"
    )


LEAN = {"STREAM": 0, "BENCHMARK": 0}


@pytest.mark.parametrize(
    ("name", "parameters", "tests"),
    [
        ("model32", {"STREAM_WIDTH": 64, "MODES": 127}, 16),
        ("model8_enc", {"STREAM_WIDTH": 128, "DATA_REGISTERS": 0, "BENCHMARK": 0}, 7),
        ("model32", LEAN, 11),
        ("model8_enc", LEAN, 11),
        slow("duo32_long", LEAN, 11),
        slow("model64", LEAN, 10),  # too wide for the lean path
        slow("model128_pipe", {}, 14),
    ],
)
def test_the_peripheral(name, parameters, tests, tmp_path):
    assert run("bus_bench", "slicecrypt_axil", name, tmp_path, **parameters) == tests
