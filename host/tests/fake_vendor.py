"""Programs with the vendors' names that run vendor_stand_ins.tcl, or only record their arguments."""

import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import made_up_reports as made_up
import pytest

STAND_INS = Path(__file__).with_name("vendor_stand_ins.tcl")

_VIVADO = """
while [ $# -gt 0 ]; do
    case "$1" in
        -source) script="$2"; shift 2 ;;
        -mode | -log) shift 2 ;;
        -notrace | -nojournal | -nolog) shift ;;
        -tclargs) shift; break ;;
        *) echo "ERROR: vivado has no option $1"; exit 1 ;;
    esac
done
exec tclsh "$STAND_INS/stand_ins.tcl" vivado "$script" "$@"
"""
_RECORD = """
(IFS='	'; echo "${0##*/}	$*") >> "$STAND_INS/calls"
if [ -f "$STAND_INS/complaint" ]; then cat "$STAND_INS/complaint"; exit 1; fi
case "$*" in *--detect*) cat "$STAND_INS/detected" ;; *) cat "$STAND_INS/loaded" ;; esac
"""
_PROGRAMS = {
    "vivado": _VIVADO,
    "xtclsh": 'exec tclsh "$STAND_INS/stand_ins.tcl" ise "$@"\n',
    "openFPGALoader": _RECORD,
    "impact": _RECORD,
}


@dataclass
class FakeVendor:
    folder: Path

    def install(self, *names):
        for name in names:
            (self.folder / name).write_text(f"#!/bin/sh\n{_PROGRAMS[name]}")
            (self.folder / name).chmod(0o755)

    def will_report(self, **templates):
        for name, text in templates.items():
            (self.folder / name).write_text(text)

    def tcl(self, tool, script, *arguments, cwd):
        command = ["tclsh", STAND_INS, tool, script, *arguments]
        return subprocess.run(command, cwd=cwd, capture_output=True, text=True, stdin=subprocess.DEVNULL)

    def calls(self, command):
        """The arguments of each call of this command."""
        path = self.folder / "calls"
        lines = [line.split("\t") for line in path.read_text().splitlines()] if path.exists() else []
        return [words[1:] for words in lines if words[0] == command]


def set_up(folder, monkeypatch):
    """From here on the product finds only the stand-ins that are installed, and no real vendor's program."""
    from slicecrypt.fpga import vendor
    from slicecrypt.support import tools

    if not shutil.which("tclsh"):
        pytest.skip("tclsh is not installed")
    folder.mkdir()
    shutil.copy(STAND_INS, folder / "stand_ins.tcl")
    monkeypatch.setenv("STAND_INS", str(folder))
    programs = [value for value in vars(vendor).values() if isinstance(value, vendor.Program)]
    names, find = {name for program in programs for name in program.names}, tools.find
    monkeypatch.setattr(tools, "find", lambda name: find(str(folder / name) if name in names else name))
    monkeypatch.setattr(vendor, "roots", list)
    for program in programs:
        if program.variable:
            monkeypatch.delenv(program.variable, raising=False)
    fake = FakeVendor(folder)
    fake.will_report(
        board_utilization=made_up.utilization(slices=900, luts=2500, ffs=2400, tiles=5),
        timing=made_up.timing(),
        core_utilization=made_up.utilization(slices=50, luts=150, ffs=90, tiles=0),
        engine_utilization=made_up.utilization(slices=300, luts=900, ffs=800, tiles=0),
        core_slices="50",  # that the core needs, to be placed
        core_period="4.0",  # that it reaches
        core_timing=made_up.timing(wns=-1.0, period=3.0),
        synthesis="Starting synth_design",
        detected="index 0:\n\tidcode 0x362d093\n\tmodel  xc7a35\n",
        loaded="ir: 1 isc_done 1 isc_ena 0 init 1 done 1\n",
        ise_map=made_up.ise_map(),
        ise_timing=made_up.ise_timing(),
    )
    return fake
