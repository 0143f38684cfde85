"""`slicecrypt vectors` on a virtual board."""

import dataclasses
import json
from pathlib import Path

import pytest
from made_up_vectors import acvp_text, cases, rfc_text, rsp_text
from noisy_port import NoisyPort

from slicecrypt import connect, vectors
from slicecrypt.device.link import Link

# The first record of each direction in NIST's ECBMCT128.rsp and CBCMCT128.rsp.
MONTE_CARLO = {
    "ECB": (
        """KEY = 139a35422f1d61de3c91787fe0507afd
        PLAINTEXT = b9145a768b7dc489a096b546f43b231f
        CIPHERTEXT = d7c3ffac9031238650901e157364c386""",
        """KEY = 0c60e7bf20ada9baa9e1ddf0d1540726
        CIPHERTEXT = b08a29b11a500ea3aca42c36675b9785
        PLAINTEXT = b613b87085fed1bb87f07a574e6d2879""",
    ),
    "CBC": (
        """KEY = 8809e7dd3a959ee5d8dbb13f501f2274
        IV = e5c0bb535d7d54572ad06d170a0e58ae
        PLAINTEXT = 1fd4ee65603e6130cfc2a82ab3d56c24
        CIPHERTEXT = b127a5b4c4692d87483db0c3b0d11e64""",
        """KEY = 287b07c78f8e3e1be7c41b3d96c04e6e
        IV = 41b461f9464fd515d25413b4241002b8
        CIPHERTEXT = 7c54923b0490a9d4de4ec1ce6790aa4d
        PLAINTEXT = 2805d10b127fcd1da528faad4eb2e10b""",
    ),
}


@pytest.fixture
def run(run_cli):
    def run(*args):
        done = run_cli("vectors", "--port", "sim://ttable32", *args)
        return done.returncode, done.stdout.decode().splitlines(), done.stderr

    return run


def test_files_of_every_format_pass_and_the_rest_is_counted_with_its_reason(run, nist, tmp_path):
    (tmp_path / "a.json").write_text(acvp_text(cases("ecb")))
    (tmp_path / "rfc.txt").write_text(rfc_text(cases("ctr", count=9, directions=[False])))
    real = ("CBC/CBCMMT128.rsp", "CTR/aes-128-ctr.txt", "CTR/aes-256-ctr.txt", "OFB/OFBMMT128.rsp")
    assert run(*tmp_path.iterdir(), *(nist / name for name in real)) == (
        0,
        [
            "skipped 3: ttable32 takes 128-bit keys, not 256-bit",
            "skipped 20: no board has OFB mode",
            "38 passed, 0 failed, 23 skipped",
        ],
        f"slicecrypt: skipped all of {nist / real[2]}: ttable32 takes 128-bit keys, not 256-bit\n"
        f"slicecrypt: skipped all of {nist / real[3]}: no board has OFB mode\n",
    )


def test_a_failure_shows_the_file_the_line_and_both_values(run, tmp_path):
    right, path = cases("cbc")[0].ciphertext.hex(), tmp_path / "it's; a\n.rsp"
    path.write_text(rsp_text(cases("cbc")).replace(right, "0" * 32))
    status, lines, _ = run(path)
    assert status == 1
    assert lines[:3] == [
        f"{tmp_path}/it's; a\\n.rsp:5: CBC encrypt failed (COUNT = 0)",
        f"  expected {'0' * 32}",
        f"  got      {right}",
    ]
    assert "pycryptodome fails it too" in lines[3]
    assert lines[4:] == ["5 passed, 1 failed, 0 skipped"]


def test_the_file_is_blamed_only_when_it_is_wrong():
    vector = vectors.parse(Path("a.rsp"), rsp_text(cases("cbc")))[0]
    assert "pycryptodome" not in str(vectors.Failure(vector, bytes(16)))
    assert "pycryptodome" in str(vectors.Failure(dataclasses.replace(vector, iv=bytes(16)), bytes(16)))


