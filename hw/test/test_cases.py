"""The small benches in cases/, in four states. Each prints what it sees, and this says what is right."""

import re
from pathlib import Path

import pytest
from Crypto.Cipher import AES

from slicecrypt.rtl import catalogue, shell
from slicecrypt.support import tools
from slicecrypt.support.paths import RTL

CASES = Path(__file__).with_name("cases")
TOPS = [RTL / "engine" / "slicecrypt_packets.v", RTL / "bus" / "slicecrypt_axil.v"]
ZERO_KEY = AES.new(bytes(16), AES.MODE_ECB)
BOTH_PATHS = pytest.mark.parametrize("full", [0, 1], ids=["lean", "engine"])


@pytest.fixture
def run(tmp_path):
    def printed(name, core, **defines):
        design = shell.around(catalogue.find(core), "tb", [CASES / f"{name}.v", *TOPS])
        options = [f"-I{folder}" for folder in (CASES, *design.include_dirs)]
        options += [f"-D{macro}={value}" for macro, value in defines.items()]
        tools.run(["iverilog", "-g2012", "-s", "tb", "-o", tmp_path / "bench", *options, *design.files])
        return tools.run(["vvp", "-n", tmp_path / "bench"]).stdout

    return printed


def beats(log):
    """Each one's bytes, tlast and tuser."""
    found = re.findall(r"got m_axis (\w+) keep (\w+) last (\d) user (\d)", log)
    return [
        (bytes.fromhex(d)[::-1][: int(k, 16).bit_count()], int(last), int(user)) for d, k, last, user in found
    ]


def statuses(log):
    return [int(code) for code in re.findall(r"got status (\d+)", log)]


def keystream(counter, text=0):
    stream = ZERO_KEY.encrypt(counter.to_bytes(16))
    return (int.from_bytes(stream, "little") ^ text).to_bytes(16, "little")


def test_a_refused_packet_does_not_load_its_iv(run):
    log = run("keystream_again", "ttable32")
    assert statuses(log) == [0, 3, 0, 3, 0]
    assert [data for data, _, user in beats(log) if not user] == [keystream(0x1234 + n) for n in range(3)]


def test_a_refused_packet_in_a_mode_that_is_not_built_is_taken_in(run):
    log = run("refused_gmac_stays", "ring128_enc")
    assert statuses(log) == [2, 0] and beats(log)[-1] == (keystream(0), 1, 0)


def test_an_empty_beat_between_packets_is_dropped(run):
    log = run("empty_beat", "ring128_enc")
    assert statuses(log) == [0] * 4
    assert [data for data, _, _ in beats(log)] == [b"", *(keystream(0, n) for n in (1, 2, 3))]


def test_a_padded_packet_ignores_tkeep(run):
    log = run("padded_tkeep", "ring128_enc")
    assert [data for data, _, _ in beats(log)] == [(0xAAD00000 + n).to_bytes(4, "little") for n in range(4)]


def test_a_cancel_ends_its_frame_as_a_bad_one(run):
    assert beats(run("cancel_in_frame", "ring128_enc"))[-2:] == [(b"", 1, 1), (keystream(0, 2), 1, 0)]


def test_h_and_the_tags_mask_never_show(run):
    log = run("h_on_idle_bus", "ring128_enc")
    assert statuses(log) == [0] and "FAULT" not in log


def test_chain_and_hash_are_final_when_busy_falls(run):
    at_once, later = re.findall(r"chain \w+ hash \w+", run("busy_falls_early", "ring128_enc"))
    assert at_once == later


def test_an_empty_piece_is_served_in_xts(run):
    assert statuses(run("xts_empty_piece", "ring128_enc")) == [0, 0]


def test_a_refused_iv_word_changes_nothing(run):
    assert re.findall(r"reads (\w+)", run("axil_refused_iv", "tap8")) == ["00000000"] * 2


def test_a_null_beat_inside_a_block_comes_out(run):
    log = run("axis_null_beat", "ttable32")
    assert (
        re.findall(r"keep (\w) last (\d)", log) == [("f", "0"), ("0", "0"), ("f", "1")] and "error 0" in log
    )


@BOTH_PATHS
def test_a_write_with_no_strobe_gets_okay_anywhere(run, full):
    assert (
        re.findall(r"response (\d), ERROR (\d+)", run("empty_strobe", "duo32", FULL=full)) == [("0", "0")] * 4
    )


@BOTH_PATHS
def test_a_request_during_reset_waits(run, full):
    log = run("ready_in_reset", "duo32", FULL=full)
    assert "awready 0 wready 0 arready 0" in log and "MAGIC: 52434c53" in log and "write: response 0" in log


@BOTH_PATHS
def test_one_cycle_of_reset_is_enough(run, full):
    assert "STATUS 00000004," in run("short_reset", "duo32", FULL=full, CYCLES=1)
