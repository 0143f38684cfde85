"""The command line on pseudo-terminals: `sim`, and ports that are absent, busy, silent, foreign or dying."""

import json
import os
import random
import signal
import subprocess
import sys
import threading
import time
import tty
from contextlib import contextmanager, suppress

import pytest
import serial
from Crypto.Cipher import AES
from noisy_port import is_configured

import slicecrypt

KEY, IV = bytes(range(16)), bytes(16)
CTR = ("--mode", "ctr", "--key", KEY.hex(), "--iv", IV.hex())


def start(*args):
    command = [sys.executable, "-m", "slicecrypt", *map(str, args)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


@pytest.fixture
def served():
    """`slicecrypt sim`, and its terminal."""
    with start("sim", "ttable32?modes=ecb,cbc,ctr") as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.send_signal(signal.SIGCONT)
            process.terminate()


@contextmanager
def terminal(answer=None):
    """A terminal whose far end gives `answer(data)` back."""
    near, far = os.openpty()
    tty.setraw(far)

    def serve():
        with suppress(OSError):
            while data := os.read(near, 4096):
                os.write(near, answer(data))

    if answer:
        threading.Thread(target=serve, daemon=True).start()
    try:
        yield os.ttyname(far)
    finally:
        os.close(far)
        os.close(near)


def fails(run_cli, port, status, message):
    started = time.monotonic()
    done = run_cli("info", "--port", port, "--json")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (status, b"", 1), done.stderr
    assert message in done.stderr
    assert time.monotonic() - started < 5


def transfer_under_way(port, folder):
    (folder / "in").write_bytes(bytes(1 << 22))
    process = start("encrypt", "--port", port, *CTR, folder / "in", folder / "out")
    while len(list(folder.iterdir())) < 2:
        assert process.poll() is None
        time.sleep(0.05)
    time.sleep(1.5)
    return process


def works(run_cli, port, *options):
    done = run_cli("encrypt", "--port", port, *CTR, *options, "-", "-", stdin=bytes(3000))
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == AES.new(KEY, AES.MODE_CTR, nonce=b"", initial_value=IV).encrypt(bytes(3000))


def test_sim_serves_one_command_after_another(served, run_cli):
    process, port = served
    info = json.loads(run_cli("info", "--port", port, "--json").stdout)
    assert (info["core"], info["simulated"], info["key_bits"]) == ("ttable32", True, [128])
    works(run_cli, port, "--baud", 12_000_000)
    works(run_cli, port)
    process.send_signal(signal.SIGINT)
    assert process.wait(10) == 0


def test_a_second_program_on_the_port_is_refused_and_the_first_goes_on(served, run_cli):
    with slicecrypt.connect(served[1]) as board:
        fails(run_cli, served[1], 3, "busy")
        assert board.new(KEY, "ecb").encrypt(IV) == AES.new(KEY, AES.MODE_ECB).encrypt(IV)
        assert board.link.faults == 0


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_leaves_no_file_and_no_key_and_the_next_command_works(served, run_cli, tmp_path, how):
    with transfer_under_way(served[1], tmp_path) as process:
        process.send_signal(how)
        assert process.communicate(timeout=20)[1] == "slicecrypt: interrupted\n"
    assert process.returncode == 130
    assert [path.name for path in tmp_path.iterdir()] == ["in"]
    with serial.Serial(served[1], 115_200, timeout=10) as port:
        assert not is_configured(port)
    works(run_cli, served[1])


def test_a_killed_hosts_key_goes_and_the_next_command_works(served, run_cli, tmp_path):
    with transfer_under_way(served[1], tmp_path) as process:
        process.kill()
    assert not (tmp_path / "out").exists()
    time.sleep(3)
    with serial.Serial(served[1], 115_200, timeout=10) as port:
        assert not is_configured(port)
    works(run_cli, served[1])


@pytest.mark.parametrize("how", [signal.SIGSTOP, signal.SIGKILL], ids=["dead line", "unplugged"])
def test_a_line_that_dies_ends_the_transfer_within_ten_seconds(served, tmp_path, how):
    with transfer_under_way(served[1], tmp_path) as process:
        served[0].send_signal(how)
        message = process.communicate(timeout=10)[1]
    assert (process.returncode, message.count("\n")) == (3, 1), message
    assert "lost the" in message and "may still hold the key" in message
    assert [path.name for path in tmp_path.iterdir()] == ["in"]


def test_ports_that_are_absent_or_are_no_ports(run_cli, tmp_path):
    (tmp_path / "file").touch()
    fails(run_cli, tmp_path / "ttyUSB9", 3, "no such port")
    fails(run_cli, tmp_path / "file", 3, "not a serial port")
    fails(run_cli, tmp_path, 3, "not a serial port")
    fails(run_cli, "morse://", 2, "not a port that pyserial knows")
    fails(run_cli, "sim://ttable23", 2, "the nearest is 'ttable32'")
    fails(run_cli, "sim://puffin2", 2, "not AES")
    fails(run_cli, "sim://ttable32?dealy=1", 2, "the nearest is 'delay'")


def test_a_silent_port(run_cli):
    with terminal() as port:
        fails(run_cli, port, 3, "is silent")


@pytest.mark.parametrize(
    "answer",
    [lambda data: data, lambda data: b"login: ", lambda data: random.Random(len(data)).randbytes(1000)],
    ids=["echo", "console", "noise"],
)
def test_a_port_that_is_not_ours(run_cli, answer):
    with terminal(answer) as port:
        fails(run_cli, port, 3, "not as a slicecrypt board")


def test_a_pyserial_url_is_opened(run_cli):
    fails(run_cli, "loop://", 3, "not as a slicecrypt board")
