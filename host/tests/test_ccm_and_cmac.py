"""CCM and CMAC from Python and the commands, against pycryptodome."""

import io
import json
import random
from itertools import pairwise
from pathlib import Path

import pytest
from Crypto.Cipher import AES
from Crypto.Hash import CMAC
from noisy_port import NoisyPort

from slicecrypt import MODE_CCM, InputError, TagError, connect, vectors
from slicecrypt.device import modes, packet_files
from slicecrypt.device.modes import Settings, tagged

KEY, NONCE, DATA = bytes(range(16)), b"eleven byte", random.Random(0).randbytes(3000)
BOARD = ("--port", "sim://ttable32", "--key", KEY.hex())
CCM = (*BOARD, "--mode", "ccm", "--iv", NONCE.hex())


@pytest.fixture(scope="module")
def board():
    with connect("sim://ttable32") as board:
        yield board


def sealed(text, aad=b"", nonce=NONCE, mac_len=16):
    return AES.new(KEY, AES.MODE_CCM, nonce=nonce, mac_len=mac_len).update(aad).encrypt_and_digest(text)


def cmac(message, mac_len=16):
    return CMAC.new(KEY, message, AES, mac_len=mac_len).digest()


@pytest.mark.parametrize(
    ("nonce", "aad", "text", "mac_len"),
    [(7, 0, 0, 4), (13, 14, 0, 6), (12, 15, 1, 10), (8, 0, 32, 16), (11, 1024, 16, 8), (13, 1030, 1100, 14)],
)
def test_ccm_gives_what_pycryptodome_gives(board, nonce, aad, text, mac_len):
    nonce, aad, text = DATA[-nonce:], DATA[1:][:aad], DATA[:text]
    ciphertext, tag = sealed(text, aad, nonce, mac_len)

    def new():
        return board.new(KEY, MODE_CCM, nonce=nonce, mac_len=mac_len).update(aad)

    assert new().encrypt_and_digest(text) == (ciphertext, tag)
    assert new().decrypt_and_verify(ciphertext, tag) == text
    out, back = new(), new()
    assert (out.encrypt(text), out.digest(), back.decrypt(ciphertext)) == (ciphertext, tag, text)
    back.hexverify(tag.hex())


@pytest.mark.parametrize("end", [96, 99])
def test_with_its_lengths_ccm_takes_pieces_of_any_length_between_wipes(board, monkeypatch, end):
    monkeypatch.setattr(tagged, "HELD_BYTES", 20)
    out = board.new(KEY, "ccm", msg_len=end, assoc_len=64, verify=True)
    into = board.new(KEY, "ccm", out.nonce, msg_len=end, assoc_len=64, verify=True)
    for a, b in pairwise((0, 7, 40, 64)):
        out.update(DATA[a:b]), into.update(DATA[a:b])
    pieces, back = [out.encrypt(DATA[a:b]) for a, b in pairwise((0, 0, 1, 5, 16, 17, 70, 90, end))], []
    for piece in pieces:
        back.append(into.decrypt(piece))
        board.wipe()
    assert (b"".join(pieces), out.digest()) == sealed(DATA[:end], DATA[:64], out.nonce)
    assert (b"".join(back), len(out.nonce)) == (DATA[:end], 11)
    into.verify(out.digest())
    with pytest.raises(TagError):
        into.verify(bytes(16))


@pytest.mark.slow
@pytest.mark.parametrize("size", [0xFEFF, 0xFF00])
def test_a_message_with_a_long_aad_is_taken_up_again(board, size):
    cipher = board.new(KEY, "ccm", NONCE, msg_len=40).update(aad := (DATA * 22)[:size])
    assert (cipher.encrypt(DATA[:20]) + cipher.encrypt(DATA[20:40]), cipher.digest()) == sealed(
        DATA[:40], aad
    )


@pytest.mark.parametrize(("size", "mac_len"), [(0, 16), (1, 4), (16, 5), (33, 15), (1024, 16), (2049, 16)])
def test_cmac_gives_what_pycryptodome_gives(board, size, mac_len):
    mac = board.new(KEY, "cmac", msg=DATA[:size], ciphermod=AES, mac_len=mac_len)
    tag = cmac(DATA[:size], mac_len)
    assert (mac.digest(), mac.digest_size) == (tag, mac_len)
    mac.hexverify(tag.hex().encode())
    for wrong in (tag[:-1] + bytes([tag[-1] ^ 1]), tag[:-1]):
        with pytest.raises(TagError):
            mac.verify(wrong)


