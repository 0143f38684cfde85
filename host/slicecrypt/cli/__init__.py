"""The command line. It parses and prints; the work is in modules that a script can import.

Each command is a module here with `add_arguments(parser)` and `run(args) -> exit status`. Only the
chosen one is imported, so start-up is quick and no command needs another's dependencies.
"""

import argparse
import importlib
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from slicecrypt.support.errors import InputError
from slicecrypt.support.program import exit_status
from slicecrypt.support.redaction import without_secrets
from slicecrypt.support.version import __version__

# command: (module, help)
COMMANDS = {
    "cores": ("cores", "list the cipher cores"),
    "info": ("info", "show what a board holds"),
    "encrypt": ("crypt", "encrypt a file on a board"),
    "decrypt": ("crypt", "decrypt a file on a board"),
    "mac": ("mac", "work out or check a file's CMAC on a board"),
    "vectors": ("vectors", "run NIST or RFC 3686 vector files on a board"),
    "bench": ("bench", "measure throughput on the chip, and throughput per slice"),
    "synth": ("synth", "count a design's area and estimate its clock"),
    "reports": ("reports", "read Vivado, ISE and HLS reports"),
    "compare": ("compare", "measure cores side by side"),
    "sim": ("sim", "serve a virtual board on a pseudo-terminal"),
    "check": ("check", "test a core against the core interface"),
    "doctor": ("doctor", "say which tools and ports are here"),
    "build": ("build", "build a bitstream"),
    "flash": ("flash", "load a bitstream into a board"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{without_secrets(message)} (see `{self.prog} --help`)")


def _add_core_file(parser: argparse.ArgumentParser, dest: str) -> None:
    parser.add_argument(
        "--core-file",
        dest=dest,
        metavar="F.toml",
        type=Path,
        action="append",
        default=[],
        help="add your own cores to the catalogue",
    )


def _run(argv: Sequence[str]) -> int:
    parser = _Parser(prog="slicecrypt", description="AES cores for FPGAs: run them and measure them.")
    parser.add_argument("--version", action="version", version=f"slicecrypt {__version__}")
    _add_core_file(parser, "leading_core_files")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    chosen = next((word for word in argv if word in COMMANDS), None)
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        if name == chosen:
            module = importlib.import_module(f"{__name__}.{module_name}")
            module.add_arguments(command)
            _add_core_file(command, "core_files")
            command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    args.core_files += args.leading_core_files
    status: int = args.run(args)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    return exit_status(lambda: _run(sys.argv[1:] if argv is None else argv))
