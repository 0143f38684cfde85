"""`encrypt` and `decrypt` answer bad input with one line, and lose nothing."""

import os
import stat
import subprocess
import sys
import time

import pytest
from Crypto.Cipher import AES
from Crypto.Util.Padding import pad

KEY, IV = "2b7e151628aed2a6abf7158809cf4f3c", "000102030405060708090a0b0c0d0e0f"
GOOD = {"--port": "sim://ttable32", "--mode": "cbc", "--key": KEY, "--iv": IV}
PLAINTEXT = b"twenty bytes of text"
CIPHERTEXT = AES.new(bytes.fromhex(KEY), AES.MODE_CBC, iv=bytes.fromhex(IV)).encrypt(pad(PLAINTEXT, 16))
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's devices and file names")


def arguments(command, *words, **changes):
    options = GOOD | {"--" + name.replace("_", "-"): value for name, value in changes.items()}
    return [command, *(word for pair in options.items() if pair[1] is not None for word in pair), *words]


@pytest.fixture(scope="module", autouse=True)
def built_board(run_cli):
    assert run_cli("info", "--port", GOOD["--port"] + "?modes=ecb,cbc,ctr").returncode == 0


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    contents = {"plain": PLAINTEXT, "cipher": CIPHERTEXT, "old": b"old", "empty": b""}
    contents |= {"key": f"{KEY}\n".encode(), "either": KEY.encode(), "long": bytes(1 << 20)}
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    return tmp_path


@pytest.fixture
def refused(run_cli, folder):
    """Checks for one line that keeps the key secret, within 5 seconds, and that no file has changed."""

    def contents():
        return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}

    def check(args, message, status=2, **options):
        before, start = contents(), time.monotonic()
        done = run_cli(*args, **options)
        assert time.monotonic() - start < 5
        assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, b"", 1), done.stderr
        assert message in done.stderr
        assert not any(KEY[start : start + 6] in done.stderr.replace(" ", "") for start in range(27))
        assert contents() == before

    return check


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"key": KEY[:30]}, "the key is 15 bytes"),
        ({"key": KEY[:31]}, "odd number of hex digits"),
        ({"key": KEY[:31] + "g"}, "the key is not hex: digit 32"),
        ({"key": KEY * 2}, "takes 128-bit keys, not 256-bit"),
        ({"key": None}, "--key"),
        ({"key_format": "raw"}, "--key is always hex"),
        ({"key": None, "key_file": "absent"}, "can't read the key file absent"),
        ({"key": None, "key_file": "either"}, "--key-format hex"),
        ({"key": None, "key_file": "long"}, "larger than 4096 bytes"),
        ({"iv": IV[:16]}, "the IV is 8 bytes"),
        ({"iv": "zz" + IV[2:]}, "the IV is not hex"),
        ({"iv": None}, "CBC needs an IV"),
        ({"mode": "ecb"}, "ECB takes no IV"),
        ({"port": "sim://ttabel32"}, "the nearest is 'ttable32'"),
    ],
)
def test_a_bad_option_is_named(refused, changes, message):
    refused(arguments("encrypt", "plain", "old", **changes), message)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (arguments("encrypt", "absent", "new"), "can't read absent"),
        (arguments("encrypt", "two\nlines", "new"), "can't read two\\nlines"),
        (arguments("encrypt", ".", "new"), "can't read ."),
        (arguments("encrypt", "plain", "absent/new"), "can't write absent/new"),
        (arguments("encrypt", "plain", "new/"), "not the name of a file"),
        (arguments("encrypt", "plain", "."), "can't write ."),
        (arguments("encrypt", "plain", "./key", key=None, key_file="key"), "would lose the key"),
        (arguments("encrypt", "--no-pad", "plain", "plain"), "20 bytes; with --no-pad"),
        (arguments("decrypt", "plain", "new"), "whole 16-byte blocks"),
        (arguments("decrypt", "empty", "new"), "the input is empty"),
        (arguments("decrypt", "cipher", "cipher", key=IV), "bad padding"),
        (arguments("decrypt", "long", "-"), "bad padding"),
        pytest.param(arguments("encrypt", "plain", "/dev/full"), "No space left", marks=linux_only),
    ],
)
def test_a_bad_file_is_named(refused, args, message):
    refused(args, message)


@pytest.mark.parametrize("output", ["old", "-"])
@pytest.mark.parametrize(("data", "message"), [(CIPHERTEXT[:-1], "31 bytes"), (bytes(48), "bad padding")])
def test_bad_input_from_a_pipe_leaves_no_output(refused, output, data, message):
    refused(arguments("decrypt", "-", output), message, stdin=data)


@pytest.mark.parametrize(
    ("args", "status"),
    [
        (arguments("encrypt", KEY, "new"), 2),
        (arguments("encrypt", "plain", "new", key=None, key_file=KEY), 2),
        (arguments("encrypt", "plain", "new", core_file=KEY), 2),
        (arguments("encrypt", "plain", "new", mode=KEY), 2),
        (arguments("encrypt", "plain", "new", port=KEY), 3),
        (arguments("encrypt", "plain", "new", f"-K{KEY}"), 2),
        (arguments("encrypt", "--key", *bytes.fromhex(KEY).hex(" ", 4).split(), "plain", "new", key=None), 2),
        (["vectors", KEY], 2),
    ],
)
def test_a_key_in_the_wrong_place_is_not_repeated(refused, args, status):
    refused(args, "<hex>", status)


@linux_only
def test_a_write_that_fails_midway_leaves_the_old_file(refused):
    import resource

    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    refused(arguments("encrypt", "plain", "plain"), "can't write plain", preexec_fn=limit_file_size)


@linux_only
@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("plain - > /dev/full", "can't write to stdout: No space left"),
        ("plain - >> plain", "redirected to the input"),
        ("plain - >&-", "stdout: it is closed"),
        ("- new <&-", "stdin: it is closed"),
    ],
)
def test_a_bad_redirection_gets_one_line(folder, words, message):
    command = ["sh", "-c", f'"$@" {words}', "sh", sys.executable, "-m", "slicecrypt", *arguments("encrypt")]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert message in done.stderr
    assert (folder / "plain").read_bytes() == PLAINTEXT


@linux_only
def test_a_file_is_replaced_in_place_through_a_link_and_keeps_its_permissions(run_cli, folder):
    (folder / "plain").chmod(0o640)
    (folder / "link").symlink_to("plain")
    for command, expected in (("encrypt", CIPHERTEXT), ("decrypt", PLAINTEXT)):
        assert run_cli(*arguments(command, "plain", "link", key=None, key_file="key")).returncode == 0
        assert (folder / "plain").read_bytes() == expected
    assert (folder / "link").is_symlink()
    assert stat.S_IMODE((folder / "plain").stat().st_mode) == 0o640


@linux_only
@pytest.mark.parametrize(
    "name", ["-a b;'c'\"$(d)\"\n", "\U0001f511" * 63, os.fsdecode(b"caf\xe9")], ids=range(3)
)
def test_any_name_that_the_file_system_takes_will_do(run_cli, folder, name):
    (folder / "plain").rename(name)
    assert run_cli(*arguments("encrypt", "--", name, name)).returncode == 0
    assert (folder / name).read_bytes() == CIPHERTEXT
