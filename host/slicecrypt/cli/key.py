"""The options of every command that takes a key."""

import argparse
from pathlib import Path

from slicecrypt.device import keys
from slicecrypt.device.modes import Mode
from slicecrypt.support.errors import InputError


def add_key_arguments(parser: argparse.ArgumentParser) -> None:
    key = parser.add_mutually_exclusive_group(required=True)
    key.add_argument(
        "--key", metavar="HEX", help="other users of this computer can see it; prefer --key-file"
    )
    key.add_argument("--key-file", metavar="F", type=Path, help="the key in hex, or as raw bytes")
    parser.add_argument(
        "--key-format", choices=keys.KEY_FORMATS, help="which the key file holds, if it could be either"
    )


def read_key(args: argparse.Namespace, mode: Mode) -> bytes:
    if args.key is None:
        return keys.read_key_file(args.key_file, args.key_format, mode.name)
    if args.key_format == "raw":
        raise InputError("--key is always hex; --key-format raw is for --key-file")
    return keys.parse_key(args.key, mode)
