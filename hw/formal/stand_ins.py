"""What takes the place of parts of the design in the shell's proofs."""

from dataclasses import replace

from subject import PROPERTIES

from slicecrypt.rtl import catalogue

STREAM_RULES = PROPERTIES / "stream_rules.v"
COUNTING_LFSR = PROPERTIES / "slicecrypt_lfsr.v"
_ANY_CORE = PROPERTIES / "slicecrypt_any_core.v"


def any_core(shape):
    """slicecrypt_any_core, for which the shell is built as it is for the core named `shape`."""
    core = catalogue.find(shape)
    parameters = {"W": core.width, "IN_FLIGHT": core.in_flight}
    return replace(core, name="any", top=_ANY_CORE.stem, files=(_ANY_CORE,), parameters=parameters)


#: The next chaining value, other than an IV, may be anything. That keeps its arithmetic out of a proof.
ANY_NEXT_CHAIN = ("slicecrypt_chain", "FROM_EXTRA ? extra :", "FROM_EXTRA ? extra : 1 ? $anyseq :")
