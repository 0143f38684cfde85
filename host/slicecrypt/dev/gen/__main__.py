"""Write the generated files, or with --check list those that have drifted."""

import argparse
import importlib
import pkgutil

from slicecrypt.dev import gen
from slicecrypt.support.paths import ROOT


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m slicecrypt.dev.gen", description=__doc__)
    parser.add_argument("generators", nargs="*", help="module names; all by default")
    parser.add_argument("--check", action="store_true")
    args = parser.parse_args()
    names = args.generators or [m.name for m in pkgutil.iter_modules(gen.__path__) if m.name != "__main__"]
    drifted = False
    for name in names:
        module = importlib.import_module(f"{gen.__name__}.{name}")
        for path, text in getattr(module, "files", dict)().items():
            if path.exists() and path.read_text(encoding="utf-8") == text:
                continue
            if args.check:
                print(f"{path.relative_to(ROOT)} is out of date: run `make gen`")
                drifted = True
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8", newline="\n")
                print(f"wrote {path.relative_to(ROOT)}")
    return int(drifted)


if __name__ == "__main__":
    raise SystemExit(main())
