"""How each of slicecrypt's programs ends: an error becomes one line and an exit status."""

import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress

from slicecrypt.support.errors import InputError, SlicecryptError


def exit_status(work: Callable[[], int | None]) -> int:
    """Run `work` as a program's whole job. None stands for 0."""
    logging.basicConfig(format="slicecrypt: %(message)s")
    with suppress(ValueError):  # only the main thread can
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # clean up as after Ctrl-C
    try:
        status = work()
        sys.stdout.flush()
        return status or 0
    except SlicecryptError as error:
        print(f"slicecrypt: {error}", file=sys.stderr)
        return error.exit_status
    except KeyboardInterrupt:
        print("slicecrypt: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:
        # The reader has gone, as with `| head`. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        print(f"slicecrypt: {error}", file=sys.stderr)
        return InputError.exit_status
