"""How each of slicecrypt's programs ends: an error becomes one line and an exit status."""

import logging
import sys
from collections.abc import Callable

from slicecrypt.support.errors import InputError, SlicecryptError
from slicecrypt.support.signals import as_interrupts
from slicecrypt.support.streams import standard_streams


def exit_status(work: Callable[[], int | None]) -> int:
    """Run `work` as a program's whole job. None stands for 0."""
    with standard_streams():
        logging.basicConfig(format="slicecrypt: %(message)s")
        try:
            with as_interrupts():
                status = work()
                sys.stdout.flush()
            return status or 0
        except BrokenPipeError:  # the reader has gone, as with `| head`
            return 141
        except SlicecryptError as error:
            message, status = str(error), error.exit_status
        except KeyboardInterrupt:
            message, status = "interrupted", 130
        except OSError as error:
            message, status = str(error), InputError.exit_status
        except MemoryError:
            message, status = "out of memory", InputError.exit_status
        print(f"slicecrypt: {message}", file=sys.stderr)
        return status
