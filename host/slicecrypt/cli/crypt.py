"""slicecrypt encrypt, and slicecrypt decrypt"""

import argparse
import os
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import BinaryIO

from tqdm import tqdm

from slicecrypt.cli.port import add_port_arguments, open_board
from slicecrypt.device import files, keys, packet_files
from slicecrypt.device.modes import ALL_MODES, BLOCK, Settings, check_iv
from slicecrypt.device.registers import PACKET_MODES
from slicecrypt.support import atomic
from slicecrypt.support.errors import InputError

_MODE_OF = {"aad": "gcm", "aad_file": "gcm", "tag_bytes": "gcm", "sector_size": "xts"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_arguments(parser)
    add = parser.add_argument
    add("--mode", required=True, type=str.lower, choices=list(ALL_MODES))
    key = parser.add_mutually_exclusive_group(required=True)
    key.add_argument(
        "--key", metavar="HEX", help="other users of this computer can see it; prefer --key-file"
    )
    key.add_argument("--key-file", metavar="F", type=Path, help="the key in hex, or as raw bytes")
    add("--key-format", choices=keys.KEY_FORMATS, help="which the key file holds, if it could be either")
    add("--iv", metavar="HEX", help="CBC's IV, CTR's first counter block, GCM's nonce or XTS's first tweak")
    aad = parser.add_mutually_exclusive_group()
    aad.add_argument("--aad", metavar="HEX", help="GCM: data to authenticate but not encrypt")
    aad.add_argument("--aad-file", metavar="F", help="GCM: the same, as the bytes of a file")
    add("--tag-bytes", type=int, metavar="N", help=f"GCM: 4, 8, or 12 to 16; default: {BLOCK}")
    add("--sector-size", type=int, metavar="N", help=f"XTS: in bytes; default: {packet_files.SECTOR_SIZE}")
    add("--no-pad", action="store_true", help="no PKCS #7 padding in ECB and CBC")
    add("--salted", action="store_true", help="decrypt: skip the `Salted__` header of `openssl enc`")
    add("input", metavar="IN", help="a file, or - for stdin")
    add("output", metavar="OUT", help="a file, which may be IN, or - for stdout")


def _key(args: argparse.Namespace) -> bytes:
    if args.key is not None:
        if args.key_format == "raw":
            raise InputError("--key is always hex; --key-format raw is for --key-file")
        return keys.parse_key(args.key, args.mode)
    key = keys.read_key_file(args.key_file, args.key_format, args.mode)
    if os.path.isfile(args.output) and args.key_file.samefile(args.output):
        raise InputError(f"{args.output} is the key file: writing to it would lose the key")
    return key


def _check_options(args: argparse.Namespace) -> None:
    for name, mode in _MODE_OF.items():
        if getattr(args, name) is not None and args.mode != mode:
            raise InputError(f"--{name.replace('_', '-')} is for {mode.upper()}, not {args.mode.upper()}")
    if args.salted and args.command != "decrypt":
        raise InputError("--salted is for decrypt: encrypt writes no header")
    if args.salted and args.mode in PACKET_MODES:
        raise InputError(f"--salted is for the files of `openssl enc`, which has no {args.mode.upper()}")


def _aad(args: argparse.Namespace, source: BinaryIO, opened: ExitStack) -> bytes | BinaryIO:
    if args.aad_file is None:
        return keys.parse_hex(args.aad or "", "the AAD")
    file = opened.enter_context(files.reading(args.aad_file))
    if file is source:
        raise InputError("--aad-file and IN can't both be stdin")
    if all(map(os.path.isfile, (args.output, args.aad_file))) and os.path.samefile(
        args.output, args.aad_file
    ):
        raise InputError(f"{args.output} is the AAD file: writing to it would lose the AAD")
    return file


def _job(
    args: argparse.Namespace, settings: Settings, iv: bytes | None, source: BinaryIO, opened: ExitStack
) -> Callable[..., None]:
    """The mode's function with its options, once all is checked that can be before a board is opened."""
    if args.mode == "gcm":
        aad, tag_bytes = _aad(args, source, opened), BLOCK if args.tag_bytes is None else args.tag_bytes
        aad_size = len(aad) if isinstance(aad, bytes) else files.size_of(aad)
        packet_files.check_gcm(files.size_of(source), aad_size, settings.decrypt, tag_bytes)
        return partial(packet_files.gcm, aad=aad, tag_bytes=tag_bytes)
    if args.mode == "xts":
        sector_size = packet_files.SECTOR_SIZE if args.sector_size is None else args.sector_size
        packet_files.check_xts(files.size_of(source), sector_size)
        return partial(packet_files.xts, sector_size=sector_size)
    if args.salted:
        files.skip_salt(source)
    files.check_ahead(source, settings, iv, not args.no_pad)
    return partial(files.transform, padding=not args.no_pad)


@keys.hiding_secrets()
def run(args: argparse.Namespace) -> int:
    settings = Settings(_key(args), args.mode, args.command == "decrypt")
    iv = None if args.iv is None else keys.parse_hex(args.iv, "the IV")
    check_iv(args.mode, iv)
    _check_options(args)
    with atomic.writing(args.output) as target, ExitStack() as opened:
        source = opened.enter_context(files.reading(args.input))
        if files.is_same(source, target):
            raise InputError("the output is redirected to the input: to replace a file, name it as OUT")
        job = _job(args, settings, iv, source, opened)
        with (
            open_board(args) as board,
            tqdm(total=files.size_of(source), unit="B", unit_scale=True, disable=None, leave=False) as bar,
        ):
            job(board, settings, iv, source, target, progress=bar.update)
    return 0
