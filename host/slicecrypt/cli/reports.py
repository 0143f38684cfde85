"""slicecrypt reports"""

import argparse
from pathlib import Path

from slicecrypt import reports
from slicecrypt.cli.output import print_json
from slicecrypt.reports import Report
from slicecrypt.support.textfile import printable

_LABELS = {
    "slices": "slices",
    "luts": "LUTs",
    "ffs": "flip-flops",
    "bram36": "RAMB36",
    "dsps": "DSPs",
    "period_ns": "period asked, ns",
    "min_period_ns": "least period, ns",
    "wns_ns": "setup slack, ns",
    "whs_ns": "hold slack, ns",
    "unclocked_pins": "pins with no clock",
    "latency": "latency, cycles",
    "min_latency": "least latency",
    "interval": "interval, cycles",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", type=Path, nargs="+", help="a Vivado, ISE or HLS report")
    parser.add_argument("--json", action="store_true", help="print one object, for the reports of one design")


def run(args: argparse.Namespace) -> int:
    found = {path: reports.read(path) for path in args.files}
    if args.json:
        print_json(reports.combined(found))
    else:
        print("\n\n".join(_described(path, report) for path, report in found.items()))
    return 0


def _described(path: Path, report: Report) -> str:
    held = report.held()
    rows = {
        "source": f"{report.tool} {report.version or ''}".strip() + ", estimates" * (report.kind == "csynth"),
        "design": ", ".join(held[name] for name in ("design", "part", "state") if name in held),
        **{label: f"{held[name]:.12g}" for name, label in _LABELS.items() if name in held},
    }
    if report.black_boxes:
        rows["not counted"] = f"black boxes: {', '.join(report.black_boxes)}"
    if report.cells_only:
        rows["counted"] = "chosen cells only"
    if report.kind == "cosim":
        rows["co-simulation"] = "passed" if report.passed else "FAILED"
    if report.kind in ("timing", "export"):
        verdicts = {True: "met", False: "NOT MET", None: "NOT CHECKED: no clock was constrained"}
        rows["timing"] = verdicts[report.timing_met]
        if report.constrained and report.unclocked_pins:
            rows["timing"] += ": some registers have no constrained clock"
    return "\n".join(
        [printable(str(path)), *(f"  {label:20}{printable(value)}" for label, value in rows.items() if value)]
    )
