"""The Python API, against the virtual board."""

import io
import logging
import random

import pytest
from Crypto.Cipher import AES
from noisy_port import ask_directly, is_configured

import slicecrypt
from slicecrypt import InputError, LinkError, UnsupportedError
from slicecrypt.device import files
from slicecrypt.device.modes import Settings
from slicecrypt.device.requests import read
from slicecrypt.rtl import catalogue
from slicecrypt.sim.port import BLOCK_MODES, VirtualPort

KEY, IV = bytes(range(16, 32)), bytes(range(16))
DATA = random.Random(2).randbytes(3200)


@pytest.fixture(scope="module")
def board():
    with slicecrypt.connect("sim://duo32_long?modes=ecb,cbc,ctr") as board:
        yield board


def pieces(data, unit, seed):
    rng, start = random.Random(seed), 0
    while start < len(data):
        size = unit * rng.choice((0, 1, 2, 5, 17, 70))
        yield data[start : start + size]
        start += size


@pytest.mark.parametrize("key_bytes", [16, 24, 32])
@pytest.mark.parametrize("direction", ["encrypt", "decrypt"])
@pytest.mark.parametrize(
    ("mode", "options", "unit"),
    [
        (AES.MODE_ECB, {}, 16),
        (AES.MODE_CBC, {"iv": IV}, 16),
        (AES.MODE_CTR, {"nonce": b"", "initial_value": b"\xff" * 15 + b"\xf0"}, 1),
        (AES.MODE_CTR, {"nonce": b"8 bytes.", "initial_value": 7}, 7),
    ],
)
def test_pieces_give_what_pycryptodome_gives_for_the_whole(board, mode, options, unit, direction, key_bytes):
    key, data = DATA[-key_bytes:], DATA[: 100 * max(unit, 4)]
    ours, theirs = (getattr(maker.new(key, mode, **options), direction) for maker in (board, AES))
    assert b"".join(map(ours, pieces(data, unit, key_bytes))) == theirs(data)


def test_two_messages_share_the_board_even_across_a_wipe(board):
    first, second = board.new(KEY, "cbc", iv=IV), board.new(bytes(32), "CTR", iv=IV)
    a = b = b""
    for n in range(0, 96, 32):
        a += first.encrypt(DATA[n : n + 32])
        b += second.decrypt(bytearray(DATA[n : n + 32]))
        board.wipe()
    assert a == AES.new(KEY, AES.MODE_CBC, iv=IV).encrypt(DATA[:96])
    assert b == AES.new(bytes(32), AES.MODE_CTR, nonce=b"", initial_value=IV).encrypt(DATA[:96])


def test_a_new_message_under_the_same_key_starts_from_its_own_iv(board):
    for iv in (IV, IV, bytes(16)):
        assert board.new(KEY, "cbc", iv).encrypt(DATA[:32]) == AES.new(KEY, AES.MODE_CBC, iv=iv).encrypt(
            DATA[:32]
        )


def test_without_an_iv_a_random_one_is_made_and_told(board):
    cbc, ctr = board.new(KEY, slicecrypt.MODE_CBC), board.new(KEY, slicecrypt.MODE_CTR)
    assert cbc.iv != board.new(KEY, "cbc").iv
    assert cbc.encrypt(DATA[:32]) == AES.new(KEY, AES.MODE_CBC, iv=cbc.iv).encrypt(DATA[:32])
    assert ctr.encrypt(DATA[:20]) == AES.new(KEY, AES.MODE_CTR, nonce=ctr.nonce).encrypt(DATA[:20])


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((KEY[:15], "ecb"), {}, "key is 15 bytes"),
        ((KEY.hex(), "ecb"), {}, "must be bytes"),
        ((KEY, "cbc", IV[:8]), {}, "IV is 8 bytes"),
        ((KEY, "ecb", IV), {}, "no IV"),
        ((KEY, "ocb"), {}, "unknown mode"),
        ((KEY, "ctr", IV), {"nonce": b""}, "in place of an IV"),
        ((KEY, "ctr"), {"nonce": bytes(15), "initial_value": 256}, "16 bytes together"),
    ],
)
def test_bad_arguments_are_value_errors_that_name_the_cause(board, arguments, options, message):
    with pytest.raises(ValueError, match=message) as raised:
        board.new(*arguments, **options)
    assert KEY.hex() not in str(raised.value)


