"""A design's sources under plain relative names.

Yosys names cells after their source file, and ABC's result depends on the order of those names. With
the sources copied to names that ignore where they were, a figure is the same in every clone. It also
keeps users' paths, whatever characters they hold, out of every script.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from slicecrypt.rtl.design import IDENTIFIER, Design
from slicecrypt.support.cache import digest
from slicecrypt.support.errors import InputError
from slicecrypt.support.textfile import MIB, read_bytes

SOURCE_LIMIT = 64 * MIB
_FILE_REFERENCE = re.compile(r'(`include\s*|\$readmem[bh]\s*\(\s*)"([^"\n]+)"')
_DEFINES = "slicecrypt_defines.v"


@dataclass(frozen=True)
class Staged:
    sources: tuple[str, ...]  #: the files to read, in order
    texts: Mapping[str, str]  #: every file by name, with headers and memory images
    origins: Mapping[str, Path]
    in_place: tuple[str, ...] = ()  #: the text of each file that a tool may read where it is

    def fingerprint(self) -> str:
        return digest(*self.sources, *(part for item in self.texts.items() for part in item), *self.in_place)

    def write(self, folder: Path) -> None:
        for name, text in self.texts.items():
            (folder / name).write_bytes(text.encode("latin-1"))

    def with_real_paths(self, message: str) -> str:
        """A tool's message, naming the user's files and not their copies."""
        return re.sub(r"[\w.]+", lambda word: str(self.origins.get(word[0], word[0])), message)


def stage(design: Design) -> Staged:
    """The sources, the files that they name, and the defines as a file that is read first."""
    for word in (design.top, *design.keep, *design.parameters, *design.defines):
        if not IDENTIFIER.fullmatch(word):
            raise InputError(f"{word!r} is not a Verilog identifier")
    for folder in design.include_dirs:
        if not folder.is_dir():
            raise InputError(f"the include folder {folder} does not exist")
    texts = {_DEFINES: _define_lines(design)}
    names: dict[Path, str] = {}

    def add(path: Path) -> str:
        if (known := path.resolve()) in names:
            return names[known]
        name = re.sub(r"[^A-Za-z0-9_.]", "_", path.name)
        name = f"src_{name}" if not name.startswith("slicecrypt_") else name
        while name.lower() in map(str.lower, texts):
            name = f"_{name}"
        names[known], texts[name] = name, ""

        def redirect(reference: re.Match[str]) -> str:
            found = design.locate(reference[2], path)
            return f'{reference[1]}"{add(found)}"' if found else reference[0]

        text = read_bytes(path, SOURCE_LIMIT, "source file").decode("latin-1").removeprefix("\xef\xbb\xbf")
        texts[name] = _FILE_REFERENCE.sub(redirect, text.replace("\r\n", "\n"))
        return name

    sources = dict.fromkeys(map(add, design.files))
    in_place = []
    for path, name in design.named_files().items():
        if path not in names:  # its name reaches the tool through a parameter or a macro, and so must stay
            text = read_bytes(path, SOURCE_LIMIT, "source file").decode("latin-1")
            if re.fullmatch(r"\w[\w.-]*", name) and name not in texts:
                texts[name] = text
            else:
                in_place.append(text)
    return Staged((_DEFINES, *sources), texts, {name: path for path, name in names.items()}, tuple(in_place))


def _define_lines(design: Design) -> str:
    lines = []
    for name, value in sorted(design.defines.items()):
        text = value if isinstance(value, str) else str(int(value))
        if not (text.isascii() and text.isprintable()):
            raise InputError(f"the define {name} must be one line of ASCII")
        lines.append(f"`define {name} {text}\n")
    return "".join(lines)
