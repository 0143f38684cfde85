"""`encrypt` and `decrypt` in GCM and XTS."""

import io
import random
import tempfile
import tracemalloc
from pathlib import Path

import pytest
from Crypto.Cipher import AES
from made_up_vectors import xts

from slicecrypt import InputError, TagError, connect
from slicecrypt.device import packet_files
from slicecrypt.device.modes import Settings, gcm
from slicecrypt.support import spool

KEY, KEYS, NONCE, TWEAK = bytes(range(16)), bytes(range(32)), b"twelve bytes", b"\xfe" + b"\xff" * 15
DATA = random.Random(0).randbytes(1500)
GCM = ("--port", "sim://ttable32", "--mode", "gcm", "--key", KEY.hex(), "--iv", NONCE.hex())
XTS = ("--port", "sim://ttable32", "--mode", "xts", "--key", KEYS.hex(), "--iv", TWEAK.hex())


@pytest.fixture(scope="module")
def board():
    with connect("sim://ttable32") as board:
        yield board


def sealed(text, aad=b"", mac_len=16):
    cipher = AES.new(KEY, AES.MODE_GCM, nonce=NONCE, mac_len=mac_len)
    return b"".join(cipher.update(aad).encrypt_and_digest(text))


def test_a_gcm_file_is_the_ciphertext_and_then_the_tag(run_cli, tmp_path):
    (tmp_path / "aad").write_bytes(b"header\r\n")
    (path := tmp_path / "file").write_bytes(DATA[:100])
    done = run_cli("encrypt", *GCM, "--aad-file", tmp_path / "aad", "--tag-bytes", 12, path, path)
    assert (done.returncode, path.read_bytes()) == (0, sealed(DATA[:100], b"header\r\n", 12))
    options = ("--aad", b"header\r\n".hex(), "--tag-bytes", 12, "-", "-")
    assert run_cli("decrypt", *GCM, *options, stdin=path.read_bytes()).stdout == DATA[:100]


def test_xts_tweaks_count_up_and_the_last_sector_may_be_short(run_cli, tmp_path):
    (tmp_path / "key").write_bytes(KEYS)
    tweaks = (TWEAK, b"\xff" * 16, bytes(16))
    expected = b"".join(xts(KEYS, tweak, DATA[:1045][512 * n :][:512]) for n, tweak in enumerate(tweaks))
    options = (*XTS[:4], *XTS[6:], "--key-file", tmp_path / "key", "-", "-")
    assert run_cli("encrypt", *options, stdin=DATA[:1045]).stdout == expected
    assert run_cli("decrypt", *XTS, "--sector-size", 512, "-", "-", stdin=expected).stdout == DATA[:1045]


def test_a_luks2_volume_with_4096_byte_sectors_opens_from_any_sector(run_cli):
    """cryptsetup made the image."""
    luks = Path(__file__).parent / "cases" / "luks2_4096"
    image, right = (luks / "data.img").read_bytes(), (luks / "right.txt").read_bytes()
    options = ("--port", "sim://duo32_long", "--mode", "xts", "--key-file", luks / "key.hex")
    options += ("--sector-size", 4096, "--tweak-unit", 512, "-", "-")
    for first in (0, 1):
        done = run_cli("decrypt", "--first-sector", first, *options, stdin=image[4096 * first :])
        assert done.stdout == right[4096 * first :]


@pytest.mark.parametrize("message", [sealed(DATA[:50])[:-1], b"short", b"?" + sealed(DATA[:50])[1:]])
def test_a_forged_or_cut_message_gives_exit_1_and_leaves_nothing(run_cli, tmp_path, message):
    (path := tmp_path / "file").write_bytes(message)
    for done in (run_cli("decrypt", *GCM, path, path), run_cli("decrypt", *GCM, "-", "-", stdin=message)):
        assert (done.returncode, done.stdout) == (1, b"") and "cut" in done.stderr
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], message)


