"""Running a cocotb test module on a design, in Icarus Verilog (a four-state simulator)."""

import json
import os
import sys
from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree

from slicecrypt.rtl.design import Design, verilog_literal
from slicecrypt.rtl.staging import stage
from slicecrypt.support import tools
from slicecrypt.support.errors import CheckError, InputError, ToolError


def run_cocotb(design: Design, module: str, folder: Path, env: Mapping[str, str] | None = None) -> int:
    """Run every test in `module`, working in `folder`. Gives their number; a failure is a CheckError."""
    (folder / "timescale.f").write_text("+timescale+1ns/1ps\n")
    staged = stage(design)  # Icarus writes the names of its sources into its output unquoted
    staged.write(folder)
    compiled = tools.run(
        [
            *("iverilog", "-g2012", "-o", "sim.vvp", "-f", "timescale.f", "-s", design.top),
            *(f"-I{path}" for path in design.include_dirs),
            *(f"-P{design.top}.{name}={verilog_literal(v)}" for name, v in design.parameters.items()),
            *staged.sources,
        ],
        cwd=folder,
        check=False,
    )
    if compiled.returncode:
        reason = staged.with_real_paths(tools.first_error(compiled.stdout))
        raise InputError(f"Icarus can't compile the design: {reason}")
    # cocotb's runner takes its tools and settings from the process, so it gets a process of its own.
    log = tools.run(
        [sys.executable, "-m", __name__, json.dumps([design.top, module])],
        cwd=folder,
        env={"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)), **(env or {})},
        check=False,
    ).stdout
    (folder / "log.txt").write_text(log, encoding="utf-8")
    results = folder / "results.xml"
    cases = list(ElementTree.parse(results).iter("testcase")) if results.exists() else []
    if not cases:
        raise ToolError(f"cocotb ran no test: {tools.first_error(log)}")
    for case in cases:
        for failure in (*case.iter("failure"), *case.iter("error")):
            reason = failure.get("message") or failure.get("error_msg") or "it failed"
            raise CheckError(f"{case.get('name')}: {reason}")
    return len(cases)


def _main(top: str, module: str) -> None:
    from cocotb_tools.runner import get_runner

    os.environ.pop("PYTEST_CURRENT_TEST", None)
    get_runner("icarus").test(
        module,
        top,
        hdl_toplevel_lang="verilog",
        build_dir=Path.cwd(),
        results_xml=str(Path("results.xml").resolve()),
    )


if __name__ == "__main__":
    _main(*json.loads(sys.argv[1]))
