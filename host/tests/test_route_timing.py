"""Timing, rewiring and placing, on a made-up die. These compile and run the C++."""

import pytest
import small_die

from slicecrypt import route
from slicecrypt.route.decode import fasm
from slicecrypt.route.die import delays, xray
from slicecrypt.route.flow import outcome
from slicecrypt.route.flow.nextpnr import Job
from slicecrypt.route.place import placer, rewire
from slicecrypt.support.errors import CheckError

#: A flip-flop, an inverter on the slowest pin of the next slice, and a flip-flop in the one after.
FASM = """
CLB_X0Y0.PIN_CLK.BUFHCLK0
CLB_X0Y0.SLICEL_X0.AFFMUX.O6
INT_L_X0Y0.SLOW.LOGIC_OUTS1
INT_L_X1Y0.IMUX_A1.SLOW_END
CLB_X1Y0.SLICEL_X0.ALUT.INIT[63:0] = 64'h5555555555555555
INT_L_X1Y0.EAST.LOGIC_OUTS0
INT_L_X2Y0.IMUX_AX.EAST_END
CLB_X2Y0.SLICEL_X0.AFFMUX.AX
CLB_X2Y0.PIN_CLK.BUFHCLK0
"""
#: Two flip-flops in different clock regions, with the fast track between them.
RACE = """
CLB_X0Y0.PIN_CLK.BUFHCLK0
CLB_X0Y0.SLICEL_X0.AFFMUX.O6
INT_L_X0Y0.EAST.LOGIC_OUTS1
INT_L_X1Y0.IMUX_AX.EAST_END
CLB_X1Y0.SLICEL_X0.AFFMUX.AX
CLB_X1Y0.PIN_CLK.BUFHCLK1
"""
#: An output pin that feeds one switch, and a track that feeds one.
PIN_NS, TRACK_NS = 1000 * 10e-6, (1000 + 200 / 2) * (40 + 10) * 1e-6
#: Between the early and the late clock, in different regions: the made-up lines', and the real trunk's.
FAST_SKEW, SLOW_SKEW = 0.4 + 0.028, 0.1 + 0.033


@pytest.fixture(scope="module")
def die(tmp_path_factory):
    return xray.die(small_die.write(tmp_path_factory.mktemp("db")), small_die.PART)


def timed(die, text):
    job = Job({}, {"a": "first", "b": "second"}, small_die.PART, 464, placer.Aim(1))
    places = {("SLICE_X0Y0", "AFF"): "a", ("SLICE_X1Y0", "AFF"): "b", ("BUFGCTRL_X0Y0", "BUFGCTRL"): "clk"}
    return outcome.of_features(fasm.parse(text), places, job, die)


def worst(die, text):
    return timed(die, text).setup["clk"][0]


def test_a_path_is_the_sum_of_its_cells_switches_wires_and_pins(die):
    path = worst(die, FASM)
    first, second = PIN_NS + 1.0 + TRACK_NS + 0.2 + 0.5, PIN_NS + 0.1 + TRACK_NS + 0.2 + 0.217
    assert [(step.cell, step.net_ns, step.cell_ns) for step in path.steps] == [
        ("FF", 0, 0.456),
        ("LUT1", pytest.approx(first), 0.124),
        ("FF.D", pytest.approx(second), -0.138),
        ("clock skew", 0, 0),
    ]
    assert path.steps[0].name == "first"
    assert timed(die, FASM).period_ns() == pytest.approx(0.456 + first + 0.124 + second - 0.138 + 0.035)


def test_each_load_slows_a_net_and_a_pin_that_the_table_ignores_has_no_path(die):
    second_pin = FASM + "INT_L_X1Y0.IMUX_A6.SLOW_END\n"
    both = second_pin.replace("5555555555555555", "5555555500000000")
    assert worst(die, both).ns == pytest.approx(worst(die, FASM).ns + 1100 * 10e-6)
    only_a6 = second_pin.replace("5555555555555555", "00000000ffffffff")
    assert worst(die, only_a6).ns == pytest.approx(worst(die, FASM).ns - 0.5)


def test_skew_counts_only_between_regions(die):
    one_region = RACE.replace("BUFHCLK1", "BUFHCLK0")
    slack = 0.141 + PIN_NS + 0.05 + TRACK_NS + 0.1 + 0.058 - 0.130
    assert timed(die, one_region).hold.ns == pytest.approx(slack)
    assert timed(die, RACE).hold.ns == pytest.approx(slack - FAST_SKEW)
    assert worst(die, RACE).ns == pytest.approx(worst(die, one_region).ns + SLOW_SKEW)


def test_hold_is_checked_at_the_slow_corner_too(die, monkeypatch):
    monkeypatch.setattr(delays, "HOLD_D", [delays.Hold(fast=0, slow=2)])
    slack = 0.367 + PIN_NS + 0.1 + TRACK_NS + 0.2 + 0.158 - 2 - SLOW_SKEW
    assert timed(die, RACE).hold.ns == pytest.approx(slack)