def test_a_cmac_takes_pieces_and_its_copy_goes_its_own_way(board, monkeypatch):
    monkeypatch.setattr(tagged, "HELD_BYTES", 20)
    mac = board.new(KEY, "cmac", update_after_digest=True, verify=True).update(DATA[:5]).update(DATA[5:48])
    twin = mac.copy().update(b"more")
    board.wipe()
    assert (mac.digest(), twin.hexdigest()) == (cmac(DATA[:48]), cmac(DATA[:48] + b"more").hex())
    mac.update(DATA[48:99]).verify(cmac(DATA[:99]))


def used(cipher, *calls):
    for name, *arguments in calls:
        getattr(cipher, name)(*arguments)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda b: b.new(KEY, "ccm", bytes(6)), "nonce of 7 to 13 bytes"),
        (lambda b: b.new(KEY, "ccm", bytes(14)), "nonce of 7 to 13 bytes"),
        (lambda b: b.new(KEY, "ccm", mac_len=15), "NIST allows tags of 4, 6"),
        (lambda b: b.new(KEY, "ccm", bytes(13), msg_len=1 << 16), "limit of 65,535 bytes"),
        (lambda b: b.new(KEY, "ccm", bytes(13)).encrypt(bytes(1 << 16)), "limit of 65,535 bytes"),
        (lambda b: b.new(KEY, "ccm", msg_len=-1), "a count of bytes"),
        (lambda b: used(b.new(KEY, "ccm"), ("encrypt", b"a"), ("encrypt", b"a")), "msg_len"),
        (lambda b: used(b.new(KEY, "ccm", msg_len=2), ("encrypt", b"a"), ("digest",)), "told of 2"),
        (lambda b: b.new(KEY, "ccm", assoc_len=1).update(b"ab"), "longer than assoc_len"),
        (lambda b: b.new(KEY, "ccm", assoc_len=1).encrypt(b"a"), "assoc_len is 1"),
        (lambda b: b.new(KEY, "ccm").decrypt(b"a"), "can't decrypt without"),
        (lambda b: b.new(KEY, "cmac", mac_len=3), "NIST allows tags of 4 to 16"),
        (lambda b: b.new(KEY, "cmac", KEY), "CMAC takes no IV"),
        (lambda b: used(b.new(KEY, "cmac"), ("digest",), ("update", b"a")), "must come before"),
    ],
)
def test_a_mistake_is_refused_by_name(board, call, cause):
    with pytest.raises(InputError, match=cause):
        call(board)


def test_messages_survive_a_bad_line():
    port = NoisyPort(modes=modes.ALL_MODES, seed=1, one_in=3000, resets=range(900, 14_000, 1900))
    text, aad = DATA[:2003], DATA[-1501:]
    with connect(port) as board:
        assert board.new(KEY, "ccm", NONCE).update(aad).encrypt_and_digest(text) == sealed(text, aad)
        assert board.new(KEY, "ccm", NONCE).update(aad).decrypt_and_verify(*sealed(text, aad)) == text
        faults = board.link.faults
        assert board.new(KEY, "cmac").update(DATA).digest() == cmac(DATA)
        assert faults >= 4 and board.link.faults > faults


@pytest.mark.parametrize("size", [0, 48, 64, 113, 200])
def test_a_source_of_unknown_length_is_counted_first(board, monkeypatch, size):
    monkeypatch.setattr(packet_files, "CHUNK", 64)
    texts = (DATA[:size], b"".join(sealed(DATA[:size], DATA[:130])))
    for decrypt in (False, True):
        source, target, aad = io.BytesIO(texts[decrypt]), io.BytesIO(), io.BytesIO(DATA[:130])
        packet_files.ccm(board, Settings(KEY, "ccm", decrypt), NONCE, source, target, aad=aad)
        assert target.getvalue() == texts[not decrypt]