def test_a_run_that_checked_nothing_exits_2(run, nist):
    status, lines, errors = run(nist / "CBC/CBCMMT192.rsp")
    assert (status, lines[-1]) == (2, "0 passed, 0 failed, 20 skipped")
    assert "nothing was checked" in errors


def test_a_file_cut_between_records_passes_with_a_warning(run, nist, tmp_path):
    (tmp_path / "cut.rsp").write_text((nist / "CBC/CBCGFSbox128.rsp").read_text().partition("[DECRYPT]")[0])
    status, lines, errors = run(tmp_path / "cut.rsp")
    assert (status, lines) == (0, ["7 passed, 0 failed, 0 skipped"])
    assert "[DECRYPT] has 0 of NIST's 7 records" in errors


@pytest.mark.parametrize("args", [["absent.rsp"], ["."], ["--limit", "-1"], ["--mode", "ofb"]])
def test_bad_input_stops_the_run_before_it_starts(run, nist, args):
    status, lines, errors = run(nist / "CBC/CBCMMT128.rsp", *args)
    assert (status, lines, errors.count("\n")) == (2, [], 1)


@pytest.mark.parametrize("mode", MONTE_CARLO)
def test_a_whole_monte_carlo_record_passes_in_each_direction_and_limit_skips_the_next(run, tmp_path, mode):
    encrypt, decrypt = MONTE_CARLO[mode]
    path = tmp_path / f"{mode}MCT128.rsp"
    path.write_text("\n".join(["[ENCRYPT]", encrypt, encrypt, "[DECRYPT]", decrypt, decrypt]))
    lines = ["skipped 2: past the limit of 1 Monte Carlo records", "2 passed, 0 failed, 2 skipped"]
    assert run("--limit", "1", path) == (0, lines, "")


def monte_carlo_file(folder):
    (path := folder / "CBCMCT128.rsp").write_text("[ENCRYPT]\n{}\n[DECRYPT]\n{}".format(*MONTE_CARLO["CBC"]))
    return path


def test_a_wrong_block_in_the_middle_of_a_monte_carlo_record_is_caught(tmp_path, monkeypatch):
    def spoilt(link, requests, honest=Link.stream):
        for index, reply in enumerate(honest(link, requests)):
            yield bytes(16) + reply[16:] if index == 8 else reply

    monkeypatch.setattr(Link, "stream", spoilt)
    with connect(NoisyPort()) as board:
        outcome = vectors.run(board, monte_carlo_file(tmp_path))
    assert (outcome.passed, [failure.got for failure in outcome.failures]) == (1, [bytes(16)])
    assert "block 512" in str(outcome.failures[0]) and "pycryptodome" not in str(outcome.failures[0])


def test_known_answers_and_monte_carlo_take_3_seconds_through_a_slow_adapter(run_cli, nist, tmp_path):
    port, files = "sim://ttable32?start_baud=115200&delay=0.016", sorted(nist.glob("CBC/*128.rsp"))
    found = json.loads(
        run_cli("vectors", "--port", port, "--json", *files, monte_carlo_file(tmp_path)).stdout
    )
    print(found)
    assert [found[name] for name in ("passed", "failed", "skipped", "baud")] == [590, 0, 0, 12_000_000]
    assert found["bytes"] > 32_000 and found["bytes"] / 1.2e6 < found["seconds"] <= 3


def test_many_records_in_flight_survive_a_bad_line(nist):
    port = NoisyPort(seed=3, one_in=1500, resets=(900, 4000))
    with connect(port) as board:
        assert str(vectors.run(board, nist / "CBC/CBCVarKey128.rsp")) == "256 passed, 0 failed, 0 skipped"
    assert port.injected.total() > 10


def test_nist_needs_no_file(run):
    status, lines, errors = run("--nist", "--mode", "ctr")
    assert (status, lines[-1], errors) == (0, "3 passed, 0 failed, 6 skipped", "")
    assert run()[0] == 2
