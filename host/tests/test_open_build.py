"""A build with the open tools: its clock bits and its checks on a made-up die, and real bitstreams."""

import json
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
import small_die

from slicecrypt import route
from slicecrypt.cli import main
from slicecrypt.fpga import boards, clock_bits, clocking, mmcm, openxc7, plan, replay
from slicecrypt.fpga.clocking import Clocking
from slicecrypt.fpga.manifest import Manifest
from slicecrypt.route.decode import fasm
from slicecrypt.route.die import xray
from slicecrypt.route.flow import bitstream, nextpnr, outcome, toolchain
from slicecrypt.rtl import catalogue
from slicecrypt.support.errors import CheckError, LinkError
from slicecrypt.synth import Figures

ARTY, CMOD = boards.find("arty_a7_35"), boards.find("cmod_a7_35")
#: Two flip-flops in one clock region, and the clock source with the faults that nextpnr gives it.
FASM = """
CLB_X0Y0.PIN_CLK.BUFHCLK0
CLB_X0Y0.SLICEL_X0.AFFMUX.O6
INT_L_X0Y0.EAST.LOGIC_OUTS1
INT_L_X1Y0.IMUX_AX.EAST_END
CLB_X1Y0.SLICEL_X0.AFFMUX.AX
CLB_X1Y0.PIN_CLK.BUFHCLK0
CLK_X0Y0.MMCME2_ADV.IN_USE
CLK_X0Y0.MMCME2_ADV.TABLE[9:0] = 10'b1111010100
CLK_X0Y0.BUFGCTRL.BUFGCTRL_X0Y0.IN_USE
CLK_X0Y0.BUFGCTRL.BUFGCTRL_X0Y0.IS_IGNORE0_INVERTED
CLK_X0Y0.BUFGCTRL.BUFGCTRL_X0Y1.IN_USE
"""
BUILD = [
    "build",
    "--board",
    "arty_a7_35",
    "--core",
    "tap8",
    "--tool",
    "openxc7",
    "--no-fit-check",
    "--dir",
    "p",
]


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return small_die.write(tmp_path_factory.mktemp("db"))


@pytest.fixture
def die(database):
    return xray.die(database, small_die.PART)


def test_the_mmcms_bits_are_vivados():
    """As in the bitstream of muali98/Pong-game d2eac86: 100 MHz from 100, with a multiplier of 10."""
    fields = mmcm.fields(Clocking(100_000_000, 1, 80, 80))
    idle = [name for name in fields if name.startswith(("DIVCLK", *(f"CLKOUT{n}" for n in range(1, 7))))]
    assert len(idle) == 3 * 7 and {fields.pop(name) for name in idle} == {1}
    assert fields == {
        **{f"{name}_CLKOUT1_{time}_TIME": 5 for name in ("CLKFBOUT", "CLKOUT0") for time in ("HIGH", "LOW")},
        **dict.fromkeys(("CLKFBOUT_CLKOUT1_OUTPUT_ENABLE", "CLKOUT0_CLKOUT1_OUTPUT_ENABLE"), 1),
        **dict.fromkeys(("IN_USE", "COMP.Z_ZHOLD", "LOCKREG3_RESERVED"), 1),
        "FILTREG1_RESERVED": 1 << 3,
        "LKTABLE": 0b11100_11100_1111101000_1111101001_0000000001,
        "POWER_REG_POWER_REG_POWER_REG": 1 << 8,
        "TABLE": 0b1111_0101_00,
    }


@pytest.mark.parametrize(
    ("divide", "high", "low", "rises", "falls", "phase"),
    [(7.5, 3, 3, 0, 0, 6), (6.25, 2, 2, 1, 1, 1), (3.125, 1, 0, 0, 1, 4), (2.125, 0, 0, 1, 1, 0)],
)
def test_a_fractional_divider_follows_xapp888(divide, high, low, rises, falls, phase):
    fields = mmcm.fields(Clocking(12_000_000, 1, 500, int(8 * divide)))
    names = ("CLKOUT0_CLKOUT1_HIGH_TIME", "CLKOUT0_CLKOUT1_LOW_TIME", "CLKOUT0_CLKOUT2_FRAC_WF_R")
    names += ("CLKOUT5_CLKOUT2_FRACTIONAL_FRAC_WF_F", "CLKOUT5_CLKOUT2_FRACTIONAL_PHASE_MUX_F")
    assert [fields.get(name, 0) for name in names] == [high, low, rises, falls, phase]
    assert fields["TABLE"] == 0b0100_1010_00  # for the multiplier 62


