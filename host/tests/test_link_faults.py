"""Whatever the line does, a transfer ends with the right bytes."""

import random
from types import SimpleNamespace

import pytest
from Crypto.Cipher import AES
from noisy_port import NoisyPort

from slicecrypt import connect
from slicecrypt.bench import bench
from slicecrypt.bench.line import link_speed
from slicecrypt.device.link import commands, frames, ports
from slicecrypt.device.modes import Settings
from slicecrypt.device.registers import REGISTERS
from slicecrypt.device.requests import loading, read, write

KEY, IV = bytes(range(16)), bytes(range(240, 256))
#: Boards that start at a true 115,200 baud. The first has a clock that is low enough to be quick.
SLOW_BOARD, FAST_BOARD = "clock=8e6&start_baud=115200", "start_baud=115200"


def transfer(board, size, seed=0, modes=("cbc", "ctr")):
    data = random.Random(seed).randbytes(size)
    if "cbc" in modes:
        ciphertext = board.new(KEY, "cbc", IV).encrypt(data)
        assert ciphertext == AES.new(KEY, AES.MODE_CBC, iv=IV).encrypt(data)
        assert board.new(KEY, "cbc", IV).decrypt(ciphertext) == data
    expected = AES.new(KEY, AES.MODE_CTR, nonce=b"", initial_value=IV).encrypt(data)
    assert board.new(KEY, "ctr", IV).encrypt(data) == expected


@pytest.mark.parametrize(
    ("seed", "one_in", "size"),
    [(1, 2500, 20_000), (3, 300, 2048)],
)
def test_flipped_dropped_and_inserted_bytes(seed, one_in, size):
    port = NoisyPort(seed=seed, one_in=one_in)
    with connect(port) as board:
        transfer(board, size, seed)
    print(f"injected {dict(port.injected)}; recovered {board.link.faults} times")
    assert min(port.injected[kind] for kind in ("flip", "drop", "insert")) >= 5
    assert board.link.faults >= 10


@pytest.mark.parametrize("baud", [None, 12_000_000])
def test_resets_in_mid_transfer(baud):
    port = NoisyPort(resets=(300, 700, 5000, 9000, 9100, 16_000, 22_000))
    with connect(port, baud=baud) as board:
        transfer(board, 8192)
        assert port.injected["reset"] == 7
        assert board.link.baud == (baud or 50_000_000)


def test_a_reset_between_two_pieces_of_a_message():
    port = NoisyPort()
    with connect(port) as board:
        cipher = board.new(KEY, "cbc", IV)
        first = cipher.encrypt(bytes(32))
        port.press_reset()
        assert first + cipher.encrypt(bytes(32)) == AES.new(KEY, AES.MODE_CBC, iv=IV).encrypt(bytes(64))


@pytest.mark.slow
def test_the_benchmark_gives_the_same_figures_on_a_bad_line():
    with connect(NoisyPort()) as board:
        clean = bench(board, modes=["cbc"]).results
    port = NoisyPort(seed=4, one_in=2000, resets=(600, 3000))
    with connect(port) as board:
        assert bench(board, modes=["cbc"]).results == clean
    assert port.injected["reset"] == 2


def test_all_faults_at_once_through_a_slow_adapter():
    port = NoisyPort(f"{SLOW_BOARD}&delay=0.016&skew=0.02", seed=5, one_in=5000, resets=(6000,))
    with connect(port, baud=1_000_000) as board:
        transfer(board, 8192, modes=["ctr"])
    print(f"injected {dict(port.injected)}")
    assert port.injected.total() >= 3


@pytest.mark.parametrize("skew", [-0.02, 0.02])
@pytest.mark.parametrize(
    ("options", "baud", "size"),
    [("", 12_000_000, 8192), (SLOW_BOARD, 115_200, 512), (SLOW_BOARD, 1_000_000, 4096)],
)
def test_a_baud_error_of_two_percent_costs_no_frame(options, baud, size, skew):
    with connect(NoisyPort(f"{options}&skew={skew}"), baud=baud) as board:
        transfer(board, size, modes=["ctr"])
        assert board.link.faults == 0
        assert board.link.baud == baud


