"""Packets for slicecrypt_packets: what goes in, what a reference library says must come out, and the run."""

import itertools
from dataclasses import dataclass, field, replace
from pathlib import Path

from Crypto.Cipher import AES
from Crypto.Hash import CMAC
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
    result: str | None = "ok"  #: None for a packet that is cancelled, and so has none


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
    if mode in ("gcm", "ccm"):
        cipher = AES.new(key, getattr(AES, f"MODE_{mode.upper()}"), nonce=iv, mac_len=tag_bytes)
        return cipher.update(aad).encrypt_and_digest(plain)
    if mode == "cmac":
        return plain, CMAC.new(key, plain, ciphermod=AES, mac_len=tag_bytes).digest()
    how = {"ecb": lambda _: modes.ECB(), "cbc": modes.CBC, "ctr": modes.CTR, "xts": modes.XTS}[mode](iv)
    return Cipher(algorithms.AES(key), how).encryptor().update(plain), b""


def message(mode, key, iv, plain, *, aad=b"", tag_bytes=16, cuts=(), aad_cuts=(), **flags):
    """One message as packets, with its AAD and its text cut at these offsets."""
    cipher, tag = reference(mode, key, iv, plain, aad, tag_bytes)
    decrypt, pad, passes = (flags.get(name) for name in ("decrypt", "padded", "pass_aad"))
    given, wanted = (cipher, plain) if decrypt else (plain, cipher)
    marks = [
        (0, 0),
        *((cut, 0) for cut in aad_cuts),
        *((len(aad), cut) for cut in cuts),
        (len(aad), len(plain)),
    ]
    packets = []
    for number, ((aad_start, start), (aad_end, end)) in enumerate(itertools.pairwise(marks)):
        more = number < len(marks) - 2
        nonce = iv if mode == "gcm" and len(iv) != 12 and not number else b""
        header = aad[aad_start:aad_end]
        trailer = b"" if more else tag
        fields = flags | {
            "mode": NUMBERS[mode],
            "iv": int.from_bytes(iv[:16].ljust(16, b"?"), "little"),
            "text_bytes": end - start,
            "aad_bytes": len(header),
            "nonce_bytes": len(iv),
            "tag_bytes": tag_bytes,
            "more": more,
            "carry_on": number > 0,
        }
        if mode == "ccm" and len(marks) > 2:
            fields |= {"aad_left": len(aad) - aad_start, "text_left": len(plain) - start}
        if pad:
            filler = [nonce, header, given[start:end], trailer if decrypt else b"?" * len(trailer)]
            sections = [part + b"\xee" * (-len(part) % 16) for part in filler]
            out = (nonce, header, wanted[start:end], bytes(len(trailer)) if decrypt else trailer)
            expected = b"".join(map(padded, out))
        else:
            sections = [nonce, header, given[start:end], trailer if decrypt else b""]
            text = wanted[start:end] if passes or mode != "cmac" else b""
            expected = header * bool(passes) + text + (b"" if decrypt else trailer)
        packets.append(Packet(fields, sections, expected))
    return packets


def changed(packet, result, sections=None, **fields):
    return Packet(packet.fields | fields, packet.sections if sections is None else sections, None, result)


def resumed(packet, chain, saved_hash, **before):
    start = {"carry_on": False, "resume": True, "iv": int.from_bytes(chain, "little")}
    return replace(packet, fields=packet.fields | before | start, sections=[saved_hash, *packet.sections])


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
        return built and (self.core.decrypt or not decrypt or mode not in ("ecb", "cbc", "xts"))

    def key(self, slot, key):
        words = len(key) // 4
        self.lines += [f"K {slot} {n} {int(n == words - 1)} {key[4 * n :][:4].hex()}" for n in range(words)]

    def descriptor(self, packet):
        bits = DESCRIPTOR.pack(**packet.fields, id=len(self.packets) % 256)
        return bits.to_bytes(4 * DESCRIPTOR.words, "little").hex()

    def beats(self, packet):
        """Each one's data, tkeep and tlast."""
        size = self.width // 8
        parts = [part[n : n + size] for part in packet.sections for n in range(0, len(part), size)]
        return [(part, (1 << len(part)) - 1, n == len(parts)) for n, part in enumerate(parts, 1)]

    def put(self, beats):
        size = self.width // 8
        self.lines += [
            f"B {data.ljust(size, bytes([0xDD])).hex()} {keep} {last:d}" for data, keep, last in beats
        ]

    def offer(self, packet, beats):
        self.lines.append(f"D {self.descriptor(packet)}")
        self.put(beats)
        self.packets.append(packet)

    def send(self, *packets):
        for packet in packets:
            self.offer(packet, self.beats(packet))

    def wait(self, *then):
        self.lines += [f"S {sum(packet.result is not None for packet in self.packets)}", *then]

    def play(self, folder, seed=0, source=0, sink=0):
        """The harness's lines, in words."""
        self.wait()
        script = folder / "script.txt"
        script.write_text("\n".join(self.lines) + "\n")
        program = verilator.program(self.design, [HARNESS], "Vpackets")
        log = tools.run([program, script, str(seed), str(source), str(sink)]).stdout
        return [line.split() for line in log.splitlines()]

    def frames(self, log):
        """Each one's id, bytes and tuser."""
        frames, data, ids = [], b"", set()
        for _, beat, keep, last, failed, number in (line for line in log if line[0] == "B"):
            kept = [int(keep) >> n & 1 for n in range(self.width // 8)]
            nulls = itertools.compress(bytes.fromhex(beat), (not k for k in kept))
            assert not any(nulls), "a null byte is not 0"
            ids.add(int(number))
            assert len(ids) == 1, f"packets {ids} share a frame"
            assert last == "1" or failed == "0"
            data += bytes(itertools.compress(bytes.fromhex(beat), kept))
            if last == "1":
                frames.append((ids.pop(), data, failed == "1"))
                data = b""
        return frames

    def run(self, folder, *pauses):
        """Plays the script, holds each packet to what was expected of it, and starts a new script."""
        log = self.play(folder, *pauses)
        self.saved = [tuple(map(bytes.fromhex, line[1:])) for line in log if line[0] == "X"]
        self.idle_data = [bytes.fromhex(line[1]) for line in log if line[0] == "I"]
        frames = self.frames(log)
        statuses = [list(map(int, line[1:])) for line in log if line[0] == "S"]
        outcomes = []
        for number, packet in enumerate(self.packets):
            about = f"packet {number}: { {k: v for k, v in packet.fields.items() if k != 'iv'} }"
            if packet.result is None:
                if frames and frames[0][0] == number % 256:
                    assert frames.pop(0)[2], f"a cancelled frame is marked good; {about}"
                continue
            assert frames and statuses, f"no answer; {about}"
            (frame_id, data, failed), (code, status_id, cycle) = frames.pop(0), statuses.pop(0)
            outcome = Outcome(data, failed, RESULT_NAMES[code], cycle)
            assert (outcome.result, failed) == (packet.result, bool(code)), f"{outcome.result}; {about}"
            assert frame_id == status_id == number % 256, about
            assert packet.expected in (None, data), f"wrong data; {about}"
            outcomes.append(outcome)
        assert not frames and not statuses and log[-1][0] != "stuck"
        self.lines, self.packets = [], []
        return outcomes
