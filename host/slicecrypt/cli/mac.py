"""slicecrypt mac"""

import argparse

from slicecrypt.cli.key import add_key_arguments, read_key
from slicecrypt.cli.port import add_port_arguments, byte_counter, open_board
from slicecrypt.device import packet_files
from slicecrypt.device.modes import BLOCK
from slicecrypt.device.modes.cmac import CMAC
from slicecrypt.device.modes.tagged import check_received
from slicecrypt.support import inputs
from slicecrypt.support.hexadecimal import parse_hex
from slicecrypt.support.redaction import hiding_secrets


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_arguments(parser, core=True)
    add_key_arguments(parser)
    add = parser.add_argument
    add("--tag-bytes", type=int, metavar="N", help=f"{CMAC.tag_rule}; default: {BLOCK}")
    add("--verify", metavar="HEX", help="check this tag, and exit with 1 if it is wrong")
    add("input", metavar="IN", help="a file, or - for stdin")


@hiding_secrets()
def run(args: argparse.Namespace) -> int:
    key = read_key(args, CMAC)
    # The received tag's own length does not count: a forger would send the shortest.
    size = BLOCK if args.tag_bytes is None else args.tag_bytes
    CMAC.check_tag_length(size)
    expected = None if args.verify is None else parse_hex(args.verify, "the tag")
    if expected is not None:
        CMAC.check_tag_length(len(expected))
        check_received(expected, size, "--tag-bytes")
    with (
        inputs.reading(args.input) as source,
        open_board(args, [CMAC.name]) as board,
        byte_counter(source) as bar,
    ):
        tag = packet_files.cmac(board, key, source, tag_bytes=size, expected=expected, progress=bar.update)
    if expected is None:
        print(tag.hex())
    return 0
