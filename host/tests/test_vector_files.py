"""The readers of .rsp, RFC 3686 and ACVP files give the file's vectors, a warning or a clear error."""

import json
import re
import time
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_vectors import (
    ENCODINGS,
    HEX_SPELLINGS,
    LINE_ENDS,
    acvp_set,
    acvp_text,
    cases,
    facts_of,
    rfc_text,
    rsp_text,
)

from slicecrypt import vectors
from slicecrypt.support.errors import InputError
from slicecrypt.support.textfile import MIB, decode
from slicecrypt.vectors.record import FILE_LIMIT

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
NIST_HEADER = "# AESVS GFSbox test data for CBC\n# State : Encrypt and Decrypt"
#: Each format's writer, and cases that make a whole file.
FORMATS = {
    "rsp": (
        lambda cases, **options: rsp_text(cases, NIST_HEADER, **options),
        cases("cbc", count=5, key_bytes=32),
    ),
    "rfc": (rfc_text, cases("ctr", count=9, directions=[False], key_bytes=32)),
    "acvp": (acvp_text, cases("cbc")),
}
each_format = pytest.mark.parametrize(("write", "whole"), FORMATS.values(), ids=FORMATS)


def parse(text, name="sample.txt", mode=None):
    return vectors.parse(Path(name), text, mode)


def test_real_files_give_every_record_and_pycryptodome_passes_each(nist, caplog):
    paths = [path for mode in ("ECB", "CBC", "CTR") for path in (nist / mode).iterdir()]
    assert len(paths) == 33
    for path in paths:
        found = vectors.read(path)
        assert len(found) == path.read_text().count("COUNT")
        assert all(map(vectors.is_sound, found))
    assert not caplog.text


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("OFB/OFBMMT128.rsp", "no board has OFB mode"),
        ("../../CMAC/nist-800-38b-3des.txt", "3DES is not AES"),
        ("../3DES/CBC/TCBCMMT1.rsp", "TDES is not AES"),
        ("../Camellia/camellia-cbc.txt", "CAMELLIA is not AES"),
        ("../CAST5/cast5-ctr.txt", "CAST5 is not AES"),
        ("../CAST5/cast5-cbc.txt", "CAST5 is not AES"),
        ("../Blowfish/bf-ecb.txt", "BLOWFISH is not AES"),
    ],
)
def test_other_modes_and_ciphers_are_skipped_record_by_record(nist, name, reason):
    count = (nist / name).read_text().upper().count("\nCOUNT =")
    assert vectors.read(nist / name) == [vectors.Skipped(reason)] * count


@each_format
@seeded
@given(
    spell=st.sampled_from(list(HEX_SPELLINGS.values())),
    case=st.sampled_from([str, str.upper, str.lower]),
    line_end=st.sampled_from(LINE_ENDS),
    encoding=st.sampled_from(ENCODINGS),
    packed=st.booleans(),
)
def test_respelling_a_file_changes_nothing(write, whole, spell, case, line_end, encoding, packed):
    text = case(write(whole, spell=spell)).replace("\\X", "\\x")
    text = re.sub(r"\n+", "\n", text).strip() if packed else "\n" + text
    found = parse(decode(text.replace("\n", line_end).encode(encoding)))
    assert facts_of(found) == [case.facts for case in whole]


def damaged(text):
    """The text cut at many places, and with each line lost, garbled, halved, or joined to the next."""
    lines = text.splitlines(keepends=True)
    for index, line in enumerate(lines):
        before, after = "".join(lines[:index]), "".join(lines[index + 1 :])
        half = line[: len(line) // 2]
        yield from (before, before + half, before + line[:-3])
        for middle in ("", half + "\n", line[len(half) :], line[:-1], "?" + line, "#" + line):
            yield before + middle + after
        for span in range(2, 9):
            yield before + "".join(lines[index + span :])


@each_format
def test_damage_never_passes_quietly(write, whole, caplog):
    right = [case.facts for case in whole]
    assert facts_of(parse(write(whole))) == right
    assert not caplog.text
    for text in damaged(write(whole)):
        caplog.clear()
        with suppress(InputError):
            found = parse(text)
            passes = all(isinstance(v, vectors.Vector) and vectors.is_sound(v) for v in found)
            # JSON has no count, so the last tcId can go without a trace if the brackets still match.
            clean_edit = write is acvp_text and [v.name for v in found] == [f"tcId {n}" for n in range(1, 6)]
            assert not passes or caplog.text or facts_of(found) == right or clean_edit, text


@each_format
@seeded
@given(edits=st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 40), st.text(max_size=8)), max_size=4))
def test_edited_text_gives_records_or_one_line(write, whole, edits):
    text = write(whole)
    for start, length, new in edits:
        start %= len(text)
        text = text[:start] + new + text[start + length :]
    try:
        assert parse(text)
    except InputError as error:
        assert "sample.txt" in str(error)
        assert "\n" not in str(error)


