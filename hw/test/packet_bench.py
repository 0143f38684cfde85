"""Packets for slicecrypt_packets: what goes in, what a reference library says must come out, and the run."""

import itertools
from dataclasses import dataclass, field
from pathlib import Path

from Crypto.Cipher import AES
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from slicecrypt.device.registers import DESCRIPTOR, MODES, PACKET_MODES, RESULTS
from slicecrypt.rtl import catalogue, shell
from slicecrypt.sim import verilator
from slicecrypt.support import tools

HARNESS = Path(__file__).with_name("packet_harness.cpp")
MODELS = Path(__file__).with_name("model_cores.toml")
NUMBERS = MODES | PACKET_MODES
RESULT_NAMES = {code.value: name for name, code in RESULTS.items()}


@dataclass
class Packet:
    fields: dict
    sections: list  #: each starts on a new beat
    expected: bytes | None = None  #: None where only the result matters
    result: str = "ok"


@dataclass
class Outcome:
    data: bytes
    failed: bool
    result: str
    cycle: int


def padded(data):
    return data + bytes(-len(data) % 16)


def reference(mode, key, iv, plain, aad=b"", tag_bytes=16):
    """The ciphertext and the tag."""
    if mode == "gcm":
        cipher = AES.new(key, AES.MODE_GCM, nonce=iv, mac_len=tag_bytes)
        return cipher.update(aad).encrypt_and_digest(plain)
    how = {"ecb": lambda _: modes.ECB(), "cbc": modes.CBC, "ctr": modes.CTR, "xts": modes.XTS}[mode](iv)
    return Cipher(algorithms.AES(key), how).encryptor().update(plain), b""


def message(mode, key, iv, plain, *, aad=b"", tag_bytes=16, cuts=(), **flags):
    """One message as packets, with its text cut at these offsets. The first has all of the AAD."""
    cipher, tag = reference(mode, key, iv, plain, aad, tag_bytes)
    decrypt, pad = flags.get("decrypt"), flags.get("padded")
    given, wanted = (cipher, plain) if decrypt else (plain, cipher)
    packets = []
    for number, (start, end) in enumerate(itertools.pairwise((0, *cuts, len(plain)))):
        more = number < len(cuts)
        nonce = iv if mode == "gcm" and len(iv) != 12 and not number else b""
        header = b"" if number else aad
        trailer = b"" if more else tag
        fields = flags | {
            "mode": NUMBERS[mode],
            "iv": int.from_bytes(iv[:16], "little"),
            "text_bytes": end - start,
            "aad_bytes": len(header),
            "nonce_bytes": len(iv),
            "tag_bytes": tag_bytes,
            "more": more,
            "carry_on": number > 0,
        }
        if pad:
            filler = [nonce, header, given[start:end], trailer if decrypt else b"?" * len(trailer)]
            sections = [part + b"\xee" * (-len(part) % 16) for part in filler]
            out = (nonce, header, wanted[start:end], bytes(len(trailer)) if decrypt else trailer)
            expected = b"".join(map(padded, out))
        else:
            sections = [nonce, header, given[start:end], trailer if decrypt else b""]
            expected = (
                header * bool(flags.get("pass_aad")) + wanted[start:end] + (b"" if decrypt else trailer)
            )
        packets.append(Packet(fields, sections, expected))
    return packets


@dataclass
class Engine:
    """One build of the engine, and the script for its next run."""

    name: str
    width: int = 128
    slots: int = 2
    modes: int = 31
    lines: list = field(default_factory=list)
    packets: list = field(default_factory=list)

    def __post_init__(self):
        self.core = catalogue.find(self.name, [MODELS])
        parameters = {"STREAM_WIDTH": self.width, "KEY_SLOTS": self.slots, "MODES": self.modes}
        self.design = shell.around(self.core, "slicecrypt_packets", **parameters)

    def offers(self, mode, decrypt):
        built = self.modes >> NUMBERS[mode] & 1
        return built and (self.core.decrypt or not decrypt or mode in ("ctr", "gcm"))

    def key(self, slot, key):
        words = len(key) // 4
        self.lines += [f"K {slot} {n} {int(n == words - 1)} {key[4 * n :][:4].hex()}" for n in range(words)]

    def descriptor(self, packet):
        bits = DESCRIPTOR.pack(**packet.fields, id=len(self.packets) % 256)
        return bits.to_bytes(4 * DESCRIPTOR.words, "little").hex()

    def send(self, *packets):
        size = self.width // 8
        for packet in packets:
            self.lines.append(f"D {self.descriptor(packet)}")
            beats = [part[n : n + size] for part in packet.sections for n in range(0, len(part), size)]
            for number, beat in enumerate(beats, 1):
                data, keep = beat.ljust(size, b"\xdd"), (1 << len(beat)) - 1
                self.lines.append(f"B {data.hex()} {keep} {int(number == len(beats))}")
            self.packets.append(packet)

    def wait(self, *then):
        self.lines += [f"S {len(self.packets)}", *then]

    def play(self, folder, seed=0, source=0, sink=0):
        """The harness's lines, in words."""
        self.wait()
        script = folder / "script.txt"
        script.write_text("\n".join(self.lines) + "\n")
        program = verilator.program(self.design, [HARNESS], "Vpackets")
        log = tools.run([program, script, str(seed), str(source), str(sink)]).stdout
        return [line.split() for line in log.splitlines()]

    def run(self, folder, *pauses):
        """Plays the script, holds each packet to what was expected of it, and starts a new script."""
        log = self.play(folder, *pauses)
        self.saved = [tuple(map(bytes.fromhex, line[1:])) for line in log if line[0] == "X"]
        frames, data = [], b""
        for _, beat, keep, last, failed, number in (line for line in log if line[0] == "B"):
            kept = [int(keep) >> n & 1 for n in range(self.width // 8)]
            assert not any(itertools.compress(bytes.fromhex(beat), (not k for k in kept))), (
                "a null byte is not 0"
            )
            assert int(number) == len(frames) % 256 and (last == "1" or failed == "0")
            data += bytes(itertools.compress(bytes.fromhex(beat), kept))
            if last == "1":
                frames.append((data, failed == "1"))
                data = b""
        statuses = [list(map(int, line[1:])) for line in log if line[0] == "S"]
        outcomes = []
        for number, (packet, frame, (code, tag, cycle)) in enumerate(
            zip(self.packets, frames, statuses, strict=False)
        ):
            outcome = Outcome(*frame, RESULT_NAMES[code], cycle)
            about = f"packet {number}: { {k: v for k, v in packet.fields.items() if k != 'iv'} }"
            assert (outcome.result, tag, outcome.failed) == (packet.result, number % 256, bool(code)), about
            assert packet.expected in (None, outcome.data), about
            outcomes.append(outcome)
        stuck = self.packets[len(outcomes) :][:1]
        assert len(frames) == len(statuses) == len(self.packets) and log[-1][0] != "stuck", stuck
        self.lines, self.packets = [], []
        return outcomes