@pytest.mark.parametrize("board", [ARTY, CMOD], ids=["arty", "cmod"])
def test_each_clock_that_a_board_can_make_is_read_back_from_its_bits(board):
    for mhz in range(5, 465, 7):
        made = clocking.solve(board, mhz)
        assert mmcm.clocking_of(mmcm.fields(made), board.oscillator_hz) == made


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"MMCME2_ADV.TABLE": 0x3D4}, "the loop filter of MMCME2_ADV_X0Y0 is 0x3d4, and must be 0x3e4"),
        ({"MMCME2_ADV.FILTREG1_RESERVED": 0x3E4}, "FILTREG1_RESERVED"),
        ({"MMCME2_ADV.ZINV_PWRDWN": 0}, "ZINV_PWRDWN"),
        ({"MMCME2_ADV.CLKOUT0_CLKOUT1_HIGH_TIME": 4}, "clocks are 110 and 100 MHz, and not 100 and 100"),
        ({"MMCME2_ADV.CLKFBOUT_CLKOUT1_LOW_TIME": 8}, "VCO runs at 1300 MHz"),
        ({"BUFGCTRL.BUFGCTRL_X0Y1.IS_IGNORE0_INVERTED": 1}, "IS_IGNORE0_INVERTED of BUFGCTRL_X0Y1"),
        ({"BUFGCTRL.BUFGCTRL_X0Y1.IS_IGNORE1_INVERTED": 0}, "IS_IGNORE1_INVERTED of BUFGCTRL_X0Y1"),
    ],
)
def test_the_check_finds_each_wrong_clock_bit(changes, words, die):
    made = clocking.solve(ARTY, 100)
    features = fasm.parse(clock_bits.mend(FASM, die, made))
    assert clock_bits.check(features, die, made).engine_buffer == "BUFGCTRL_X0Y0"
    features["CLK_X0Y0"] |= changes
    with pytest.raises(CheckError, match=words):
        clock_bits.check(features, die, made)


@pytest.fixture
def routed(database, die, tmp_path, monkeypatch):
    """Stands in for Yosys, the router and the bitstream's writer. The route is its `text`."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / nextpnr.LOG).write_text(
        "Info: Max frequency for clock 'c': 9 MHz (FAIL at 12 MHz)\nInfo: done\n"
    )
    places = {("BUFGCTRL_X0Y0", "BUFGCTRL"): openxc7.ENGINE_BUFFER}
    made = SimpleNamespace(text=FASM, folder=tmp_path, fasm_text=lambda: made.text, places=lambda: places)
    found = SimpleNamespace(database=database, versions=dict)
    counts = Figures("top", "xc7", 1, 2, 0, 0, None, "", netlist=tmp_path)

    def write(source, tools, part, title):
        source.with_suffix(".bit").write_text(title)

    monkeypatch.setattr(toolchain, "find", lambda: found)
    monkeypatch.setattr(openxc7, "require", lambda board, simulate: None)
    monkeypatch.setattr(openxc7, "mapped", lambda plan: counts)
    monkeypatch.setattr(openxc7, "_engines", lambda *_: ())
    monkeypatch.setattr(route, "job", lambda *_: nextpnr.Job({}, {}, small_die.PART, 464, route.Aim(1)))
    monkeypatch.setattr(nextpnr, "route", lambda *_: made)
    monkeypatch.setattr(
        openxc7, "of_route", lambda _, job, __: outcome.of_features(fasm.parse(made.text), places, job, die)
    )
    monkeypatch.setattr(bitstream, "write", write)
    return made


def test_a_build_ends_with_one_verdict(routed, capsys):
    assert main([*BUILD, "--clock", "100"]) == 0
    assert capsys.readouterr().out.splitlines()[-1] == (
        f"{Path('p/slicecrypt.bit')}: tap8 for arty_a7_35 at 100 MHz. "
        "Timing is met: setup slack 7.845 ns, hold slack 0.284 ns, 2 slices."
    )
    assert Path("p/build.log").read_text() == "Info: done\n"


def test_a_hold_fault_stops_a_build_and_its_flash(routed, capsys):
    routed.text = FASM.replace("X1Y0.PIN_CLK.BUFHCLK0", "X1Y0.PIN_CLK.BUFHCLK1")
    assert main(BUILD) == 1
    assert "fails hold by 0.144 ns" in capsys.readouterr().err
    manifest = Manifest.read("p")
    assert not manifest.bitstream.exists()
    manifest.bitstream.write_text(manifest.board_top)
    with pytest.raises(CheckError, match=r"the hold slack is -0\.144 ns"):
        openxc7.outcome.sound_bitstream(manifest)


def test_a_wrong_filter_stops_a_build(routed, monkeypatch, capsys):
    mend = clock_bits.mend
    monkeypatch.setattr(clock_bits, "mend", lambda *given: mend(*given).replace("1111100100", "1111010100"))
    assert main([*BUILD, "--clock", "100"]) == 1
    assert "the loop filter" in capsys.readouterr().err
    assert not list(Path().rglob("*.bit"))


@pytest.mark.skipif(not toolchain.is_present(), reason="openXC7 is not installed")
@pytest.mark.slow
def test_a_real_bitstream_gives_known_answers_and_a_spoilt_one_does_not(tmp_path, capsys):
    options = ["--core", "ttable32", "--modes", "ctr", "--clock", "100", "--tool", "openxc7", "--simulate"]
    assert main(["build", "--board", CMOD.name, *options, "--json", "--dir", str(tmp_path / "b")]) == 0
    built = json.loads(capsys.readouterr().out)
    assert built["wns_ns"] >= 0 and built["whs_ns"] >= 0 and built["known_answers"] == 2
    assert 63 < built["engine_areas"]["ttable32"]["slices"] < built["board_area"]["slices"]

    manifest = Manifest.read(tmp_path / "b")
    features = fasm.parse((manifest.folder / "slicecrypt.fasm").read_text())
    for tile in features.values():
        tile.update({name: 0 for name in tile if ".INIT_0" in name})
    planned = replace(plan.plan(CMOD, [catalogue.find("ttable32")], 100), modes=manifest.modes)
    with pytest.raises((CheckError, LinkError)):
        replay.known_answers_of(features, planned, manifest)
