"""What a user asks of a core."""

from dataclasses import dataclass

from slicecrypt.compare.measure import Method
from slicecrypt.compare.results import Area, Row
from slicecrypt.device import modes


@dataclass(frozen=True)
class Needs:
    """The limits are of the core with its engine, or with `Method.bare` of the core alone."""

    max_slices: int | None = None
    min_mbps: float | None = None
    decrypt: bool = False
    key_bits: int | None = None

    @property
    def has_limits(self) -> bool:
        return self.max_slices is not None or self.min_mbps is not None

    def able(self, row: Row, decrypts: bool, method: Method) -> bool:
        """Anyone with a need wants AES: the other cipher is there for comparison only."""
        mode = modes.find(method.mode or "ecb")
        inverse = mode.inverse and (self.decrypt or method.direction == "decrypt")
        if self == Needs() and method.mode is None:
            return True
        sizes = set(row.key_bits) & set(mode.key_sizes)
        return row.cipher == "aes" and decrypts >= inverse and self.key_bits in (None, *sizes)

    def fits(self, area: Area | None) -> bool:
        return self.max_slices is None or (area is not None and area.slices <= self.max_slices)

    def met_by(self, row: Row, method: Method) -> bool:
        with_engine = not (method.bare or row.peer)
        rate = row.mbps(method.job, self.key_bits, with_engine) or 0
        return self.fits(row.part(with_engine)) and rate >= (self.min_mbps or 0)