@seeded
@given(data=st.binary(max_size=200))
def test_random_bytes_are_refused(data):
    with pytest.raises(InputError):
        parse(decode(data))


@seeded
@given(
    name=st.sampled_from("tcId key iv pt ct direction testType keyLen payloadLen resultsArray tests".split()),  # noqa: SIM905
    in_group=st.booleans(),
    value=st.recursive(
        st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("key"), inner),
        max_leaves=3,
    ),
)
def test_any_json_value_in_any_field_gives_records_or_an_input_error(name, in_group, value):
    vector_set = acvp_set(cases("ctr"))
    group = vector_set["testGroups"][0]
    (group if in_group else group["tests"][0])[name] = value
    with suppress(InputError):
        assert len(parse(json.dumps(vector_set))) == 6


@pytest.mark.parametrize(
    ("header", "name", "asked"),
    [
        ("# for CBC", "ECBMMT128.rsp", None),
        ("# seed 42, an idea of mine", "aes_cbc.rsp", None),
        ("", "ECBMMT128.rsp", "cbc"),
        ("", "mine.rsp", "cbc"),
    ],
)
def test_the_mode_comes_from_the_header_then_the_option_then_the_name(header, name, asked):
    assert facts_of(parse(rsp_text(cases("cbc"), header), name, asked)) == [c.facts for c in cases("cbc")]


def test_files_joined_end_to_end_each_keep_their_header(nist):
    paths = [nist / name for name in ("ECB/ECBMMT128.rsp", "CBC/CBCMMT256.rsp", "OFB/OFBMMT128.rsp")]
    found = parse("".join(path.read_text() for path in paths))
    assert facts_of(found[:40]) == facts_of(vectors.read_all(paths[:2]))
    assert found[40:] == vectors.read(paths[2])


CBC = rsp_text(cases("cbc"))


@pytest.mark.parametrize(
    ("text", "name", "mode", "message"),
    [
        (rsp_text(cases("cbc"), ""), "a.rsp", None, "give --mode"),
        (CBC, "a.rsp", "ecb", "is for CBC, but --mode is ecb"),
        (acvp_text(cases("cbc")), "a.json", "ctr", "is for CBC, but --mode is ctr"),
        (re.sub("CIPHERTEXT.*", "", CBC), "a.req", None, "a.req:5: .* give its .rsp"),
        (CBC.replace("IV = ", "IV = zz", 1), "a.rsp", None, "a.rsp:7: IV is not hex"),
        (CBC.replace("IV", "TAG", 1), "a.rsp", None, "a.rsp:7: .* no field TAG"),
        (re.sub(r"\},\s*\{", ",", acvp_text(cases("cbc"))), "a.json", None, "same name twice"),
        ("PK\3\4\0\0", "a.zip", None, "unpack it"),
        ('{"a":' + "[" * 100_000, "a.json", None, "too deep"),
        ('{"numberOfTests": 1, "testGroups": []}', "a.json", None, "Wycheproof"),
        (acvp_text(cases("cbc"), keep=["key", "iv", "pt"]), "a.json", None, "--answers"),
        ('{"testGroups": [{"tests": [{"tcId": 1, "ct": "00"}]}]}', "cbc.json", None, "give prompt.json"),
    ],
    ids=range(12),
)
def test_a_refusal_names_the_cause(text, name, mode, message):
    with pytest.raises(InputError, match=message):
        parse(text, name, mode)


