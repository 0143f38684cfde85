"""TOML files, as editors save them and as people mistype them."""

import pytest
from made_up_vectors import ENCODINGS, LINE_ENDS

from slicecrypt.support.errors import InputError
from slicecrypt.support.textfile import MIB, read_toml

TEXT = '[mine] # Zoë\'s\nfiles = ["../../a.b.v"]\nwidth = 128\n'


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "a.toml").write_bytes(data)
        return read_toml(tmp_path / "a.toml", MIB, "core file")

    return read


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_respelling_changes_nothing(read, encoding):
    for text in (TEXT.replace(" ", "\xa0"), TEXT + "\x1a", *(TEXT.replace("\n", end) for end in LINE_ENDS)):
        assert read(text.encode(encoding)) == {"mine": {"files": ["../../a.b.v"], "width": 128}}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (r'files = ["rtl\my.v"]', "line 1.*write paths with /"),
        ("width = " + "1" * 5000, "too long a number"),
        ("width = " + "[" * 5000, "too deep"),
        ("a . 'b'.\"c\"." * 1000 + "a = 1", "dotted parts"),
        (TEXT + "#" * MIB, "larger than 1 MiB"),
    ],
    ids=range(5),
)
def test_a_bad_file_names_the_cause(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text.encode())
