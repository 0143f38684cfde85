"""docs/python.md gives each call with the arguments that it has."""

import inspect
import pkgutil
import re

import pytest

from slicecrypt.support.paths import ROOT

PAGES = "".join((ROOT / "docs" / page).read_text() for page in ("python.md", "benchmarks.md"))
CALLS = re.findall(r"^\| `([\w.]+)\((.*?)\)` \|", PAGES, re.MULTILINE)


@pytest.mark.parametrize(("name", "arguments"), CALLS, ids=[name for name, _ in CALLS])
def test_a_call_has_the_arguments_on_the_page(name, arguments):
    call = pkgutil.resolve_name(name if name.startswith("slicecrypt") else f"slicecrypt:{name}")
    real = [p.name for p in inspect.signature(call).parameters.values() if p.kind != p.VAR_KEYWORD]
    assert re.findall(r"(?:^|, )(\w+)", arguments) == [word for word in real if word != "self"]
