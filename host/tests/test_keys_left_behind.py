"""A key does not outlive its owner, and no cipher works under another's."""

import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
import serial
from Crypto.Cipher import AES
from noisy_port import NoisyPort, ask_directly, is_configured

from slicecrypt import LinkError, connect
from slicecrypt.device.link import frames
from slicecrypt.device.modes import Settings
from slicecrypt.device.requests import exchange, loading

A, B, BLOCK = b"A" * 16, b"B" * 16, b"sixteen byte txt"
SILENCE = 0.006  #: seconds; the quick virtual board's second shrinks with its bits


def ecb(key, data=BLOCK):
    return AES.new(key, AES.MODE_ECB).encrypt(data)


def silence(port):
    port.wait(SILENCE)


LEAVINGS = {"button": NoisyPort.press_reset, "break": lambda port: port.send_break(0), "silence": silence}


def differences(a, b):
    return {n for n in range(0, len(a), 8) if a[n : n + 8] != b[n : n + 8]}


@pytest.mark.parametrize("leave", LEAVINGS.values(), ids=LEAVINGS)
def test_a_board_whose_host_has_gone_holds_no_trace_of_a_secret(leave):
    def traffic(draw):
        """Frames with no escape, so that every run takes the same cycles."""
        key, iv, text = draw(16), draw(16), draw(16)
        line = frames.encode(b"tag." + (loading(Settings(key, "cbc", False), iv) + exchange(text)).commands)
        reply = frames.encode(b"tag." + AES.new(key, AES.MODE_CBC, iv=iv).encrypt(text) + b"\0")
        return traffic(draw) if frames.ESCAPE in line + reply else (line, reply)

    def run(seed):
        line, reply = traffic(random.Random(seed).randbytes)
        with NoisyPort() as port:
            port.wait(3e-4)
            port.write(line + line[:20])  # the second stops inside the key
            assert port.read(100) == reply
            before = port.snapshot()
            leave(port)
            port.wait(3e-4)
            return before, port.snapshot()

    first, again, other = map(run, (1, 1, 2))
    pointers = differences(first[1], again[1])  # the simulator's own
    assert len(differences(first[0], other[0]) - pointers) > 10, "the snapshot does not see the secrets"
    assert differences(first[1], other[1]) <= pointers


@pytest.mark.parametrize(("how", "baud"), [("button", None), ("break", None), ("silence", 12_000_000)])
def test_a_living_host_carries_on_between_calls_and_inside_one(how, baud):
    port, data, leave = NoisyPort(), bytes(range(256)) * 16, LEAVINGS[how]
    with connect(port, baud=baud) as board:
        cipher = board.new(A, "cbc", BLOCK)
        first = cipher.encrypt(BLOCK)
        leave(port)
        pauses = [leave] * 2
        rest = cipher.encrypt(data, progress=lambda _: pauses and pauses.pop()(port))
        assert not pauses and board.link.faults
    assert first + rest == AES.new(A, AES.MODE_CBC, iv=BLOCK).encrypt(BLOCK + data)


def test_a_long_pause_in_progress_is_not_taken_for_a_dead_board():
    class Sleeper(NoisyPort):
        slept = 0
        seconds = property(lambda self: NoisyPort.seconds.fget(self) + self.slept)

    def pause(_):
        port.slept += 60
        port.press_reset()

    with connect(port := Sleeper()) as board:
        assert board.new(A, "ecb").encrypt(BLOCK * 300, progress=pause) == ecb(A, BLOCK * 300)


WITHOUT_CLOSE = """
import atexit
atexit.register(lambda: print(is_configured(port)))  # the last to run
from noisy_port import NoisyPort, is_configured
import slicecrypt
board = slicecrypt.connect(port := NoisyPort())
board.new(bytes(16), "ecb").encrypt(bytes(16))
print(is_configured(port))
"""


@pytest.mark.parametrize("end", ["", "raise SystemExit(5)"])
def test_python_wipes_at_exit(end):
    script = [sys.executable, "-c", WITHOUT_CLOSE + end]
    done = subprocess.run(script, cwd=Path(__file__).parent, capture_output=True, text=True)
    assert (done.stdout.split()[-2:], done.stderr) == (["True", "False"], "")


def test_a_board_that_is_dropped_is_wiped():
    with NoisyPort() as port:
        cipher = connect(port).new(A, "ecb")
        assert cipher.encrypt(BLOCK) == ecb(A) and is_configured(port)
        del cipher
        assert not is_configured(port)


def test_connecting_wipes_a_board_that_no_break_reaches():
    class NoBreaks(NoisyPort):
        def _update_break_state(self):
            pass

    with NoBreaks() as port:
        port.wait(3e-4)
        ask_directly(port, loading(Settings(A, "ecb", False), b""))
        assert is_configured(port)
        assert not connect(port).status()["configured"]


def test_two_boards_on_one_port_each_use_their_own_key_and_iv(caplog):
    with NoisyPort() as port:
        first, second = connect(port), connect(port, baud=12_000_000)
        a, b = first.new(A, "cbc", BLOCK), second.new(B, "cbc", B)
        pieces = [cipher.encrypt(BLOCK) for cipher in (a, b, a, b)]
        assert first.lock is second.lock
        first.close()
        second.close()
        assert not caplog.text
    assert b"".join(pieces[::2]) == AES.new(A, AES.MODE_CBC, iv=BLOCK).encrypt(BLOCK * 2)
    assert b"".join(pieces[1::2]) == AES.new(B, AES.MODE_CBC, iv=B).encrypt(BLOCK * 2)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_can_neither_use_nor_close_the_board():
    with connect(NoisyPort()) as board:
        cipher = board.new(A, "ecb")
        cipher.encrypt(BLOCK)
        if not (child := os.fork()):
            try:
                board.new(B, "ecb").encrypt(BLOCK)
            except LinkError:
                board.close()
                os._exit(7)
            finally:
                os._exit(0)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 7
        assert cipher.encrypt(BLOCK) == ecb(A)


def test_a_port_that_the_caller_opened_is_locked_too(lasting_board):
    with connect(serial.Serial(lasting_board)), pytest.raises(LinkError, match="busy"):
        connect(serial.Serial(lasting_board))
