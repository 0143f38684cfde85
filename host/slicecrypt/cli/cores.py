"""slicecrypt cores"""

import argparse
from collections.abc import Collection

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
    "key_slots",
    "mixes_slots",
    "recommended",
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
        _print_groups(cores)
    return 0


def _print_groups(cores: Collection[catalogue.Core]) -> None:
    groups = {
        "Pick from these first:": [c for c in cores if c.builtin and c.recommended],
        "The papers' designs, to compare with:": [c for c in cores if c.builtin and not c.recommended],
        "From your core files:": [c for c in cores if not c.builtin],
    }
    for n, title in enumerate(filter(groups.get, groups)):
        print(f"\n{title}" if n else title)
        print_table(("name", "width", "decrypts", "key bits", "keys", "summary"), map(_row, groups[title]))


def _row(c: catalogue.Core) -> tuple[object, ...]:
    return (
        c.name,
        c.width,
        "yes" if c.decrypt else "no",
        " ".join(map(str, c.key_bits)),
        c.key_slots,
        c.summary,
    )