def test_a_ccm_file_is_the_ciphertext_and_then_the_tag_and_a_forgery_gives_nothing(run_cli, tmp_path):
    (path := tmp_path / "file").write_bytes(DATA[:100])
    options, expected = (
        (*CCM, "--aad", "abcd", "--tag-bytes", 6),
        b"".join(sealed(DATA[:100], b"\xab\xcd", mac_len=6)),
    )
    assert (run_cli("encrypt", *options, path, path).returncode, path.read_bytes()) == (0, expected)
    assert run_cli("decrypt", *options, "-", "-", stdin=expected).stdout == DATA[:100]
    forged = run_cli("decrypt", *options, "-", "-", stdin=b"?" + expected[1:])
    assert (forged.returncode, forged.stdout) == (1, b"")


@pytest.mark.parametrize(
    ("options", "status", "output"),
    [
        ((), 0, cmac(DATA[:50]).hex() + "\n"),
        (("--tag-bytes", 5, "--verify", cmac(DATA[:50], 5).hex()), 0, ""),
        (("--verify", cmac(DATA[:49]).hex()), 1, ""),
        (("--verify", cmac(DATA[:50], 4).hex()), 1, ""),
        (("--tag-bytes", 17), 2, ""),
    ],
)
def test_mac_prints_or_checks_the_tag(run_cli, options, status, output):
    done = run_cli("mac", *BOARD, *options, "-", stdin=DATA[:50])
    assert (done.returncode, done.stdout.decode()) == (status, output)


@pytest.mark.parametrize("mode", ["ccm", "cmac"])
def test_nists_files_give_every_record_and_samples_pass(board, mode, caplog):
    paths = [path for path in vectors.nist_files(mode) if "128" in path.name]
    records, text = vectors.read_all(paths), "".join(path.read_text().upper() for path in paths)
    assert (len(records), sum(v.forged for v in records)) == (text.count("COUNT ="), text.count("= FAIL"))
    samples = records[:: 1 + len(records) // 60]
    assert all(map(vectors.is_sound, samples)) and not caplog.text
    assert vectors.run(board, samples).passed == len(samples) >= 4


def test_a_lost_line_of_a_ccm_file_never_changes_a_vector_quietly(nist):
    text = (nist / "CCM" / "VNT128.rsp").read_text().partition("Count = 12")[0]
    lines, right = text.splitlines(True), {(v.iv, v.given) for v in vectors.parse(Path("a"), text)}
    for index in range(len(lines)):
        try:
            found = vectors.parse(Path("a"), "".join(lines[:index] + lines[index + 1 :]))
        except InputError:
            continue
        assert all((v.iv, v.given) in right and vectors.is_sound(v) for v in found), lines[index]


def test_cavps_cmac_files_and_acvps_of_both_modes_pass(board, tmp_path):
    record = "Count = {}\nKlen = 16\nMlen = {}\nTlen = 4\nKey = " + KEY.hex() + "\nMsg = {}\nMac = {}\n{}\n\n"
    (tmp_path / "ver.rsp").write_text(
        record.format(0, 0, "00", cmac(b"", 4).hex(), "Result = P")
        + record.format(1, 1, "00", cmac(b"", 4).hex(), "Result = F (1 - Message changed)")
    )
    (tmp_path / "gen.rsp").write_text(record.format(0, 1, "00", cmac(b"\0", 4).hex(), ""))
    both, ccm = b"".join(sealed(b"text", b"aad", mac_len=8)), {"iv": NONCE, "aad": b"aad"}
    sets = {
        "CMAC-AES": [
            ({"direction": "gen", "msgLen": 8, "macLen": 40}, {"message": b"a", "mac": cmac(b"a", 5)}),
            ({"direction": "ver"}, {"message": b"b", "mac": cmac(b"a"), "testPassed": False}),
        ],
        "ACVP-AES-CCM": [
            ({"direction": "encrypt", "tagLen": 64, "payloadLen": 32}, ccm | {"pt": b"text", "ct": both}),
            ({"direction": "decrypt", "tagLen": 64}, ccm | {"ct": both[::-1], "testPassed": False}),
        ],
    }
    for name, groups in sets.items():
        listed = [
            group | {"tests": [test | {"tcId": n, "key": KEY}]} for n, (group, test) in enumerate(groups, 1)
        ]
        (tmp_path / f"{name}.json").write_text(
            json.dumps({"algorithm": name, "testGroups": listed}, default=bytes.hex)
        )
    assert str(vectors.run(board, sorted(tmp_path.iterdir()))) == "7 passed, 0 failed, 0 skipped"
