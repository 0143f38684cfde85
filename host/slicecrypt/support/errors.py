"""Every error that slicecrypt raises. Each class carries the command line's exit status."""

import difflib
from collections.abc import Iterable


class SlicecryptError(Exception):
    """The base class. The message names the cause and, where there is one, the remedy."""

    exit_status = 3


class CheckError(SlicecryptError):
    """A result was wrong, or a check failed."""

    exit_status = 1


class TagError(CheckError, ValueError):
    """A message is forged, damaged or cut."""


class InputError(SlicecryptError, ValueError):
    """Bad usage or input."""

    exit_status = 2


class UnsupportedError(InputError):
    """A request that this core can't serve."""


class ToolError(SlicecryptError):
    """An outside program is missing or failed."""


class LinkError(SlicecryptError):
    """The board can't be reached."""


def unknown_name(kind: str, name: str, known: Iterable[str]) -> InputError:
    """The error for a name that is not in a list. It offers the nearest one."""
    nearest = difflib.get_close_matches(str(name).lower(), list(known), n=1, cutoff=0)
    return InputError(f"unknown {kind} {name!r}" + (f"; the nearest is {nearest[0]!r}" if nearest else ""))
