"""Random traffic for slicecrypt_packets, with a model of the state that one packet may leave to the next."""

from dataclasses import replace

from Crypto.Cipher import AES
from packet_bench import NUMBERS, changed, message, padded

WITH_AAD = ("gcm", "ccm")
TAG_BYTES = {
    "gcm": (16, 16, 4, 8, 12, 13, 15),
    "ccm": (16, 4, 6, 8, 10, 12, 14),
    "cmac": (16, 16, 4, 7, 12, 15),
}


class Traffic:
    def __init__(self, engine, rng):
        self.engine, self.rng = engine, rng
        self.keys = {}
        self.chain = None  #: what KEEP_IV starts from: None if the model can't tell, and False if it is lost
        self.secrets = set()  #: 32-bit words that must never be on the idle output

    def served(self, *modes):
        """A mode and a direction that the engine serves."""
        offered = [(m, d) for m in modes or NUMBERS for d in (False, True) if self.engine.offers(m, d)]
        return self.rng.choice(offered) if offered else (None, False)

    def keyed(self, mode):
        """A slot and its key, which is loaded first if need be."""
        engine, rng = self.engine, self.rng
        slot = rng.randrange(max(1, engine.slots & ~1) if mode == "xts" else engine.slots)
        needed = (slot, slot ^ 1) if mode == "xts" else (slot,)
        sizes = [bits // 8 for bits in engine.core.key_bits if mode != "xts" or bits != 192]
        held = {len(self.keys.get(n, b"")) for n in needed}
        if len(held) > 1 or not held <= set(sizes) or rng.random() < 0.1:
            size = rng.choice(sizes)
            for n in needed:
                self.keys[n] = rng.randbytes(size)
                engine.key(n, self.keys[n])
        return slot, b"".join(self.keys[n] for n in needed)

    def message(self, mode, decrypt, *, iv=None, pieces=True, **flags):
        """Its packets, and the chaining value that they leave."""
        rng = self.rng
        slot, key = self.keyed(mode)
        length = rng.choice(
            (0, 1, 15, 16, 17, 32, 33, rng.randrange(100), rng.randrange(100), rng.randrange(700))
        )
        length = {"ecb": length & ~15, "cbc": length & ~15, "xts": max(length, 16)}.get(mode, length)
        iv = iv or self.random_iv(mode)
        flags = {"decrypt": decrypt, "slot": slot, "padded": rng.random() < 0.25} | flags
        if mode in TAG_BYTES:
            flags |= {"tag_bytes": rng.choice(TAG_BYTES[mode]), "pass_aad": rng.random() < 0.5}
        if mode in WITH_AAD:
            flags["aad"] = rng.randbytes(rng.choice((0, 0, 4, 14, 15, 16, 20, rng.randrange(70))))
        if pieces:
            rest = {"xts": 16, "cmac": 1}.get(mode, 0)  # what the last packet must have
            flags["cuts"] = self.some(range(0, length + 1 - rest, 16))
            flags["aad_cuts"] = self.some(range(0, len(flags.get("aad", b"")), 16))
        plain = rng.randbytes(length)
        self.note_secrets(mode, key, iv, length)
        return message(mode, key, iv, plain, **flags), self.chain_after(mode, key, iv, plain)

    def some(self, places):
        return sorted(self.rng.sample(places, min(len(places), self.rng.choice((0, 0, 1, 2)))))

    def random_iv(self, mode):
        rng = self.rng
        if mode in WITH_AAD:
            return rng.randbytes(
                rng.choice((12, 12, 12, 1, 8, 16, 33, 64) if mode == "gcm" else range(7, 14))
            )
        ones = (1 << rng.randrange(129)) - 1 & ~rng.randrange(3)  # a carry through some of a counter
        return (rng.getrandbits(128) | ones * (mode == "ctr" and rng.random() < 0.5)).to_bytes(16)

    @staticmethod
    def chain_after(mode, key, iv, plain):
        if mode == "ctr":
            return ((int.from_bytes(iv) + len(padded(plain)) // 16) % (1 << 128)).to_bytes(16)
        if mode == "cbc":
            return (iv + AES.new(key, AES.MODE_CBC, iv).encrypt(plain))[-16:]
        return {"ecb": iv, "ccm": False, "cmac": False}.get(mode)

    def note_secrets(self, mode, key, iv, length):
        """H, the tag's mask, the tweak and the keystream."""
        aes = AES.new(key[len(key) // 2 :] if mode == "xts" else key, AES.MODE_ECB)
        first = int.from_bytes(iv + (1).to_bytes(4) if mode == "gcm" and len(iv) == 12 else padded(iv)[:16])
        counters = (
            [(first + n) % (1 << 128) for n in range(length // 16 + 2)] if mode in ("ctr", "gcm") else []
        )
        if mode == "gcm" and not length:
            counters = []  # the tag of an empty message is its mask
        for block in (0, *counters, *[first] * (mode == "xts")):
            secret = aes.encrypt(block.to_bytes(16))
            self.secrets |= {secret[n : n + 4] for n in range(0, 16, 4)}

    def leaks(self):
        words = {data[n : n + 4] for data in self.engine.idle_data for n in range(0, len(data), 4)}
        return words & self.secrets

    def send(self, *packets):
        """As a source may: an empty beat for an empty packet, and any tkeep and tlast on a padded one."""
        engine, rng = self.engine, self.rng
        for packet in packets:
            beats = engine.beats(packet)
            if not beats and rng.random() < 0.5:
                beats = [(b"", 0, True)]
            elif packet.fields.get("padded") and rng.random() < 0.5:
                keeps = (0, 1, (1 << engine.width // 8) - 1)
                # An empty last beat at the very start would be the end of an empty packet before it.
                beats = [(b[0], rng.choice(keeps), n > 0 and rng.random() < 0.3) for n, b in enumerate(beats)]
            engine.offer(packet, beats)

    # The kinds of traffic

    def good(self):
        packets, self.chain = self.message(*self.served())
        self.send(*packets)

    def goes_on(self):
        """KEEP_IV, with an IV that it must ignore."""
        mode, decrypt = self.served("cbc", "ctr")
        if mode is None or self.chain is None:
            return self.good()
        [packet], after = self.message(mode, decrypt, iv=self.chain, pieces=False, keep_iv=True)
        packet.fields["iv"] = self.rng.getrandbits(128)
        if self.chain:
            self.chain = after
        else:
            packet = replace(packet, expected=bytes(len(packet.expected)), result="no_message")
        return self.send(packet)

    def refused(self):
        """In any mode, built or not. It comes out as zeros, and leaves the chaining value alone."""
        engine, rng = self.engine, self.rng
        mode, decrypt = rng.choice([m for m in NUMBERS if m != "xts" or engine.slots > 1]), rng.random() < 0.5
        [packet], _ = self.message(mode, decrypt, pieces=False, keep_iv=rng.random() < 0.5)
        faults = [("empty_slot", {"slot": 15})] if engine.slots < 14 else []
        if mode in TAG_BYTES and (packet.fields["padded"] or not decrypt):
            faults += [("tag_length", {"tag_bytes": rng.choice((1, 3, 17))})]
        if mode == "ccm":
            faults += [("nonce_length", {"nonce_bytes": rng.choice((0, 6, 14, 23))})]
        if not engine.offers(mode, decrypt):
            faults = [("unsupported", {})]
        if faults:
            result, fields = rng.choice(faults)
            expected = None if result == "tag_length" else bytes(len(packet.expected))
            self.send(replace(changed(packet, result, **fields), expected=expected))

    def forged(self):
        mode, _ = self.served(*TAG_BYTES)
        if mode:
            [packet], self.chain = self.message(mode, True, pieces=False)
            *rest, tag = packet.sections
            self.send(replace(packet, sections=[*rest, bytes([tag[0] ^ 1]) + tag[1:]], result="bad_tag"))

    def unfinished(self):
        """A packet with more than one beat, and the first few of them."""
        [packet], _ = self.message(*self.served(), pieces=False, padded=False)
        beats = self.engine.beats(packet)
        return (packet, beats[: self.rng.randrange(1, len(beats))]) if len(beats) > 1 else self.unfinished()

    def cut(self):
        """Its tlast is early or late, or a byte is null."""
        packet, (*first, (data, keep, _)) = self.unfinished()
        *all_but, (end, end_keep, _) = self.engine.beats(packet)
        beats = self.rng.choice(
            (
                [*first, (data, keep, True)],
                [
                    *all_but,
                    (end, end_keep, False),
                    *[(data, keep, False)] * self.rng.randrange(6),
                    (b"", 0, True),
                ],
                [*first, (data, keep ^ 1, False), *all_but[len(first) + 1 :], (end, end_keep, True)],
            )
        )
        self.engine.offer(changed(packet, "mismatch"), beats)
        self.chain = False

    def cancelled(self):
        engine, rng = self.engine, self.rng
        packet, beats = self.unfinished()
        engine.wait()
        engine.offer(changed(packet, None), beats)
        engine.wait(f"P {rng.choice((0, 1, 5, 30, rng.randrange(1500)))}", "C", "P 2")
        engine.wait()
        self.chain = None

    def anything(self):
        kinds = (self.good, self.goes_on, self.refused, self.forged, self.cut, self.cancelled)
        self.rng.choices(kinds, (5, 5, 4, 1, 2, 1))[0]()