@pytest.mark.parametrize("size", [0, 47, 48, 49, 64, 112, 113, 128, 200])
def test_every_place_of_a_chunks_end(board, monkeypatch, size):
    monkeypatch.setattr(packet_files, "CHUNK", 64)
    texts = (DATA[:size], sealed(DATA[:size], DATA[:130]))
    for decrypt in (False, True):
        source, target, aad = io.BytesIO(texts[decrypt]), io.BytesIO(), io.BytesIO(DATA[:130])
        packet_files.gcm(board, Settings(KEY, "gcm", decrypt), NONCE, source, target, aad=aad)
        assert target.getvalue() == texts[not decrypt]


def test_no_plaintext_reaches_the_output_or_the_disk_before_the_tag(board, monkeypatch, tmp_path):
    monkeypatch.setattr(packet_files, "CHUNK", 64)
    monkeypatch.setattr(spool, "IN_MEMORY", 64)
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **_: open(tmp_path / "spool", "w+b", 0))  # noqa: SIM115
    source, target = io.BytesIO(sealed(DATA[:600])[:-1] + b"?"), io.BytesIO()
    with pytest.raises(TagError):
        packet_files.gcm(board, Settings(KEY, "gcm", True), NONCE, source, target)
    spooled = (tmp_path / "spool").read_bytes()
    assert not target.getvalue() and len(spooled) >= 512
    assert not any(DATA[at : at + 8] in spooled for at in range(600))


def test_a_full_temporary_folder_is_named(board, monkeypatch, tmp_path):
    monkeypatch.setattr(packet_files, "CHUNK", 16)
    monkeypatch.setattr(spool, "IN_MEMORY", 64)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "absent"))
    with pytest.raises(InputError, match="set TMPDIR"):
        packet_files.gcm(
            board, Settings(KEY, "gcm", True), NONCE, io.BytesIO(sealed(DATA[:99])), io.BytesIO()
        )


@pytest.mark.parametrize(
    ("options", "size", "cause"),
    [
        ((*GCM, "--tag-bytes", 10), 16, "NIST allows tags of"),
        ((*GCM, "--iv", ""), 16, "at least one byte"),
        ((*GCM, "--sector-size", 16), 16, "--sector-size is for XTS"),
        ((*GCM, "--aad-file", "absent"), 16, "can't read absent"),
        (GCM, gcm.MOST_TEXT + 1, "past GCM's limit"),
        ((*XTS, "--aad", "00"), 16, "--aad is for GCM"),
        ((*XTS, "--key", KEY.hex() * 2), 16, "two XTS keys are equal"),
        ((*XTS, "--sector-size", 15), 30, "at least 16 bytes"),
        ((*XTS, "--tweak-unit", 4096), 16, "must divide the sector's 512"),
        ((*XTS, "--first-sector", 1), 16, "not allowed with argument --iv"),
        ((*XTS[:6], "--first-sector", -1), 16, "0 or more"),
        (XTS, 527, "the last sector is 15 bytes"),
    ],
)
def test_bad_input_is_refused_by_name_before_the_board_is_opened(run_cli, tmp_path, options, size, cause):
    with open(tmp_path / "in", "wb") as file:
        file.truncate(size)  # sparse
    done = run_cli("encrypt", *options, "--port", "absent", "in", "out", cwd=tmp_path)
    (tmp_path / "in").unlink()
    assert (done.returncode, list(tmp_path.iterdir())) == (2, []) and cause in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(("mode", "decrypt"), [("gcm", True), ("xts", False)])
def test_four_times_the_data_takes_the_same_memory(board, monkeypatch, tmp_path, mode, decrypt):
    monkeypatch.setattr(packet_files, "CHUNK", 4096)
    monkeypatch.setattr(spool, "IN_MEMORY", 4096)

    def peak(size):
        (tmp_path / "in").write_bytes(sealed(bytes(size)))
        settings, iv = (
            Settings(KEY if mode == "gcm" else KEYS, mode, decrypt),
            NONCE if mode == "gcm" else TWEAK,
        )
        with open(tmp_path / "in", "rb") as source, open(tmp_path / "out", "wb") as target:
            tracemalloc.start()
            getattr(packet_files, mode)(board, settings, iv, source, target)
        found = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return found

    assert peak(48 << 10) - peak(16 << 10) < 12 << 10
