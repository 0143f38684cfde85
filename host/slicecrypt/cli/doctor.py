"""slicecrypt doctor"""

import argparse
from dataclasses import asdict

from slicecrypt.cli.output import print_json
from slicecrypt.fpga import doctor
from slicecrypt.support.paths import ROOT


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> int:
    groups = doctor.examine()
    if args.json:
        print_json({name: list(map(asdict, findings)) for name, findings in groups.items()} | {"data": ROOT})
        return 0
    for findings in groups.values():
        for finding in findings:
            print(f"{'ok' if finding.ok else 'NO':4}{finding.name:15} {finding.detail}")
            if finding.remedy:
                print(f"{'':20}{finding.remedy}")
        print()
    print(f"hw/, constraints/, ip/ and docs/ are in {ROOT}")
    return 0
