"""Keeping a key out of messages, in case one was typed in the wrong place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from slicecrypt.support.errors import InputError, LinkError
from slicecrypt.support.hexadecimal import SEPARATORS
from slicecrypt.support.textfile import printable

_HEX_WORD = r"(?:\\x|(?<='h)|(?<![0-9a-z])(?:0x)?)[0-9a-f]{2,}(?![0-9a-z])"
_HEX_WORDS = re.compile(rf"{_HEX_WORD}(?:[\s:,\-_]*{_HEX_WORD})*", re.IGNORECASE)
#: Longer than a date and time. A key with a slip of the finger in it still has such a run.
_LONG_HEX = re.compile(r"[0-9a-f]{15}", re.IGNORECASE)


def without_secrets(message: str) -> str:
    """A message on one line, with what could be a key hidden."""
    # What argparse has left over may be the end of a key that had spaces and no quotes, however short.
    enough = 2 if message.startswith("unrecognized arguments") else 20

    def hide_groups(found: re.Match[str]) -> str:
        return "<hex>" if len(SEPARATORS.sub("", found[0])) >= enough else found[0]

    message = _HEX_WORDS.sub(hide_groups, message)
    return printable(re.sub(r"[^\W_]+", lambda w: "<hex>" if _LONG_HEX.search(w[0]) else w[0], message))


@contextmanager
def hiding_secrets() -> Iterator[None]:
    """Apply `without_secrets` to the errors that quote what the user typed: paths, ports and names."""
    try:
        yield
    except (InputError, LinkError) as error:
        error.args = (without_secrets(str(error)),)
        raise
