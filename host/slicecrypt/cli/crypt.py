"""slicecrypt encrypt, and slicecrypt decrypt"""

import argparse
import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import BinaryIO

from slicecrypt.cli.key import add_key_arguments, read_key
from slicecrypt.cli.port import add_port_arguments, byte_counter, open_board
from slicecrypt.device import files, modes, packet_files
from slicecrypt.device.modes import BLOCK, Mode, Settings, xts
from slicecrypt.device.modes.aead import AeadMode
from slicecrypt.device.modes.chained import ChainedMode
from slicecrypt.support import atomic, inputs
from slicecrypt.support.errors import InputError
from slicecrypt.support.hexadecimal import parse_hex
from slicecrypt.support.redaction import hiding_secrets

_MODES = [mode for mode in map(modes.find, modes.ALL_MODES) if mode.encrypts]
_MODES_OF_OPTION = {
    **dict.fromkeys(("aad", "aad_file", "tag_bytes"), tuple(m for m in _MODES if m.has_aad)),
    **dict.fromkeys(("sector_size", "first_sector", "tweak_unit"), tuple(m for m in _MODES if m.has_sectors)),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_arguments(parser, core=True)
    add = parser.add_argument
    add("--mode", required=True, type=str.lower, choices=[mode.name for mode in _MODES])
    add_key_arguments(parser)
    start = parser.add_mutually_exclusive_group().add_argument
    start("--iv", metavar="HEX", help="CBC's IV, CTR's first counter block, a nonce, or XTS's first tweak")
    start("--first-sector", type=int, metavar="N", help="XTS: the number of IN's first sector")
    aad = parser.add_mutually_exclusive_group().add_argument
    aad("--aad", metavar="HEX", help="GCM, CCM: data to authenticate but not encrypt")
    aad("--aad-file", metavar="F", help="GCM, CCM: the same, as the bytes of a file")
    add(
        "--tag-bytes",
        type=int,
        metavar="N",
        help=f"GCM: 4, 8 or 12 to 16; CCM: 4, 6 ... 16; default: {BLOCK}",
    )
    add("--sector-size", type=int, metavar="N", help=f"XTS: in bytes; default: {xts.SECTOR_SIZE}")
    add(
        "--tweak-unit",
        type=int,
        metavar="BYTES",
        help="XTS: what the tweak counts (LUKS2: 512); default: sectors",
    )
    add("--no-pad", action="store_true", help="no PKCS #7 padding in ECB and CBC")
    add("--salted", action="store_true", help="decrypt: skip the `Salted__` header of `openssl enc`")
    add("input", metavar="IN", help="a file, or - for stdin")
    add("output", metavar="OUT", help="a file, which may be IN, or - for stdout")


def _check_options(args: argparse.Namespace, mode: Mode) -> None:
    for name, takers in _MODES_OF_OPTION.items():
        if getattr(args, name) is not None and mode not in takers:
            raise InputError(
                f"--{name.replace('_', '-')} is for {' and '.join(map(str, takers))}, not {mode}"
            )
    if args.salted and args.command != "decrypt":
        raise InputError("--salted is for decrypt: encrypt writes no header")
    if args.salted and not isinstance(mode, ChainedMode):
        raise InputError(f"--salted is for the files of `openssl enc`, which has no {mode}")
    for what, path in (("key", args.key_file), ("AAD", args.aad_file)):
        if path and all(map(os.path.isfile, (args.output, path))) and os.path.samefile(args.output, path):
            raise InputError(f"{args.output} is the {what} file: writing to it would lose the {what}")


def _sector_size(args: argparse.Namespace) -> int:
    size: int = xts.SECTOR_SIZE if args.sector_size is None else args.sector_size
    xts.check_sector(size)
    xts.tweak_step(size, args.tweak_unit)
    return size


def _iv(args: argparse.Namespace, mode: Mode) -> bytes | None:
    if args.first_sector is not None:
        return xts.tweak_of_sector(args.first_sector, _sector_size(args), args.tweak_unit)
    iv = None if args.iv is None else parse_hex(args.iv, "the IV")
    mode.check_iv(iv)
    return iv


def _check_files(args: argparse.Namespace, source: BinaryIO, target: BinaryIO) -> None:
    if inputs.is_same(source, target):
        raise InputError("the output is redirected to the input: to replace a file, name it as OUT")
    with suppress(OSError):  # there is no such output yet
        given = os.fstat(source.fileno())
        if args.command == "encrypt" and given.st_nlink > 1 and os.path.samestat(given, os.stat(args.output)):
            raise InputError(
                f"{args.output} has another hard link, under which the plaintext would stay: "
                "remove that, or write to a new file"
            )


def _aad(args: argparse.Namespace, source: BinaryIO, opened: ExitStack) -> bytes | BinaryIO:
    if args.aad_file is None:
        return parse_hex(args.aad or "", "the AAD")
    file = opened.enter_context(inputs.reading(args.aad_file))
    if file is source:
        raise InputError("--aad-file and IN can't both be stdin")
    return file


def _job(
    args: argparse.Namespace, settings: Settings, iv: bytes | None, source: BinaryIO, opened: ExitStack
) -> Callable[..., None]:
    """The mode's function with its options, once all is checked that can be before a board is opened."""
    mode, size = modes.find(settings.mode), inputs.size_of(source)
    if isinstance(mode, AeadMode):
        aad, tag_bytes = _aad(args, source, opened), BLOCK if args.tag_bytes is None else args.tag_bytes
        aad_size = len(aad) if isinstance(aad, bytes) else inputs.size_of(aad)
        packet_files.check_sealed(mode, iv, size, aad_size, settings.decrypt, tag_bytes)
        return partial(packet_files.sealed, mode, aad=aad, tag_bytes=tag_bytes)
    if mode.has_sectors:
        xts.check_sectors(size or 0, _sector_size(args))
        return partial(packet_files.xts, sector_size=_sector_size(args), tweak_unit=args.tweak_unit)
    if args.salted:
        files.skip_salt(source)
    files.check_ahead(source, settings, iv, not args.no_pad)
    return partial(files.transform, padding=not args.no_pad)


@hiding_secrets()
def run(args: argparse.Namespace) -> int:
    mode = modes.find(args.mode)
    settings = Settings(read_key(args, mode), mode.name, args.command == "decrypt")
    _check_options(args, mode)
    iv = _iv(args, mode)
    with atomic.writing(args.output, private=settings.decrypt) as target, ExitStack() as opened:
        source = opened.enter_context(inputs.reading(args.input))
        _check_files(args, source, target)
        job = _job(args, settings, iv, source, opened)
        with open_board(args, [mode.name]) as board, byte_counter(source) as bar:
            job(board, settings, iv, source, target, progress=bar.update)
    return 0
