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
    "style",
)
_NAMES = """\
Styles:
  T-table          the S-box and MixColumns as one table, in block RAM
  composite field  the S-box worked out in logic, with no table
  LUT table        the S-box as a table in LUTs

Names: a number is the bits moved a cycle; in unroll1 to unroll10 it counts rounds.
  ring     several blocks take turns in one round     _enc    encrypts only
  stream   unrolled, a block every cycle              _long   192- and 256-bit keys too
  duo      T-tables, two blocks taking turns          _fast   more registers, for a faster clock
  ttable   T-tables                                   _pipe   two stages a round; _p2, _p3: stages an S-box
  tower    S-boxes in a tower (composite) field       _cbc    one block at a time, for CBC encryption
  tap      state in tapped shift register LUTs        _chain  as _cbc, with a faster clock
The other names are those of a paper's design or its author."""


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
        print(f"\n{_NAMES}")
    return 0


def _print_groups(cores: Collection[catalogue.Core]) -> None:
    others = [c for c in cores if c.builtin and not c.recommended]
    groups = {
        "Recommended:": [c for c in cores if c.builtin and c.recommended],
        "Their variants:": [c for c in others if c.source.startswith("slicecrypt")],
        "The papers' designs, to compare with:": [c for c in others if not c.source.startswith("slicecrypt")],
        "From your core files:": [c for c in cores if not c.builtin],
    }
    for n, title in enumerate(filter(groups.get, groups)):
        print(f"\n{title}" if n else title)
        print_table(
            ("name", "style", "width", "decrypts", "key bits", "keys", "summary"), map(_row, groups[title])
        )


def _row(c: catalogue.Core) -> tuple[object, ...]:
    return (
        c.name,
        c.style or None,
        c.width,
        "yes" if c.decrypt else "no",
        " ".join(map(str, c.key_bits)),
        c.key_slots,
        c.summary,
    )
