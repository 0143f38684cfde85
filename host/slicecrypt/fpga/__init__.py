"""From a core and a board to a flashed FPGA. docs/boards.md describes the flow.

`plan` picks the clock, `project` exports it through FuseSoC, `build` runs the vendor's tool or the open ones
and judges the reports, and `flash` loads the result. Nothing here needs make or a POSIX system.
"""