@pytest.mark.parametrize(
    ("options", "baud", "size", "least"),
    [
        pytest.param(SLOW_BOARD, 1_000_000, 1 << 16, 80_000, marks=pytest.mark.slow),
        pytest.param(FAST_BOARD, 12_000_000, 1 << 18, 750_000, marks=pytest.mark.slow),
    ],
)
def test_payload_speed_with_a_16_ms_adapter(options, baud, size, least):
    with connect(NoisyPort(f"{options}&delay=0.016"), baud=baud) as board:
        speed = link_speed(board, size)
    print(speed)
    assert speed.baud == baud
    assert least <= speed.bytes_per_second < baud / 10


@pytest.mark.parametrize(
    ("options", "cycles_a_bit"), [("", 2), ("skew=0.02", 4), ("delay=0.002", 4), ("clock=33333333", 4)]
)
def test_a_virtual_line_is_as_quick_as_its_adapter_allows(options, cycles_a_bit):
    size, port = 1 << 14, NoisyPort(options)
    with connect(port) as board:
        before = port.cycles
        transfer(board, size, modes=("ctr",))
        waited = 4 * port.options.delay * port.options.clock
        assert board.link.faults == 0
        assert (port.cycles - before) / (10 * cycles_a_bit * size) > 1
        assert (port.cycles - before - waited) / (10 * cycles_a_bit * size) < 1.6


@pytest.mark.parametrize("cut", [3, 700, 1036])
def test_what_a_killed_host_left_behind(cut):
    port = NoisyPort()
    board = connect(port, baud=12_000_000)
    board.new(bytes(16), "cbc", bytes(16)).encrypt(bytes(16))
    exchange = frames.encode(b"old." + commands.exchange(REGISTERS["DATA_IN"].offset, bytes(1024)).commands)
    port.write(frames.encode(b"half" + write("DATA_IN", bytes(4)).commands) + 3 * exchange + exchange[:cut])
    port.wait(0.004)  # replies pile up, and the board stays at the raised rate
    port.baudrate = 115_200
    with connect(port) as board:
        transfer(board, 2048)


@pytest.mark.slow
def test_a_second_of_silence_restores_the_first_rate():
    port = NoisyPort("clock=2e6&start_baud=115200")
    ping, pong = frames.encode(b"ping" + read("MAGIC").commands), frames.encode(b"pingSLCR\0")
    with connect(port, baud=230_400) as board:
        port.wait(0.9)
        port.write(ping)
        assert port.read(len(pong)) == pong
        port.wait(1.4)
        port.baudrate = 115_200
        port.write(ping)
        assert port.read(len(pong)) == pong
        port.baudrate = 230_400
        transfer(board, 64)
        assert (board.link.baud, board.link.faults) == (230_400, 0)


class LimitedPort(NoisyPort):
    """An adapter that takes any rate, and then runs at 3 Mbaud at most."""

    def _bit_cycles(self, baud):
        return super()._bit_cycles(min(baud, 3_000_000))


@pytest.mark.parametrize(("port", "baud"), [(LimitedPort, 12_000_000), (NoisyPort, 20_000_000)])
def test_a_rate_that_fails_falls_back_with_a_warning(port, baud, caplog):
    with connect(port(), baud=baud) as board:
        transfer(board, 1024)
        assert board.link.baud == board.identity.start_baud
    assert f"can't run at {baud} baud" in caplog.text


def test_by_default_the_rate_is_the_fastest_that_works(caplog):
    with connect(LimitedPort("start_baud=2e6")) as board:
        transfer(board, 64, modes=["ctr"])
        assert (board.link.baud, caplog.text) == (3_000_000, "")


def test_a_rate_that_turns_out_noisy_is_left_for_a_lower_one():
    class NoisyAtTheTop(NoisyPort):
        def write(self, data):
            spoilt = self.baudrate == 12_000_000 and len(data) > 60
            return super().write(data[1:] if spoilt else data)

    with connect(NoisyAtTheTop("start_baud=2e6")) as board:
        assert board.link.baud == 12_000_000
        transfer(board, 256, modes=["ctr"])
        assert board.link.baud == 6_000_000


