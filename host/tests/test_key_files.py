"""Keys as people write them give the same key or a clear error, and no message repeats one."""

import base64
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_vectors import ENCODINGS, HEX_SPELLINGS, LINE_ENDS

from slicecrypt.device import keys
from slicecrypt.support.errors import InputError
from slicecrypt.support.redaction import without_secrets

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)
KEY = bytes.fromhex("2b7e151628aed2a6abf7158809cf4f3c")
HEX = KEY.hex().encode()
any_key = st.sampled_from([16, 24, 32]).flatmap(lambda size: st.binary(min_size=size, max_size=size))
any_spelling = st.sampled_from(list(HEX_SPELLINGS.values()))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("keys") / "key"

    def read(data, form=None):
        path.write_bytes(data)
        return keys.read_key_file(path, form)

    return read


@seeded
@given(
    key=any_key,
    spell=any_spelling,
    frame=st.sampled_from(
        ["{}\n", "\n\n{}\n\n", "# clé\n{} # mine\n", "salt=00\nkey={}\niv =00\n", "Key: {}"]
    ),
    line_end=st.sampled_from(LINE_ENDS),
    encoding=st.sampled_from(ENCODINGS),
)
def test_respelling_a_hex_key_changes_nothing(read, key, spell, frame, line_end, encoding):
    assert read(frame.format(spell(key)).replace("\n", line_end).encode(encoding)) == key


@pytest.mark.parametrize(
    "comment", ["\U0001f469\u200d\U0001f4bb", "\x1b[31mred\x1b[0m", "\u9375", "\x07\x00"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_comment_may_hold_anything(read, comment, encoding):
    assert read(f"# {comment}\n{KEY.hex()}\n".encode(encoding)) == KEY


def test_a_comment_may_be_in_shift_jis():
    assert keys.read_key_file(Path(__file__).parent / "cases" / "host" / "shift_jis.key") == bytes(range(16))


@seeded
@given(key=any_key, end=st.sampled_from([b"", b"\n", b"\r\n", b" \n\n"]))
def test_a_raw_key_is_read_whatever_line_end_follows_it(read, key, end):
    assert read(key + end, "raw") == key
    try:
        assert read(key + end) == key
    except InputError as error:
        assert "--key-format raw" in str(error)


@pytest.mark.parametrize("key", [KEY, bytes(16), bytes(range(32)), b"\xff" * 24, KEY[:15] + b"\n"])
@pytest.mark.parametrize("end", [b"", b"\n", b"\r\n"])
def test_a_binary_key_needs_no_option(read, key, end):
    assert read(key + end) == key


@pytest.mark.parametrize(
    ("data", "form", "key"),
    [
        (HEX, "hex", KEY),
        (HEX, "raw", HEX),
        (HEX + b"\n" + HEX + b"\n", "hex", KEY * 2),
        (HEX.replace(b"0", b"O"), "raw", HEX.replace(b"0", b"O")),
        (base64.b64encode(KEY), "raw", base64.b64encode(KEY)),
        (b"fifteen letters\n", "raw", b"fifteen letters\n"),
        (b"a sixteen-letter\n", "raw", b"a sixteen-letter"),
    ],
)
def test_a_file_with_two_readings_names_the_option_that_settles_it(read, data, form, key):
    with pytest.raises(InputError, match=f"--key-format {form}"):
        read(data)
    assert read(data, form) == key


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "0 bytes"),
        (HEX + b"00\n", "17 bytes"),
        (HEX + b"0\n", "odd number"),
        (KEY + b"\x80", "raw key it is 17 bytes"),
        (b"0x1, 0x2, " + HEX[2:], "each byte with two"),
        (b"256'h" + HEX, "declared as 256 bits"),
        (b"key=" + HEX + b"\nkey=" + HEX, "2 key= lines"),
        (b"key=" + HEX + b"\n" + HEX, "on one line"),
        (b"key:" + KEY.hex(":").encode() + b"\nab:" + KEY[1:].hex(":").encode(), "on one line"),
        (HEX + b" " * keys.KEY_FILE_LIMIT, "larger than 4096 bytes"),
    ],
    ids=range(10),
)
def test_a_bad_key_file_names_the_cause(read, data, message):
    with pytest.raises(InputError, match=message):
        read(data)


@seeded
@given(data=st.binary(max_size=70) | st.text("0123456789abcdefxkey=#\n' ", max_size=70).map(str.encode))
def test_any_file_gives_a_key_or_an_error_that_does_not_quote_it(read, data):
    try:
        assert len(read(data)) in (16, 24, 32)
    except InputError as error:
        assert not re.search("[0-9a-f]{6}|\n", str(error).rpartition("/key")[2])


@seeded
@given(key=any_key, spell=any_spelling)
def test_a_message_loses_a_key_in_any_spelling(key, spell):
    shown = without_secrets(f"can't read {spell(key)}: no such file")
    assert re.fullmatch(r"can't read \W*(\d+'h)?<hex>\W*: no such file", shown)


def test_a_key_with_a_slip_in_it_is_hidden_too_but_a_dated_name_is_not():
    for place in range(32):
        assert without_secrets(KEY.hex()[:place] + "O" + KEY.hex()[place + 1 :]) == "<hex>"
    name = "can't read backup-2024-01-31_23-59-59/20240131235959.dat"
    assert without_secrets(name) == name
