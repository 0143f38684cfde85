"""Designs of a few lines, for the tests of synthesis and energy."""

from pathlib import Path

from slicecrypt.rtl.design import Design


def tiny(folder: Path, ports: str, body: str, more: str = "", **settings) -> Design:
    """The module `t`, with a clock `clk` before the other ports."""
    path = folder / "t.v"
    path.write_text(f"module t(input clk, {ports});\n{body}\nendmodule\n{more}\n")
    return Design("t", (path,), **settings)
