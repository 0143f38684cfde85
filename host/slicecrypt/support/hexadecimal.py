"""Hex as people write it."""

import re

from slicecrypt.support.errors import InputError

SEPARATORS = re.compile(r"(?:[\s:,\-_\ufeff\u200b\x1a]|\\x)+")
WRAPPING = " \t\n\ufeff\x1a'\"\u2018\u2019\u201c\u201d{}[];"


def parse_hex(text: str, what: str) -> bytes:
    """Hex in either case: plain, in groups, or as C, Python or Verilog spell it."""
    text = text.strip().strip(WRAPPING)
    if sized := re.match(r"([0-9]{1,6})'[hH]", text):
        text = text[sized.end() :]
    groups = [group.removeprefix("0x") for group in SEPARATORS.split(text.lower())]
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
