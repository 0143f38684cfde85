"""Key files, in hex or raw. No message here repeats a secret."""

import re
from pathlib import Path

from slicecrypt.device import modes
from slicecrypt.device.modes import Mode
from slicecrypt.device.modes.ecb import ECB
from slicecrypt.support.errors import InputError
from slicecrypt.support.hexadecimal import SEPARATORS, WRAPPING, parse_hex
from slicecrypt.support.paths import as_path
from slicecrypt.support.redaction import hiding_secrets
from slicecrypt.support.textfile import decode, read_bytes

KEY_FILE_LIMIT = 4096
KEY_FORMATS = ("hex", "raw")
_PLAIN = re.compile(r"[ -~\t\n]*")


def parse_key(text: str, mode: Mode = ECB) -> bytes:
    key = parse_hex(text, "the key")
    mode.check_key(key)
    return key


def read_key_file(path: Path | str, form: str | None = None, mode: str | None = None) -> bytes:
    """A key in hex, or as raw bytes. `form` settles which, where the file could be either.

    With the `mode` "xts", it is the two keys.
    """
    with hiding_secrets():
        if form not in (None, *KEY_FORMATS):
            raise InputError(f"a key file's form is {' or '.join(KEY_FORMATS)}, not {form!r}")
        rules = ECB if mode is None else modes.find(mode)
        data = read_bytes(as_path(path), KEY_FILE_LIMIT, "key file")
        try:
            if form is None:
                return _either_key(data, rules)
            return _raw_key(data, rules) if form == "raw" else _hex_key(decode(data), rules)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None


def _either_key(data: bytes, mode: Mode) -> bytes:
    """It is hex if its text parses as a key. That it decodes says nothing, as random bytes often do."""
    could_be_raw = len(_without_line_end(data, mode)) in mode.key_lengths
    try:
        text = decode(data)
    except InputError:
        if could_be_raw:
            return _raw_key(data, mode)
        raise InputError(f"it is not text in any one encoding, and {_not_raw(data, mode)}") from None
    try:
        key = _hex_key(text, mode)
    except InputError as error:
        if not _PLAIN.fullmatch(text if could_be_raw else SEPARATORS.sub("", "".join(_lines(text)))):
            return _raw_key(data, mode)
        # Text of 24 or 32 bytes may as well be base64, or hex with a slip in it. Text of 16 is neither.
        if len(data) == 16 and re.fullmatch(rb"[ -~]*", data) and re.search(r"[g-wyz]", text.lower()):
            return _raw_key(data, mode)
        if len(data) not in mode.key_lengths:
            hint = "; if the text itself is the key, give --key-format raw" * could_be_raw
            raise InputError(f"{error}{hint}") from None
    if len(data) in mode.key_lengths:
        raise InputError(
            f"this key file is ambiguous: its {len(data)} bytes of text could be hex or a raw key; "
            "give --key-format hex or --key-format raw"
        )
    digits = [len(SEPARATORS.sub("", line.lower().replace("0x", ""))) for line in _lines(text) if line]
    if digits == [32, 32]:
        raise InputError(
            "this key file is ambiguous: its two lines could be one 256-bit key, or a key and an IV; "
            "give --key-format hex to join them"
        )
    return key


def _without_line_end(data: bytes, mode: Mode) -> bytes:
    """A raw key without the line ends and spaces that an editor or `echo` put after it."""
    if len(data) in mode.key_lengths:
        return data
    return next((data[:size] for size in mode.key_lengths if data[size:].isspace()), data)


def _not_raw(data: bytes, mode: Mode) -> str:
    return f"read as a raw key it is {len(data)} bytes; {mode.key_rule}"


def _raw_key(data: bytes, mode: Mode) -> bytes:
    key = _without_line_end(data, mode)
    if len(key) not in mode.key_lengths:
        raise InputError(f"it is not hex, and {_not_raw(data, mode)}")
    mode.check_key(key)
    return key


def _lines(text: str) -> list[str]:
    """Without their comments."""
    return [line.partition("#")[0].strip().strip(WRAPPING) for line in text.split("\n")]


def _hex_key(text: str, mode: Mode) -> bytes:
    """All the lines, or the key= line, as `openssl enc -P` prints one."""
    lines = _lines(text)
    named = [found[1] for line in lines if (found := re.fullmatch(r"(?i)key\s*[=:](.*)", line))]
    if len(named) > 1:
        raise InputError(f"it has {len(named)} key= lines: keep one")
    if named and not all(re.match(r"(?i)$|[a-z]*[g-z][a-z]*\s*[=:]", line) for line in lines):
        raise InputError("beside a key= line, every line must be NAME=value: put the whole key on one line")
    return parse_key("\n".join(named or lines), mode)
