"""A board with two cores, whose clock is unrelated to the link's."""

import json
import random
from dataclasses import replace

import pytest
from Crypto.Cipher import AES
from noisy_port import NoisyPort, ask_directly

from slicecrypt import InputError, UnsupportedError, connect
from slicecrypt.device.link import frames
from slicecrypt.device.modes import Settings
from slicecrypt.device.requests import loading, read, write
from slicecrypt.rtl import catalogue
from slicecrypt.sim.port import Options, VirtualPort, virtual_design

CORES, OPTIONS = ("ttable32", "tap8"), "engine_clock=137.3e6"
URL = f"sim://{','.join(CORES)}?{OPTIONS}&modes=ecb,cbc,ctr"
KEYS, IV, DATA = (
    (b"the first's key.", b"and the second's"),
    bytes(range(16)),
    random.Random(1).randbytes(2048),
)


def cbc(key, data):
    return AES.new(key, AES.MODE_CBC, iv=IV).encrypt(data)


def encrypt_in_turns(board, size):
    ciphers = [core.new(key, "cbc", IV) for core, key in zip(board.cores, KEYS, strict=True)]
    halves = [[cipher.encrypt(DATA[at:][: size // 2]) for cipher in ciphers] for at in (0, size // 2)]
    assert [a + b for a, b in zip(*halves, strict=True)] == [cbc(key, DATA[:size]) for key in KEYS]


def test_a_core_is_chosen_by_name_and_the_default_is_the_first():
    with connect(URL) as board:
        assert [core.identity.core for core in (board, *board.cores)] == [CORES[0], *CORES]
        assert (board.identity.clock_hz, board.identity.link_hz) == (137_300_000, 100_000_000)
    with connect(URL, core="tap8") as board, pytest.raises(UnsupportedError, match="tap8 only encrypts"):
        board.new(KEYS[0], "ecb").decrypt(IV)


def test_the_commands_take_core_and_info_shows_all(run_cli):
    options = ("--port", URL, "--mode", "cbc", "--key", KEYS[0].hex(), "--iv", IV.hex(), "--no-pad", "-", "-")
    assert run_cli("encrypt", "--core", "tap8", *options, stdin=IV).stdout == cbc(KEYS[0], IV)
    assert "tap8 only encrypts" in run_cli("decrypt", "--core", "tap8", *options, stdin=IV).stderr
    info = json.loads(run_cli("info", "--port", URL, "--json").stdout)
    assert (info["core"], *(core["core"] for core in info["cores"])) == (CORES[0], *CORES)


@pytest.mark.parametrize(
    ("url", "core", "message"),
    [
        (URL, "duo32", "no core 'duo32': it has ttable32, tap8"),
        ("sim://tap8,ttable32,tap8", None, "tap8 is named twice"),
        ("sim://tap8,ttable32,duo32,tower128,ring128", None, "1 to 4 cores"),
        ("sim://tap8,ttable23", None, "the nearest is 'ttable32'"),
        ("sim://tap8?engine_clock=1", None, "an eighth of the clock"),
    ],
)
def test_a_bad_choice_of_cores_is_named(url, core, message):
    with pytest.raises(InputError, match=message):
        connect(url, core=core)


@pytest.mark.parametrize("engine_clock", [23.1e6, 100e6, 411e6])
def test_any_ratio_of_the_clocks_will_do(engine_clock):
    cores, options = [*map(catalogue.find, CORES)], Options.parse(URL.partition("?")[2])
    design = virtual_design(cores, options)
    with connect(VirtualPort(cores, replace(options, engine_clock=engine_clock), design=design)) as board:
        encrypt_in_turns(board, 256)
        assert board.link.faults == 0


def test_a_key_reaches_one_core_and_a_wipe_of_one_erases_all():
    def copies(port, key):
        state = port.snapshot()
        return sum(state.count(word) + state.count(word[::-1]) for word in (key[:4], key[-4:]))

    with NoisyPort(OPTIONS, cores=CORES) as port:
        port.wait(3e-4)
        ask_directly(port, loading(Settings(KEYS[1], "ecb", False), b"").to_core(1))
        configured = [
            ask_directly(port, read("CONFIG").to_core(n) + read("STATUS").to_core(n)) for n in (0, 1)
        ]
        assert [reply[4] >> 6 & 1 for reply in configured] == [0, 1]
        # The first core does not even take the configuration without a key of its own.
        ask_directly(port, write("CONFIG", mode=0))
        assert not ask_directly(port, read("STATUS"))[0] >> 6 & 1
        assert copies(port, KEYS[1])
        ask_directly(port, write("COMMAND", wipe=1))
        assert not copies(port, KEYS[1])
        assert not ask_directly(port, read("STATUS").to_core(1))[0] >> 6 & 1


@pytest.mark.parametrize(
    "leave", [NoisyPort.press_reset, lambda port: port.wait(0.006)], ids=["button", "silence"]
)
def test_the_board_wipes_every_core_itself(leave):
    with NoisyPort(OPTIONS, cores=CORES) as port:
        port.wait(3e-4)
        for index, key in enumerate(KEYS):
            ask_directly(port, loading(Settings(key, "ecb", False), b"").to_core(index))
        words = [word for key in KEYS for word in (key[:4], key[:4][::-1])]
        assert sum(word in port.snapshot() for word in words) >= 2
        leave(port)
        port.wait(3e-4)
        assert not any(word in port.snapshot() for word in words)


def test_a_command_for_a_core_that_is_not_there_is_malformed():
    with NoisyPort(OPTIONS, cores=CORES) as port:
        port.wait(3e-4)
        port.write(frames.encode(b"tag." + read("MAGIC").to_core(2).commands))
        assert port.read(100) == frames.encode(b"tag.\x02")


def test_transfers_on_both_cores_survive_line_faults_and_resets():
    port = NoisyPort(OPTIONS, cores=CORES, seed=2, one_in=900, resets=(700, 2100, 3500))
    with connect(port) as board:
        encrypt_in_turns(board, 2048)
    assert port.injected["reset"] == 3 and port.injected.total() > 10