def test_a_route_that_fails_hold_is_refused_and_rewiring_mends_it(die):
    with pytest.raises(CheckError, match=r"fails hold by 0\.144 ns, from first to second"):
        route.require_hold(timed(die, RACE))
    mended = rewire.improve(RACE, die, 0.1, {})
    assert set(fasm.parse(mended)["INT_L_X0Y0"]) == {"SLOW.LOGIC_OUTS1"}
    route.require_hold(timed(die, mended))
    one_region = rewire.improve(mended.replace("BUFHCLK1", "BUFHCLK0"), die, 0.1, {})
    assert set(fasm.parse(one_region)["INT_L_X0Y0"]) == {"EAST.LOGIC_OUTS1"}


def test_hold_is_mended_where_the_quick_and_the_slow_way_meet_before_the_pin(tmp_path, monkeypatch):
    switches = [(driven.replace("IMUX_AX", "FAN"), read, ns) for driven, read, ns in small_die.SWITCHES]
    monkeypatch.setattr(small_die, "SWITCHES", [*switches, ("IMUX_AX", "FAN", 0.02)])
    die = xray.die(small_die.write(tmp_path), small_die.PART)
    race = RACE.replace("IMUX_AX.EAST_END", "FAN.EAST_END\nINT_L_X1Y0.IMUX_AX.FAN")
    near_miss = delays.HOLD_D[0].fast + timed(die, race).hold.ns + 0.001
    monkeypatch.setattr(delays, "HOLD_D", [delays.Hold(fast=near_miss, slow=0)])
    assert not timed(die, race).meets_hold
    route.require_hold(timed(die, rewire.improve(race, die, 0.1, {})))


def test_rewiring_gives_up_where_no_wire_is_slow_enough(die, monkeypatch):
    monkeypatch.setattr(delays, "HOLD_D", [delays.Hold(fast=2, slow=2)])
    assert rewire.improve(RACE, die, 0.1, {}) is None


def test_rewiring_takes_the_fast_track_and_pin_and_turns_the_table_to_match(die):
    better = rewire.improve(FASM, die, 0.1, {})
    features = fasm.parse(better)
    assert set(features["INT_L_X0Y0"]) == {"EAST.LOGIC_OUTS1"}
    assert set(features["INT_L_X1Y0"]) == {"IMUX_A6.EAST_END", "EAST.LOGIC_OUTS0"}
    assert features["CLB_X1Y0"]["SLICEL_X0.ALUT.INIT"] == 0xFFFFFFFF
    assert worst(die, better).ns == pytest.approx(worst(die, FASM).ns - 0.9 - 0.5)


def scattered_ring(stages):
    """LUTs and flip-flops by turns, as nextpnr writes them. Half of the flip-flops have an enable."""

    def cell(row, bel, attributes, **pins):
        return {
            "attributes": {"NEXTPNR_BEL": f"X{row % 3}Y{1 + row}/SLICE_X0Y0.{bel}", **attributes},
            "connections": {pin: [net] for pin, net in pins.items()},
            "port_directions": {},
        }

    cells = {"$PACKER_GND_DRV": {"attributes": {"NEXTPNR_BEL": "X9Y0/GND"}, "connections": {}}}
    cells["$PACKER_GND_DRV"]["port_directions"] = {}
    for n in range(stages):
        enable = {"CE": 3} if n < stages // 2 else {}
        cells[f"lut{n}"] = cell(
            12 * n, "A6LUT", {"X_ORIG_PORT_A1": "I0"}, A1=100 + (n - 1) % stages, O6=200 + n
        )
        cells[f"ff{n}"] = cell(99 - 12 * n, "AFF", {}, D=200 + n, Q=100 + n, CK=2, **enable)
    return {"cells": cells, "netnames": {"$PACKER_VCC_NET": {"bits": [999]}}}


def test_the_placer_packs_a_ring_into_two_neighbouring_slices_by_their_enables(die):
    module = scattered_ring(8)
    placer.improve(module, die, 1, placer.Aim(0.1, effort=1))
    tile, bel = {}, {}
    for name, cell in module["cells"].items():
        tile[name], bel[name] = cell["attributes"]["NEXTPNR_BEL"].split("/")
    (first,), (second,) = ({tile[f"ff{n}"] for n in half} for half in (range(4), range(4, 8)))
    (x, y), (other_x, other_y) = (xray.coordinates(f"_{name}") for name in (first, second))
    assert abs(x - other_x) + abs(y - other_y) == 1
    assert len({(tile[name], bel[name]) for name in tile}) == len(tile)
    for n in range(8):
        lane = len("SLICE_X0Y0.A")
        assert (tile[f"lut{n}"], bel[f"lut{n}"][:lane]) == (tile[f"ff{n}"], bel[f"ff{n}"][:lane])
