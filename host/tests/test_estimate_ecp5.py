"""The routed ECP5 figure. nextpnr takes a while to start for the first time, so these are slow tests."""

import pytest
from tiny_designs import tiny

from slicecrypt.support import tools
from slicecrypt.support.errors import InputError, ToolError
from slicecrypt.synth import ecp5, synthesize

needs_router = pytest.mark.skipif(not tools.find(ecp5.ROUTER), reason=f"{ecp5.ROUTER} is not installed")


@pytest.mark.slow
@needs_router
def test_more_ports_than_pins_are_routed_and_deeper_logic_is_slower(tmp_path):
    shallow = synthesize(tiny(tmp_path, "input [3:0] a, output y", "assign y = ^a;"), "ecp5")
    deep = synthesize(tiny(tmp_path, "input [511:0] a, output y", "assign y = ^a;"), "ecp5")
    assert (shallow.luts, shallow.ffs, shallow.slices, shallow.source) == (1, 0, 1, "nextpnr")
    assert deep.luts >= 511 / 3
    assert deep.fmax_mhz < shallow.fmax_mhz / 2
    assert deep.path[-1].arrival_ns == pytest.approx(deep.period_ns, abs=0.01)


@needs_router
@pytest.mark.parametrize(
    ("body", "reason"),
    [("always @(negedge clk) q <= a;", "falling clock edge"), ("always @* if (clk) q = a;", "latch")],
)
def test_what_the_router_would_time_wrongly_is_refused(tmp_path, body, reason):
    with pytest.raises(InputError, match=reason):
        synthesize(tiny(tmp_path, "input a, output reg q", body), "ecp5")


def test_a_missing_router_is_named_with_its_remedy(tmp_path, monkeypatch):
    monkeypatch.setattr(ecp5, "ROUTER", "absent-router")
    with pytest.raises(ToolError, match="pip install absent-router"):
        synthesize(tiny(tmp_path, "output y", "assign y = clk;"), "ecp5")
