"""No page links to a missing file, and no source cites a missing page. `make lint` runs this."""

import os
import re
from pathlib import Path
from urllib.parse import unquote

from slicecrypt.support.paths import ROOT

CODE = re.compile(r"^```.*?^```|`[^`\n]*`", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(<?([^)\s#>]+)|^\[[^\]]+\]: +([^\s#]+)|\b(?:src|href)=\"([^\"#]+)", re.MULTILINE)
CITATION = re.compile(r"(?<![\w/])(?:\.\./)*(docs/[\w/-]+\.md)\b")


def files(root):
    for folder, folders, names in os.walk(root):
        folders[:] = [name for name in folders if name[0] not in "._" and name not in ("build", "dist")]
        yield from (Path(folder, name) for name in names)


def broken_links(root):
    for path in files(root):
        text = path.read_text(encoding="latin-1")
        targets = [root / page for page in CITATION.findall(text)]
        if path.suffix == ".md":
            links = map("".join, LINK.findall(CODE.sub("", text)))
            targets += [path.parent / unquote(link) for link in links if ":" not in link]
        yield from (f"{path.relative_to(root)}: {t.name}" for t in dict.fromkeys(targets) if not t.exists())


def test_every_link_leads_somewhere():
    assert list(broken_links(ROOT)) == []


def test_a_missing_page_is_seen(tmp_path):
    (tmp_path / "a.md").write_text("[x](a.md#top) [y](gone.md) [z](https://example.org/b.md) `f[0](1)`")
    (tmp_path / "a.v").write_text("// See docs" + "/lost.md.")
    assert sorted(broken_links(tmp_path)) == ["a.md: gone.md", "a.v: lost.md"]
