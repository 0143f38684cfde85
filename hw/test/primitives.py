"""Yosys' simulation models of the Xilinx primitives."""

from slicecrypt.rtl import yosys
from slicecrypt.support import tools
from slicecrypt.support.cache import cached, digest


def xilinx_models():
    copy = ["write_file cells_sim.v +/xilinx/cells_sim.v"]
    return cached("models", digest(tools.version("yosys")), lambda f: yosys.run(f, copy)) / "cells_sim.v"
