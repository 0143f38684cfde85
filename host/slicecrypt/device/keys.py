"""Keys and other hex as people write it. No message here repeats a secret."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from slicecrypt.device.modes import check_key, key_lengths, key_rule
from slicecrypt.support.errors import InputError, LinkError
from slicecrypt.support.paths import as_path
from slicecrypt.support.textfile import decode, printable, read_bytes

KEY_FILE_LIMIT = 4096
KEY_FORMATS = ("hex", "raw")
_SEPARATORS = re.compile(r"(?:[\s:,\-_\ufeff\u200b\x1a]|\\x)+")
_WRAPPING = " \t\n\ufeff\x1a'\"\u2018\u2019\u201c\u201d{}[];"
_HEX_WORD = r"(?:\\x|(?<='h)|(?<![0-9a-z])(?:0x)?)[0-9a-f]{2,}(?![0-9a-z])"
_HEX_WORDS = re.compile(rf"{_HEX_WORD}(?:[\s:,\-_]*{_HEX_WORD})*", re.IGNORECASE)
#: Longer than a date and time. A key with a slip of the finger in it still has such a run.
_LONG_HEX = re.compile(r"[0-9a-f]{15}", re.IGNORECASE)


def without_secrets(message: str) -> str:
    """A message on one line, with what could be a key hidden, in case one was typed in the wrong place."""
    # What argparse has left over may be the end of a key that had spaces and no quotes, however short.
    enough = 2 if message.startswith("unrecognized arguments") else 20

    def hide_groups(found: re.Match[str]) -> str:
        return "<hex>" if len(_SEPARATORS.sub("", found[0])) >= enough else found[0]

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


def parse_hex(text: str, what: str) -> bytes:
    """Hex in either case: plain, in groups, or as C, Python or Verilog spell it."""
    text = text.strip().strip(_WRAPPING)
    if sized := re.match(r"([0-9]{1,6})'[hH]", text):
        text = text[sized.end() :]
    groups = [group.removeprefix("0x") for group in _SEPARATORS.split(text.lower())]
    digits = "".join(groups)
    if bad := re.search(r"[^0-9a-f]", digits):
        raise InputError(f"{what} is not hex: digit {bad.start() + 1} is not 0-9 or a-f")
    if len(digits) % 2:
        raise InputError(f"{what} has an odd number of hex digits ({len(digits)})")
    if any(len(group) % 2 for group in groups):  # joined up, 0x1, 0x2 would silently become 0x12
        raise InputError(f"{what} has a group with an odd number of hex digits: write each byte with two")
    if sized and int(sized[1]) != 4 * len(digits):
        raise InputError(f"{what} is declared as {sized[1]} bits, but has {len(digits)} hex digits")
    return bytes.fromhex(digits)


def parse_key(text: str, mode: str | None = None) -> bytes:
    key = parse_hex(text, "the key")
    check_key(key, mode)
    return key


def read_key_file(path: Path | str, form: str | None = None, mode: str | None = None) -> bytes:
    """A key in hex, or as raw bytes. `form` settles which, where the file could be either.

    With the `mode` "xts", it is the two keys.
    """
    with hiding_secrets():
        if form not in (None, *KEY_FORMATS):
            raise InputError(f"a key file's form is {' or '.join(KEY_FORMATS)}, not {form!r}")
        data = read_bytes(as_path(path), KEY_FILE_LIMIT, "key file")
        try:
            if (form or _form_of(data, mode)) == "raw":
                return _raw_key(data, mode)
            return _hex_key(data, form is not None, mode)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None


def _without_line_end(data: bytes, mode: str | None) -> bytes:
    """A raw key without the line ends and spaces that an editor or `echo` put after it."""
    if len(data) in key_lengths(mode):
        return data
    return next((data[:size] for size in key_lengths(mode) if data[size:].isspace()), data)


def _form_of(data: bytes, mode: str | None) -> str:
    text = re.sub(r"[\t\n\xa0\ufeff\u200b\x1a]", " ", decode(data))
    could_be_raw = len(_without_line_end(data, mode)) in key_lengths(mode)
    if not text.isprintable() or (could_be_raw and not text.isascii()):
        return "raw"
    if len(data) not in key_lengths(mode):
        return "hex"
    # Text of 24 or 32 bytes may as well be base64, or hex with a slip in it. Text of 16 is neither.
    if len(data) == 16 and re.fullmatch(rb"[ -~]*", data) and re.search(r"[g-wyz]", text.lower()):
        return "raw"
    raise InputError(
        f"this key file is ambiguous: its {len(data)} bytes of text could be hex or a raw key; "
        "give --key-format hex or --key-format raw"
    )


def _raw_key(data: bytes, mode: str | None) -> bytes:
    key = _without_line_end(data, mode)
    if len(key) not in key_lengths(mode):
        raise InputError(f"read as a raw key it is {len(key)} bytes; {key_rule(mode)}")
    check_key(key, mode)
    return key


def _hex_key(data: bytes, settled: bool, mode: str | None) -> bytes:
    """The file without its comments, or its key= line, as `openssl enc -P` prints one."""
    lines = [line.partition("#")[0].strip().strip(_WRAPPING) for line in decode(data).split("\n")]
    named = [found[1] for line in lines if (found := re.fullmatch(r"(?i)key\s*[=:](.*)", line))]
    if len(named) > 1:
        raise InputError(f"it has {len(named)} key= lines: keep one")
    if named and not all(re.match(r"(?i)$|[a-z]*[g-z][a-z]*\s*[=:]", line) for line in lines):
        raise InputError("beside a key= line, every line must be NAME=value: put the whole key on one line")
    try:
        key = parse_key("\n".join(named or lines), mode)
    except InputError as error:
        if not settled and len(_without_line_end(data, mode)) in key_lengths(mode):
            raise InputError(f"{error}; if the text itself is the key, give --key-format raw") from None
        raise
    halves = [len(_SEPARATORS.sub("", line.lower().replace("0x", ""))) for line in named or lines if line]
    if halves == [32, 32] and not settled:
        raise InputError(
            "this key file is ambiguous: its two lines could be one 256-bit key, or a key and an IV; "
            "give --key-format hex to join them"
        )
    return key