@pytest.mark.parametrize(
    ("usb", "fast"), [((0x0403, 0x6010), True), ((0x0403, 0x6001), False), ((None, None), False)]
)
def test_only_an_adapter_that_is_known_to_be_fast_is_pushed(monkeypatch, usb, fast):
    listed = SimpleNamespace(device="/dev/ttyUSB1", vid=usb[0], pid=usb[1])
    monkeypatch.setattr("serial.tools.list_ports.comports", lambda: [listed])
    assert ports.is_fast(SimpleNamespace(port="/dev/ttyUSB1"), simulated=False) == fast
    assert not ports.is_fast(SimpleNamespace(port="socket://board:1"), simulated=True)


def test_a_port_is_asked_for_low_latency_and_room_for_a_window():
    asked = {}
    port = SimpleNamespace(set_buffer_size=asked.update, set_low_latency_mode=lambda on: asked.update(low=on))
    ports.adopt(port)
    assert asked["low"] and asked["rx_size"] >= 2 << 15


def registers(board):
    names = ("STATUS", "CONFIG", "IV", "IRQ_ENABLE", "PATH", "TIMER_SOURCE", "SIGNATURE")
    return [board.link.ask(read(name)) for name in names]


@pytest.mark.parametrize("seed", [1, 2])
def test_random_bytes_change_no_register_and_get_no_reply(seed):
    port, rng = NoisyPort(), random.Random(seed)
    with connect(port) as board:
        board.link.ask(loading(Settings(KEY, "cbc", False), IV))
        port.wait(1e-5)
        before = registers(board)
        wipe = frames.encode(b"tag." + write("COMMAND", wipe=1).commands)
        # Every frame that is one bit from a wipe, but for its delimiter.
        near = [
            (int.from_bytes(wipe[:-1]) ^ 1 << n).to_bytes(len(wipe) - 1) for n in range(8 * len(wipe) - 8)
        ]
        port.write(rng.randbytes(40_000) + bytes(rng.choices(b"\xc0\xdb\xdc\xdd\0", k=5000)) + frames.END)
        port.write(frames.END.join(near) + frames.END)
        assert port.read(1) == b""
        assert registers(board) == before
        assert board.link.ask(commands.exchange(REGISTERS["DATA_IN"].offset, bytes(16))) == AES.new(
            KEY, AES.MODE_CBC, iv=IV
        ).encrypt(bytes(16))


def test_the_longest_frame_is_served_and_longer_ones_are_dropped():
    port = NoisyPort()
    with connect(port) as board:
        longest = board.identity.frame_bytes
        for size in (longest + 1, 2 * longest + 20, 20_000, longest):
            # An unknown command is answered as malformed, whatever follows it.
            port.write(frames.encode(b"long" + b"\x7f" * (size - 8)))
            assert port.read(100) == (frames.encode(b"long\x02") if size == longest else b"")


@pytest.mark.parametrize("body", [b"t", b"tag.\x00", b"tag.\x00\x31\x00\x01", b"tag.\x02\x34"])
def test_a_request_that_ends_early_is_answered_as_malformed(body):
    port = NoisyPort()
    with connect(port) as board:
        port.write(frames.encode(body))
        assert port.read(100) == frames.encode(body[:4] + b"\x02")
        assert board.link.ask(read("IRQ_ENABLE")) == bytes(4)


def test_requests_beyond_the_window_are_dropped_whole():
    port = NoisyPort()
    with connect(port) as board:
        slow = sum([commands.read(0, 32)] * 100, commands.Request())
        port.write(frames.encode(b"slow" + slow.commands) * 3)
        tags = [b"%04d" % n for n in range(30)]
        port.write(b"".join(frames.encode(tag + b"\x7f" * 1000) for tag in tags))
        replies = frames.Decoder().feed(port.read(1 << 20))[3:]
        assert 14 <= len(replies) < len(tags)
        assert replies == [tag + b"\x02" for tag in tags if tag + b"\x02" in replies]
        transfer(board, 1024)