def test_a_prompt_is_joined_to_its_own_answers_only(tmp_path):
    whole = cases("cbc", directions=[False])
    prompt, beside, other = (tmp_path / name for name in ("prompt.json", "expectedResults.json", "b.json"))
    prompt.write_text(json.dumps([{"acvVersion": "1.0"}, acvp_set(whole, keep=["key", "iv", "pt"])]))
    beside.write_text(acvp_text(whole, keep=["ct"]))
    assert facts_of(vectors.read_all([beside, prompt])) == [case.facts for case in whole]
    beside.rename(other)
    assert facts_of(vectors.read(prompt, answers=other)) == [case.facts for case in whole]
    for answers, message in (
        (acvp_set(whole[:2], keep=["ct"]), "tcId 3 has no answer"),
        (acvp_set(whole, keep=["ct"]) | {"vsId": 8}, "vsId differs"),
    ):
        other.write_text(json.dumps(answers))
        with pytest.raises(InputError, match=message):
            vectors.read(prompt, answers=other)


def test_a_payload_that_ends_inside_a_byte_is_compared_up_to_there():
    # The first test of NIST's sample for ACVP-AES-CTR.
    test = {"tcId": 1, "pt": "7A80", "payloadLen": 9, "ct": "0400"}
    test |= {"iv": "70D5931E75C4F63D32C932C200000001", "key": "15E82BEBA243A77E466BC9A7FC7F58CD"}
    groups = [
        {"direction": "encrypt", "testType": "AFT", "tests": [test, test | {"tcId": 2, "ct": "0480"}]},
        {"direction": "encrypt", "testType": "CTR", "incremental": False, "tests": [test | {"tcId": 3}]},
    ]
    right, wrong, down = parse(json.dumps({"algorithm": "ACVP-AES-CTR", "testGroups": groups}))
    assert vectors.is_sound(right)
    assert not vectors.is_sound(wrong)
    assert down == vectors.Skipped("the counter counts down")


def test_each_acvp_monte_carlo_result_is_a_record(caplog):
    vector_set = acvp_set(cases("ecb", count=1, directions=[False]))
    group = vector_set["testGroups"][0]
    group |= {"testType": "MCT", "tests": [{"tcId": 1, "resultsArray": group["tests"] * 2}]}
    found = parse(json.dumps(vector_set))
    assert [(v.monte_carlo, v.name) for v in found] == [(True, f"tcId 1, result {n}") for n in (0, 1)]
    assert "2 of 100 results" in caplog.text


def test_an_oversize_file_is_refused(tmp_path):
    with open(tmp_path / "big.rsp", "wb") as file:
        file.truncate(FILE_LIMIT + 1)
    with pytest.raises(InputError, match="larger than 64 MiB"):
        vectors.read(tmp_path / "big.rsp")


@pytest.mark.parametrize(
    ("head", "unit", "tail"),
    [
        ("", " ", "x"),
        ("", " \n", "x"),
        ("[", " ", "x"),
        ("# CBC\nKEY", " ", "x"),
        ("# CBC\nKEY = ", "0 ", ""),
        ("# CBC\n", "COUNT = 0\n", ""),
        ("Test Vector #1:\nPlaintext: 00\n", ": 00 01 02 03\n", ""),
        ("Test", " ", "x"),
        ('{"algorithm": "AES-ECB", "testGroups": [{"tests": [{"tcId"', " ", ": 1}]}]}"),
    ],
)
def test_long_runs_of_one_thing_take_linear_time(head, unit, tail):
    """A step that is quadratic would take many minutes on a megabyte."""
    start = time.process_time()
    with pytest.raises(InputError):
        parse(head + unit * (MIB // len(unit)) + tail)
    assert time.process_time() - start < 5


WORKED_EXAMPLE = """Block Cipher Modes of Operation
Example #1
Key is
    00010203 04050607 08090A0B 0C0D0E0F
Mlen = 0
Tag is
    97DD6E5A 882CBD56 4C39AE7D 1C5A31AA
"""


def test_a_file_that_is_no_vector_file_is_not_called_damaged(tmp_path):
    (tmp_path / "AES_CMAC.txt").write_text(WORKED_EXAMPLE)
    for path in (tmp_path / "AES_CMAC.txt", Path(__file__).parent / "cases" / "vectors" / "keywords.xts"):
        with pytest.raises(InputError, match="this format is not read"):
            vectors.read(path)
    with pytest.raises(InputError, match="not text in any one encoding"):
        vectors.read(Path(__file__).parent / "cases" / "vectors" / "utf16_odd.rsp")
