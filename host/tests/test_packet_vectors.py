"""`vectors` on files of GCM and XTS."""

import json
import random
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from Crypto.Cipher import AES
from made_up_vectors import xts

from slicecrypt import InputError, connect, vectors

GCM_FILE, XTS_FILES = "GCM/gcmDecrypt128.rsp", "XTS/*/XTSGenAES128.rsp"


def head(path, records):
    """NIST's file, up to the end of a record."""
    text = path.read_text()
    return text[: list(re.finditer(r"(?is)^COUNT.*?\n\n", text[:9999], re.MULTILINE))[records - 1].end()]


@pytest.mark.parametrize("pattern", [GCM_FILE, XTS_FILES])
def test_nists_files_give_every_record_and_pycryptodome_passes_them(nist, pattern, caplog):
    paths = list(nist.glob(pattern))
    assert paths
    for path in paths:
        text, records = path.read_text().upper(), vectors.read(path)
        found = [record for record in records if isinstance(record, vectors.Vector)]
        assert (len(records), len(records) - len(found)) == (text.count("COUNT"), text.count("UNITLEN = 130"))
        assert sum(vector.forged for vector in found) == text.count("FAIL")
        assert all(map(vectors.is_sound, found[::7]))
    assert not caplog.text


def test_joined_or_nameless_files_are_known_by_their_fields(nist):
    texts = [head(nist / GCM_FILE, 15), (nist / "CBC/CBCMMT128.rsp").read_text()]
    texts.append(head(nist / "GCM/gcmEncryptExtIV128.rsp", 15))
    found = vectors.parse(Path("a.txt"), "".join(texts))
    kinds = [(v.settings.mode, v.settings.decrypt) for v in found[::10]]
    assert kinds == [("gcm", True)] * 2 + [("cbc", False), ("cbc", True), ("gcm", False)]
    bare = vectors.parse(Path("a.txt"), texts[0][texts[0].index("Count") :].lower())
    assert [replace(v, line=0) for v in bare] == [replace(v, line=0) for v in found[:15]]


@pytest.mark.parametrize("pattern", [GCM_FILE, XTS_FILES])
def test_a_lost_or_cut_line_never_changes_a_vector_quietly(nist, pattern):
    text = head(sorted(nist.glob(pattern))[0], 3).replace("Encrypt/Decrypt", "Encrypt")
    right, lines = (
        [replace(v, line=0, name="") for v in vectors.parse(Path("a"), text)],
        text.splitlines(True),
    )
    for index, line in enumerate(lines):
        for middle in ("", line[:-3] + "\n", "?" + line):
            with suppress(InputError):
                found = vectors.parse(Path("a"), "".join([*lines[:index], middle, *lines[index + 1 :]]))
                sound = [v for v in found if isinstance(v, vectors.Vector) and vectors.is_sound(v)]
                assert all(replace(v, line=0, name="") in right for v in sound)


def acvp_groups(algorithm):
    """Each group's own fields, and one test's question and answer."""
    draw = random.Random(2).randbytes
    if algorithm == "XTS":
        key, tweak, text = draw(32), draw(16), draw(49)
        by_number = xts(key, (255).to_bytes(16, "little"), text[:32]) + xts(
            key, b"\0\1" + bytes(14), text[32:]
        )
        question = {"key": key, "tweakValue": tweak, "pt": text}
        yield {"direction": "encrypt", "tweakMode": "hex"}, question, {"ct": xts(key, tweak, text)}
        question = {"key": key, "sequenceNumber": 255, "dataUnitLen": 256, "payloadLen": 392, "ct": by_number}
        yield {"direction": "decrypt", "tweakMode": "number"}, question, {"pt": text}
        yield {"direction": "decrypt", "tweakMode": "number"}, question | {"payloadLen": 390}, {"pt": text}
        return
    key, iv, aad, text = draw(16), draw(15), draw(15), draw(20 * (algorithm == "GCM"))
    sealed, tag = AES.new(key, AES.MODE_GCM, nonce=iv, mac_len=4).update(aad).encrypt_and_digest(text)
    pt, ct = ({"pt": text}, {"ct": sealed}) if text else ({}, {})
    group = {"keyLen": 128, "ivLen": 120, "aadLen": 120, "tagLen": 32, "payloadLen": 8 * len(text)}
    yield group | {"direction": "encrypt"}, {"key": key, "aad": aad} | pt, {"iv": iv, "tag": tag} | ct
    group, question = group | {"direction": "decrypt"}, {"key": key, "aad": aad, "iv": iv} | ct
    yield group, question | {"tag": tag}, pt or {"testPassed": True}
    yield group, question | {"tag": tag[::-1]}, {"testPassed": False}


@pytest.mark.parametrize("algorithm", ["GCM", "GMAC", "XTS"])
def test_acvp_files_pass_whole_or_as_prompt_and_answers(algorithm, tmp_path):
    files = {"prompt.json": [], "expectedResults.json": [], "internalProjection.json": []}
    for number, (group, question, answer) in enumerate(acvp_groups(algorithm), 1):
        parts = ((group, question), ({}, answer), (group, question | answer))
        for groups, (shared, test) in zip(files.values(), parts, strict=True):
            groups.append(shared | {"tests": [{"tcId": number} | test]})
    for name, groups in files.items():
        whole = {"algorithm": f"ACVP-AES-{algorithm}", "testGroups": groups}
        (tmp_path / name).write_text(json.dumps(whole, default=bytes.hex))
    with connect("sim://ttable32") as board:
        outcome = vectors.run(board, vectors.read_all([tmp_path / name for name in files]))
    assert str(outcome) == (
        "4 passed, 0 failed, 2 skipped" if algorithm == "XTS" else "6 passed, 0 failed, 0 skipped"
    )


def test_a_record_that_must_fail_and_does_not_is_a_failure(run_cli, nist, tmp_path):
    text = head(nist / GCM_FILE, 3).replace("PT = \n", "FAIL\n", 1).replace("cf\nFAIL", "cf\nPT =")
    (tmp_path / "a.rsp").write_text(text)
    done = run_cli("vectors", "--port", "sim://ttable32", tmp_path / "a.rsp")
    lines = done.stdout.decode().splitlines()
    assert (done.returncode, lines[-1]) == (1, "1 passed, 2 failed, 0 skipped")
    assert lines[1:3] == ["  expected a rejected tag", "  got      an accepted tag"]
    assert lines[5:7] == ["  expected an accepted tag", "  got      a rejected tag"]


def test_a_sequence_number_has_up_to_128_bits():
    def parse(number):
        key, tweak = bytes(range(32)), (number % 2**128).to_bytes(16, "little")
        test = {"tcId": 1, "key": key, "sequenceNumber": number, "pt": key, "ct": xts(key, tweak, key)}
        whole = {"algorithm": "ACVP-AES-XTS", "testGroups": [{"direction": "encrypt", "tests": [test]}]}
        return vectors.parse(Path("a.json"), json.dumps(whole, default=bytes.hex))[0]

    assert vectors.is_sound(parse(2**40)) and vectors.is_sound(parse(2**128 - 1))
    with pytest.raises(InputError, match=r"below 2\^128"):
        parse(2**128)
