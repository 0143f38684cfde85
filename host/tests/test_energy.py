"""Toggle counts, against cases worked out by hand and against a plain event simulation."""

import random
from dataclasses import replace

import pytest
from tiny_designs import tiny

from slicecrypt.compare import merit
from slicecrypt.energy import core_energy, module_energy
from slicecrypt.energy.gates import Simulator
from slicecrypt.rtl import catalogue
from slicecrypt.support.errors import CheckError, InputError
from slicecrypt.synth.netlist import Cell, Netlist


def test_paths_of_unequal_length_make_a_glitch():
    cells = [Cell("i", "INV", {"A": [2]}, {"Y": [3]}), Cell("g", "AND", {"A": [2], "B": [3]}, {"Y": [4]})]
    sim = Simulator(Netlist("t", cells, {"a": [2]}, {"y": [4]}), [2, 3, 4])
    for value in (0, 1, 1, 0):
        sim.step({"a": value})
        assert sim.read("y") == 0
    toggles = sim.toggles(1, 4)
    assert (toggles.per_cycle, toggles.glitches) == ([4, 0, 2], 2)  # a & !a pulses when a rises
    assert toggles.by_cell == {None: 2, cells[0]: 2, cells[1]: 2}


def test_counts_match_a_simulation_of_one_time_step_after_another():
    logic = {
        "NAND": lambda a, b, s: not (a and b),
        "NOR": lambda a, b, s: not (a or b),
        "OR": lambda a, b, s: a or b,
        "XOR": lambda a, b, s: a != b,
        "XNOR": lambda a, b, s: a == b,
        "MUX": lambda a, b, s: b if s else a,
    }
    rng = random.Random(1)
    inputs, registers = range(2, 6), {net: rng.sample(range(10, 50), 2) for net in range(6, 10)}
    gates = {net: (rng.choice(list(logic)), rng.choices(range(2, net), k=3)) for net in range(10, 50)}
    cells = [Cell("", "DFFE", {"D": [d], "E": [e]}, {"Q": [q]}) for q, (d, e) in registers.items()]
    cells += [Cell("", t, {"A": [a], "B": [b], "S": [s]}, {"Y": [y]}) for y, (t, (a, b, s)) in gates.items()]
    sim = Simulator(Netlist("t", cells, {"x": list(inputs)}, {}), range(2, 50))

    now, expected = dict.fromkeys(range(2, 50), 0), []
    for _ in range(600):  # more cycles than are replayed at once
        x = rng.getrandbits(4)
        sim.step({"x": x})
        changes = {net: x >> n & 1 for n, net in enumerate(inputs)}
        changes |= {q: now[d] for q, (d, e) in registers.items() if now[e]}
        expected.append(2 * len(registers))
        for _ in range(len(gates) + 1):
            expected[-1] += sum(now[net] != value for net, value in changes.items())
            now |= changes
            changes = {y: int(logic[t](*(now[pin] for pin in pins))) for y, (t, pins) in gates.items()}
    assert sim.toggles(1, 600).per_cycle == expected[1:]


def test_a_register_of_random_bits_toggles_half_the_time_and_its_clock_twice(tmp_path):
    design = tiny(
        tmp_path, "input e, input [7:0] d, output reg [7:0] q", "always @(posedge clk) if (e) q <= d;"
    )
    running, stopped = (module_energy(design, hold={"e": e}) for e in (1, 0))
    assert running.per_block == pytest.approx(4 + 4 + 16, rel=0.02)
    assert stopped.per_block == pytest.approx(4 + 16, rel=0.02)
    assert (running.clock_per_block, running.glitches_per_block, stopped.peak) == (16, 0, 8 + 16)
    gated = (module_energy(design, "st65_gated", hold={"e": e}).clock_per_block for e in (1, 0))
    assert tuple(gated) == (16, 0)
    with pytest.raises(InputError, match="unknown input port 'en'"):
        module_energy(design, hold={"en": 1})


def test_a_core_is_counted_at_its_own_pace():
    one = core_energy(catalogue.find("tower128_enc"))
    assert one.cycles == 10 * one.blocks
    assert one.per_block / 10 <= one.peak < one.per_block
    assert sum(one.by_module.values()) == pytest.approx(one.per_block, abs=1)
    assert 0 < one.glitches_per_block < one.per_block - one.clock_per_block


def test_a_netlist_that_gives_wrong_answers_gets_no_figure():
    encrypts_only = replace(catalogue.find("tower128_enc"), decrypt=True)
    with pytest.raises(CheckError, match="wrong answer"):
        core_energy(encrypts_only, decrypt=True)


def test_the_measures_agree_with_the_papers():
    assert merit.mbps(128, 1, 216) == pytest.approx(0.593, abs=0.001)  # Quark at 1 MHz
    assert merit.per_area(593_000, 1960) == pytest.approx(302, abs=1)
    assert merit.per_area_squared(593_000, 1960) * 100 == pytest.approx(15.4, abs=0.1)
    assert merit.overall_resource_cost(area=2, peak_power=3, energy=5, throughput=4) == 7.5