@pytest.mark.parametrize("mode", ["cbc", "ctr"])
def test_an_iv_that_would_be_made_up_and_lost_is_refused(board, mode):
    with pytest.raises(InputError, match="can't decrypt without the IV"):
        board.new(KEY, mode).decrypt(DATA[:16])
    for decrypt in (False, True):
        with pytest.raises(InputError, match="needs an IV"):
            files.transform(board, Settings(KEY, mode, decrypt), None, io.BytesIO(DATA), io.BytesIO())


def test_a_refused_call_leaves_the_cipher_as_it_was(board):
    cipher, reference = board.new(KEY, "cbc", IV), AES.new(KEY, AES.MODE_CBC, iv=IV)
    assert cipher.encrypt(DATA[:16]) == reference.encrypt(DATA[:16])
    with pytest.raises(InputError, match="whole blocks"):
        cipher.encrypt(DATA[:17])
    with pytest.raises(InputError, match="both encrypt and decrypt"):
        cipher.decrypt(DATA[:16])
    assert cipher.encrypt(DATA[:16]) == reference.encrypt(DATA[:16])


def test_an_interrupted_call_can_be_made_again(board):
    def interrupt(_):
        raise KeyboardInterrupt

    cipher = board.new(KEY, "cbc", IV)
    with pytest.raises(KeyboardInterrupt):
        cipher.encrypt(DATA, progress=interrupt)
    assert cipher.encrypt(DATA) == AES.new(KEY, AES.MODE_CBC, iv=IV).encrypt(DATA)


def test_a_counter_never_runs_into_its_nonce(board):
    cipher = board.new(KEY, "ctr", nonce=bytes(15), initial_value=255)
    assert len(cipher.encrypt(bytes(16))) == 16
    with pytest.raises(InputError, match="run into the nonce"):
        cipher.encrypt(b"x")


def test_what_the_core_lacks_is_refused_but_ctr_decrypts_everywhere():
    with slicecrypt.connect("sim://tap8?modes=ecb,cbc,ctr") as board:
        with pytest.raises(UnsupportedError, match="128-bit keys, not 256"):
            board.new(bytes(32), "ecb")
        with pytest.raises(UnsupportedError, match="only encrypts"):
            board.new(KEY, "cbc", IV).decrypt(bytes(16))
        expected = AES.new(KEY, AES.MODE_CTR, nonce=b"", initial_value=IV).decrypt(DATA[:40])
        assert board.new(KEY, "ctr", IV).decrypt(DATA[:40]) == expected


class SharedPort(VirtualPort):
    """Outlives the host, as a real board does."""

    def close(self):
        if getattr(self, "done", False):
            super().close()


def test_closing_wipes_the_board_and_no_key_is_logged(caplog):
    caplog.set_level(logging.DEBUG)
    port = SharedPort(catalogue.find("ttable32"), BLOCK_MODES)
    with pytest.raises(ZeroDivisionError), slicecrypt.connect(port) as board:
        cipher = board.new(KEY, "cbc", IV)
        cipher.encrypt(bytes(16))
        assert board.status()["configured"]
        raise ZeroDivisionError
    assert not is_configured(port) and ask_directly(port, read("IV")) == bytes(16)
    port.done = True
    port.close()
    assert KEY.hex() not in caplog.text + repr(cipher) + repr(board)
    with pytest.raises(LinkError, match="closed"):
        cipher.encrypt(bytes(16))
