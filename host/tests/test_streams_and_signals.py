"""Exit 0 means that every byte was read and written, and no signal leaves a key or plaintext behind."""

import os
import random
import resource
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
import serial
from Crypto.Cipher import AES
from Crypto.Util.Padding import pad
from noisy_port import is_configured

import slicecrypt

KEY = bytes(range(16))
DATA = random.Random(1).randbytes(12_000)
EXPECTED = AES.new(KEY, AES.MODE_CTR, nonce=b"", initial_value=KEY).encrypt(DATA)
PROGRAM = [sys.executable, "-m", "slicecrypt"]
OPTIONS = ["--port", "sim://ttable32", "--mode", "ctr", "--key", KEY.hex(), "--iv", KEY.hex()]
ENCRYPT = [*PROGRAM, "encrypt", *OPTIONS]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    slicecrypt.connect("sim://ttable32?modes=ecb,cbc,ctr").close()  # builds the board before any limit is set
    monkeypatch.chdir(tmp_path)
    Path("in").write_bytes(DATA)


def shell(line, command=ENCRYPT, **options):
    done = subprocess.run(["sh", "-c", line, "sh", *command], capture_output=True, **options)
    assert b"Traceback" not in done.stderr, done.stderr
    return done


@pytest.mark.parametrize(
    ("command", "limit"), [([*ENCRYPT, "in", "-"], 8192), ([*PROGRAM, "cores", "--json"], 100)]
)
def test_a_full_disk_is_an_error_when_stdout_is_unbuffered(command, limit):
    def cap():
        resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

    done = shell('PYTHONDONTWRITEBYTECODE=1 PYTHONUNBUFFERED=1 exec "$@" > out', command, preexec_fn=cap)
    assert (done.returncode, b"too large" in done.stderr) == (2, True)


def test_a_non_blocking_pipe_that_pauses_is_read_to_its_end():
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    os.write(writer, DATA[:5000])
    with subprocess.Popen([*ENCRYPT, "-", "out"], stdin=reader) as process:
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(3)
        os.write(writer, DATA[5000:])
        os.close(writer)
    os.close(reader)
    assert (process.returncode, Path("out").read_bytes()) == (0, EXPECTED)


def test_a_non_blocking_pipe_that_is_full_gets_all_the_output():
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    filled = os.write(writer, bytes(1 << 20))
    with subprocess.Popen([*ENCRYPT, "in", "-"], stdout=writer) as process, open(reader, "rb") as pipe:
        os.close(writer)
        time.sleep(3)
        assert pipe.read()[filled:] == EXPECTED
    assert process.returncode == 0


@pytest.mark.parametrize("output", ["/dev/fd/1 >> in", "/proc/self/fd/1 >> in", "/dev/stderr 2>> in"])
def test_the_input_is_kept_when_the_output_leads_back_to_it(output):
    assert shell(f'"$@" in {output}').returncode == 2
    assert Path("in").read_bytes().startswith(DATA)


def test_an_open_file_is_appended_to_and_not_emptied():
    Path("log").write_bytes(b"old")
    assert shell('"$@" in /dev/fd/3 3>> log').returncode == 0
    assert Path("log").read_bytes() == b"old" + EXPECTED


@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_closed_stream_that_is_not_needed_does_no_harm(closed):
    assert shell(f'"$@" in out {closed}').returncode == 0
    assert Path("out").read_bytes() == EXPECTED


@pytest.mark.parametrize("line", ["in - >&-", "in /dev/fd/1 >&-", "/dev/stdin out <&-"])
def test_a_closed_stream_that_is_needed_is_an_error(line):
    assert shell(f'"$@" {line}').returncode == 2


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_any_text_can_be_printed_in_any_encoding(run_cli, encoding):
    cores = Path(__file__).parent / "cases" / "host" / "arrow.toml"
    done = run_cli("cores", "--core-file", cores, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert (done.returncode, rb"8 \u2192 128" in done.stdout) == (0, True)


@pytest.mark.parametrize(("mode", "source"), [("ctr", "in"), ("cbc", "in"), ("cbc", "-")])
def test_openssls_salt_header_is_named_and_can_be_skipped(run_cli, mode, source):
    body = EXPECTED[:5] if mode == "ctr" else AES.new(KEY, AES.MODE_CBC, iv=KEY).encrypt(pad(DATA[:5], 16))
    Path("in").write_bytes(salted := b"Salted__" + bytes(8) + body)
    command = ["decrypt", *OPTIONS, "--mode", mode, source, "-"]
    refused = run_cli(*command, stdin=salted)
    assert (refused.returncode, refused.stdout) == (2, b"")
    assert "Salted__" in refused.stderr and "--salted" in refused.stderr
    assert run_cli(*command, "--salted", stdin=salted).stdout == DATA[:5]


@pytest.mark.parametrize("names", ["HUP", "INT INT INT", "QUIT TERM USR1"])
def test_a_signal_wipes_the_board_and_leaves_no_plaintext(lasting_board, names):
    def as_in_a_terminal():
        for name in names.split():
            signal.signal(signal.Signals[f"SIG{name}"], signal.SIG_DFL)

    Path("in").write_bytes(DATA * 200)
    command = [*PROGRAM, "decrypt", *OPTIONS, "--port", lasting_board, "in", "out"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=as_in_a_terminal) as process:
        while process.poll() is None and not any(path.stat().st_size for path in Path().glob(".*")):
            time.sleep(0.02)
        for name in names.split():
            process.send_signal(signal.Signals[f"SIG{name}"])
            time.sleep(0.01)
        assert process.stderr.read() == b"slicecrypt: interrupted\n"
    assert os.listdir() == ["in"]
    with serial.Serial(lasting_board, 115_200, timeout=10) as port:
        assert not is_configured(port)


def test_an_interrupted_wipe_is_warned_of(lasting_board, monkeypatch, caplog):
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), slicecrypt.connect(Path(lasting_board)) as board:
        board.new(KEY, "ecb").encrypt(KEY)
        monkeypatch.setattr(board._session, "wipe", interrupt)
    assert "may still hold the key" in caplog.text


def test_a_rate_that_the_c_library_refuses_falls_back(lasting_board, monkeypatch, caplog):
    import termios

    def strict(descriptor, when, attributes, real=termios.tcsetattr):
        if attributes[4] != termios.B115200:
            raise termios.error(22, "Invalid argument")
        real(descriptor, when, attributes)

    monkeypatch.setattr(termios, "tcsetattr", strict)
    with slicecrypt.connect(lasting_board, baud=12_000_000) as board:
        assert board.link.port.baudrate == 115_200
        assert board.new(KEY, "ctr", KEY).encrypt(DATA[:40]) == EXPECTED[:40]
    assert "going on at the start rate" in caplog.text
