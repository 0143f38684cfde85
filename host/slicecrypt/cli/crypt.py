"""slicecrypt encrypt, and slicecrypt decrypt"""

import argparse
import os
from pathlib import Path

from tqdm import tqdm

from slicecrypt.cli.port import add_port_arguments, open_board
from slicecrypt.device import files, keys
from slicecrypt.device.modes import Settings, check_iv
from slicecrypt.device.registers import MODES
from slicecrypt.support import atomic
from slicecrypt.support.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_arguments(parser)
    add = parser.add_argument
    add("--mode", required=True, type=str.lower, choices=list(MODES))
    key = parser.add_mutually_exclusive_group(required=True)
    key.add_argument(
        "--key", metavar="HEX", help="other users of this computer can see it; prefer --key-file"
    )
    key.add_argument("--key-file", metavar="F", type=Path, help="the key in hex, or as raw bytes")
    add("--key-format", choices=keys.KEY_FORMATS, help="which the key file holds, if it could be either")
    add("--iv", metavar="HEX", help="the IV of CBC, or the first counter block of CTR")
    add("--no-pad", action="store_true", help="no PKCS #7 padding in ECB and CBC")
    add("--salted", action="store_true", help="decrypt: skip the `Salted__` header of `openssl enc`")
    add("input", metavar="IN", help="a file, or - for stdin")
    add("output", metavar="OUT", help="a file, which may be IN, or - for stdout")


def _key(args: argparse.Namespace) -> bytes:
    if args.key is not None:
        if args.key_format == "raw":
            raise InputError("--key is always hex; --key-format raw is for --key-file")
        return keys.parse_key(args.key)
    key = keys.read_key_file(args.key_file, args.key_format)
    if os.path.isfile(args.output) and args.key_file.samefile(args.output):
        raise InputError(f"{args.output} is the key file: writing to it would lose the key")
    return key


@keys.hiding_secrets()
def run(args: argparse.Namespace) -> int:
    settings, padding = Settings(_key(args), args.mode, args.command == "decrypt"), not args.no_pad
    iv = None if args.iv is None else keys.parse_hex(args.iv, "the IV")
    check_iv(args.mode, iv)
    if args.salted and not settings.decrypt:
        raise InputError("--salted is for decrypt: encrypt writes no header")
    with atomic.writing(args.output) as target, files.reading(args.input) as source:
        if files.is_same(source, target):
            raise InputError("the output is redirected to the input: to replace a file, name it as OUT")
        if args.salted:
            files.skip_salt(source)
        files.check_ahead(source, settings, iv, padding)  # before a virtual board is built for nothing
        with (
            open_board(args) as board,
            tqdm(total=files.size_of(source), unit="B", unit_scale=True, disable=None, leave=False) as bar,
        ):
            files.transform(board, settings, iv, source, target, padding=padding, progress=bar.update)
    return 0
