"""The least text that has the layout of each vendor's report, with figures of the test's choosing."""

from pathlib import Path

import pytest

from slicecrypt.support.paths import ROOT


def shared(name: str) -> Path:
    """Real reports and pin lists, which are not ours to commit."""
    path = ROOT.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"{name} is not here")
    return path


def _header(top, part, command, state):
    return f"""Copyright
| Tool Version : Vivado v.2024.1 (lin64) Build 1
| Command      : {command}
| Design       : {top}
| Device       : {part}
| Design State : {state}

"""


def utilization(slices=100, luts=300, ffs=200, tiles=0.5, top="@TOP@", part="@PART@", command="@COMMAND@"):
    placed = f"| Slice | {slices} | 0 | 8150 | 1.0 |\n" if slices else ""
    return f"""{_header(top, part, command, "Fully Placed" if slices else "Synthesized")}\
Utilization Design Information

1. Slice Logic
2. Black Boxes

1. Slice Logic
| Slice LUTs      | {luts} | 0 | 20800 | 1.0 |
| Slice Registers | {ffs} | 0 | 41600 | 1.0 |
{placed}| Block RAM Tile  | {tiles} | 0 | 50 | 1.0 |

2. Black Boxes
"""


def timing(wns=1.0, period=10.0, whs=0.05, wpws=3.0, unclocked=0, top="@TOP@", part="@PART@", state="Routed"):
    """With no period there is no clock, and the verdict is still that all constraints are met."""
    row = (
        f"{wns:.3f}  0.000  0  9  {whs:.3f}  0.000  0  9  {wpws:.3f}  0.000  0  9" if period else "NA  " * 12
    )
    met = not period or min(wns, whs, wpws) >= 0
    return f"""{_header(top, part, "report_timing_summary", state)}\
Timing Summary Report

1. checking no_clock ({unclocked})

| Design Timing Summary
    {row}
{"All user specified timing constraints are met." if met else "Timing constraints are not met."}

| Clock Summary
{f"clk  {{0.000 1.000}}  {period:.3f}  100.000" if period else ""}

| Intra Clock Table
{f"clk  {row}" if period else ""}

| Inter Clock Table
"""


def ise_map(slices=1234, luts=2345, ffs=1011, rams=3, top="@TOP@", part="@PART@"):
    return f"""Release 14.7 Map P.20131013 (lin64)
Xilinx Mapping Report File for Design '{top}'
Target Device  : {part}
Number of errors:      0
  Number of Slice Flip Flops:   {ffs:,} out of 9,312    2%
  Number of 4 input LUTs:       1 out of 9,312    2%
  Number of occupied Slices:    {slices:,} out of 4,656    2%
  Total Number of 4 input LUTs: {luts:,} out of 9,312    2%
  Number of RAMB16s:            {rams} out of 20   15%

Section 1 - Errors

Section 1 - Errors
"""


def ise_timing(wns=1.0, paths=99, top="@TOP@", part="@PART@"):
    return f"""Release 14.7 Trace  (lin64)
Design file:              {top}.ncd
Device,package,speed:     {part},fg320,-4

Timing constraint: TS_clk = PERIOD TIMEGRP "clk" 20 ns HIGH 50%;
 {paths} paths analyzed, 9 endpoints analyzed
Slack (setup path):     {wns:.3f}ns (requirement - (data path - clock path skew + uncertainty))
  Requirement:          20.000ns

{"All constraints were met." if wns >= 0 else "1 constraint not met."}
Timing errors: {int(wns < 0)}  Score: 0
Constraints cover {paths} paths, 0 nets, and 9 connections
Analysis completed today
"""
