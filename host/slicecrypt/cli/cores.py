"""slicecrypt cores"""

import argparse

from slicecrypt.cli.output import print_json, print_table
from slicecrypt.rtl import catalogue

_JSON_FIELDS = (
    "name",
    "cipher",
    "decrypt",
    "key_bits",
    "top",
    "parameters",
    "width",
    "in_flight",
    "summary",
    "source",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, with all that synthesis needs")


def run(args: argparse.Namespace) -> int:
    cores = catalogue.load(args.core_files).values()
    if args.json:
        print_json(
            [
                {name: getattr(core, name) for name in _JSON_FIELDS}
                | {"files": core.design.files, "include_dirs": core.include_dirs, "defines": core.defines}
                for core in cores
            ]
        )
    else:
        print_table(
            ("name", "width", "decrypts", "key bits", "summary"),
            (
                (c.name, c.width, "yes" if c.decrypt else "no", " ".join(map(str, c.key_bits)), c.summary)
                for c in cores
            ),
        )
    return 0
