"""The top of a real board: it lints, synthesizes for its family, and answers at its real rates."""

from dataclasses import replace
from pathlib import Path

import pytest

from slicecrypt.device.board import connect
from slicecrypt.device.link.frames import START_BAUD
from slicecrypt.fpga import boards, clocking, tops
from slicecrypt.rtl import catalogue
from slicecrypt.rtl.staging import stage
from slicecrypt.sim import port
from slicecrypt.support import tools
from slicecrypt.synth import mapping, xilinx_cells
from slicecrypt.synth.netlist import Netlist

STAND_INS = Path(__file__).with_name("clock_stand_ins.v")
TOP = "board_under_test"
#: No oscillator has these rates, so a top that passed its oscillator on would not answer.
MHZ = {"xc7": 40, "xc6s": 40, "xc3s": 30}


def some(*names):
    return pytest.mark.parametrize("board", [boards.find(name) for name in names], ids=names)


def exported(board, folder):
    """The design as `build` gives it to the vendor's tool, and its hash."""
    whole = tops.design(board, catalogue.find("tap8"), clocking.solve(board, MHZ[board.family]))
    (folder / f"{TOP}.v").write_text(tops.board_top(TOP, whole))
    return replace(
        whole, top=TOP, files=(*whole.files, folder / f"{TOP}.v"), parameters={}
    ), tops.source_hash(whole)


def on_oscillator(board, design):
    """Without SLICECRYPT_XC3S, so that shift registers need no stand-in."""
    tick_hz = 2 * max(board.oscillator_hz, clocking.solve(board, MHZ[board.family]).link_hz)
    defines = {"OSCILLATOR_HZ": board.oscillator_hz, "TICK_HZ": tick_hz, "LEDS": board.leds}
    defines["RESET_LEVEL"] = f"1'b{board.reset_level}"
    return replace(
        design, top="top_on_oscillator", files=(*design.files, STAND_INS), defines=defines
    ), tick_hz


@some("arty_a7_35", "cmod_a7_35", "s3e_starter")
def test_the_top_is_clean_under_lint(board, tmp_path):
    design, _ = on_oscillator(board, exported(board, tmp_path)[0])
    staged = stage(design)
    staged.write(tmp_path)
    command = ["verilator", "--lint-only", "-Wall", "-Wno-DECLFILENAME", "--top-module", design.top]
    done = tools.run([*command, *staged.sources], cwd=tmp_path, check=False)
    assert done.returncode == 0, done.stdout


@pytest.mark.slow
@some("cmod_a7_35", "pipistrello", "s3e_starter")
def test_the_top_synthesizes_for_its_family_and_fits(board, tmp_path):
    design = exported(board, tmp_path)[0]
    netlist = Netlist.read(mapping.mapped(design, mapping.xilinx_flow(TOP, board.family)) / mapping.NETLIST)
    clock_cells = {"MMCME2_ADV": 1, "BUFGCTRL": 2} if board.family == "xc7" else {"DCM_SP": 1, "BUFGCE": 1}
    census = netlist.census()
    assert {name: census[name] for name in census if name.startswith(("MMCM", "DCM", "BUFG"))} == clock_cells
    assert 0 < sum(xilinx_cells.luts(cell, 4) for cell in netlist.cells) < board.luts
    assert 0 < sum(map(xilinx_cells.bram36, netlist.cells)) <= board.bram36


@some("cmod_a7_35", "s3e_starter")
def test_the_top_answers_info_at_its_real_clock_and_baud_rate(board, tmp_path, monkeypatch):
    design, source_hash = exported(board, tmp_path)
    design, tick_hz = on_oscillator(board, design)
    monkeypatch.setattr(port, "virtual_design", lambda *_: design)
    monkeypatch.setattr(port, "_SCRUB_CYCLES", 4 * port._SCRUB_CYCLES)  # a cycle of the link is several ticks
    line = port.VirtualPort(catalogue.find("tap8"), port.Options(clock=tick_hz, start_baud=START_BAUD))
    with connect(line) as chip:
        it = chip.identity
    assert (it.core, it.board, it.simulated, it.start_baud) == ("tap8", board.name, False, 115_200)
    assert (it.clock_hz, it.source_hash) == (MHZ[board.family] * 10**6, source_hash)
    assert it.link_hz >= 96e6 if board.family == "xc7" else it.link_hz == it.clock_hz
