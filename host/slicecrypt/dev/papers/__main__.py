"""Measure the papers' designs, and write docs/papers.md. An interrupted run resumes from the cache."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from slicecrypt.dev.papers import Lab, page
from slicecrypt.support import atomic
from slicecrypt.support.paths import ROOT
from slicecrypt.support.program import exit_status
from slicecrypt.synth import libraries

OSU018 = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")  #: from Debian's qflow-tech-osu018


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m slicecrypt.dev.papers", description=__doc__)
    parser.add_argument("--out", type=Path, default=ROOT / "docs" / "papers.md", metavar="FILE")
    parser.add_argument(
        "--liberty", type=Path, metavar="FILE", help=f"for gate delays; {OSU018} if it is there"
    )
    args = parser.parse_args(argv)
    liberty = args.liberty or (OSU018 if OSU018.exists() else None)
    if not liberty:
        print(
            "slicecrypt: clocks are counted in gates; for delays, install qflow-tech-osu018", file=sys.stderr
        )

    def work() -> None:
        if liberty:
            libraries.load(liberty)  # before the long run, not in it
        with tqdm(desc="measuring", unit=" figures", disable=None, leave=False) as bar:

            def progress(what: str) -> None:
                bar.set_postfix_str(what)
                bar.update()

            text = page(Lab(liberty, progress))
        atomic.write_all({args.out: text.encode()})

    return exit_status(work)


if __name__ == "__main__":
    sys.exit(main())
