"""slicecrypt sim"""

import argparse
import os
import sys
from contextlib import suppress

from slicecrypt.sim.port import SCHEME, VirtualPort
from slicecrypt.support.errors import ToolError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "core", metavar="CORE", help="or several, with the same commas and ?options as sim://"
    )


def _announce(path: str) -> None:
    print(path, flush=True)
    print(f"Try `slicecrypt info --port {path}`. Ctrl-C stops the board.", file=sys.stderr)


def run(args: argparse.Namespace) -> int:
    if os.name != "posix":
        raise ToolError("this system has no pseudo-terminals: use --port sim://CORE")
    from slicecrypt.sim.terminal import serve

    with VirtualPort.from_url(SCHEME + args.core, args.core_files) as port, suppress(KeyboardInterrupt):
        serve(port, _announce)
    return 0
