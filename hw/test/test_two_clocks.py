"""The peripheral with two clocks, at unrelated rates."""

from slicecrypt.rtl import catalogue, shell
from slicecrypt.rtl.staging import stage
from slicecrypt.sim.icarus import run_cocotb
from slicecrypt.support import tools

DESIGN = shell.around(catalogue.find("ttable32"), "slicecrypt_axil_two_clocks", MODES=1)


def test_either_clock_may_be_the_faster(tmp_path):
    assert run_cocotb(DESIGN, "two_clocks_bench", tmp_path) == 2


def test_it_is_clean_under_lint(tmp_path):
    staged = stage(DESIGN)
    staged.write(tmp_path)
    command = [
        "verilator",
        "--lint-only",
        "-Wall",
        "--default-language",
        "1364-2001",
        "--top-module",
        DESIGN.top,
    ]
    done = tools.run([*command, *staged.sources], cwd=tmp_path, check=False)
    assert done.returncode == 0, done.stdout
