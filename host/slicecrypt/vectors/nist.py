"""NIST's vector files, from the package cryptography-vectors. For CTR it has RFC 3686's."""

from importlib.util import find_spec
from pathlib import Path

from slicecrypt.device import modes
from slicecrypt.support.errors import ToolError

_PATTERNS = ("ciphers/AES/{}/**/*.rsp", "ciphers/AES/{}/aes-*.txt", "{}/nist-*-aes*.txt")


def nist_files(mode: str | int | None = None) -> list[Path]:
    """Those of one mode, or of all."""
    package = find_spec("cryptography_vectors")
    if not (package and package.origin):
        raise ToolError("NIST's files are not installed: run `pip install cryptography-vectors`")
    root, chosen = Path(package.origin).parent, map(modes.find, modes.ALL_MODES if mode is None else [mode])
    return [
        path for each in chosen for pattern in _PATTERNS for path in sorted(root.glob(pattern.format(each)))
    ]
